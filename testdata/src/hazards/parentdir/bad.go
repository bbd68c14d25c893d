package parentdir

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"

	"example.com/hazards/lib"
)

func viaVariable(exe string) error {
	dir := filepath.Dir(exe)
	return os.RemoveAll(dir) // census: hazard.parent-dir violation
}

func dotDot(p string) error { return os.RemoveAll(filepath.Join(p, "..")) } // census: hazard.parent-dir violation

func concatenated(p string) error { return os.RemoveAll(p + "/..") } // census: hazard.parent-dir violation

func split(p string) error {
	dir, _ := filepath.Split(p)
	return lib.Wipe(dir) // census: hazard.parent-dir violation
}

func throughPackage(p string) error { return os.RemoveAll(lib.Around(p)) } // census: hazard.parent-dir violation

func byCommand(p string) error { return exec.Command("rm", "-r", path.Dir(p)).Run() } // census: hazard.parent-dir violation

func aroundTempFile() error {
	f, err := os.CreateTemp("", "x")
	if err != nil {
		return err
	}
	defer os.RemoveAll(filepath.Dir(f.Name())) // census: hazard.parent-dir violation
	return f.Close()
}

func notDot(p string) error {
	if dir := filepath.Dir(p); dir != "." {
		return os.RemoveAll(dir) // census: hazard.parent-dir violation
	}
	return nil
}

func ownProgram() error {
	exe, err := os.Executable()
	if err != nil {
		return err
	}
	return os.RemoveAll(filepath.Dir(exe)) // census: hazard.parent-dir violation
}

func afterUse(p string, use func(string) error) error {
	dir := filepath.Dir(p)
	if err := use(p); err != nil {
		return err
	}
	return os.RemoveAll(dir) // census: hazard.parent-dir violation
}

func joinedName(project, output string) error {
	return os.RemoveAll(filepath.Dir(filepath.Join(project, output))) // census: hazard.parent-dir violation
}
