package sharedroot

import (
	"flag"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"

	"example.com/hazards/lib"
)

func home() error {
	dir, err := os.UserHomeDir()
	if err != nil {
		return err
	}
	return os.RemoveAll(dir) // census: hazard.shared-root violation
}

func environment() error { return os.RemoveAll(os.Getenv("HOME")) } // census: hazard.shared-root violation

func emptySuffix() error {
	const sub = ""
	return os.RemoveAll(filepath.Join(os.TempDir(), sub)) // census: hazard.shared-root violation
}

func trailingSlash() error { return os.RemoveAll(os.TempDir() + "/") } // census: hazard.shared-root violation

func dotConfig() error {
	u, err := user.Current()
	if err != nil {
		return err
	}
	return os.RemoveAll(filepath.Join(u.HomeDir, ".config")) // census: hazard.shared-root violation
}

func fallback(dir string) error {
	if dir == "" {
		dir = os.TempDir()
	}
	return os.RemoveAll(dir) // census: hazard.shared-root violation
}

func absolute() error {
	here, err := filepath.Abs(".")
	if err != nil {
		return err
	}
	return lib.Wipe(here) // census: hazard.shared-root violation
}

func throughPackage() error {
	dir, err := lib.CacheRoot()
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) // census: hazard.shared-root violation
	return nil
}

func variableOfPackage() error { return os.RemoveAll(lib.Scratch) } // census: hazard.shared-root violation

func history(project string) error { return os.RemoveAll(filepath.Join(project, ".git")) } // census: hazard.shared-root violation

func byCommand() error { return exec.Command("rm", "-rf", os.TempDir()).Run() } // census: hazard.shared-root violation

func amongOthers(out string) {
	for _, dir := range []string{out, "/tmp"} {
		os.RemoveAll(dir) // census: hazard.shared-root violation
	}
}

type job struct{ spool string }

func newJob() *job {
	j := new(job)
	j.spool = os.TempDir()
	return j
}

func (j *job) close() error { return os.RemoveAll(j.spool) } // census: hazard.shared-root violation

func everyEntry() error {
	entries, err := os.ReadDir(os.TempDir())
	if err != nil {
		return err
	}
	for _, e := range entries {
		os.RemoveAll(filepath.Join(os.TempDir(), e.Name())) // census: hazard.shared-root violation
	}
	return nil
}

var output = flag.String("o", ".", "output directory")

func flagDefault() error { return os.RemoveAll(*output) } // census: hazard.shared-root violation

func inScript() error { return exec.Command("sh", "-c", "rm -rf ~").Run() } // census: hazard.shared-root violation

func dot() error { return exec.Command("rm", "-rf", ".git").Run() } // census: hazard.shared-root violation

func clear(dir string) error {
	entries, err := os.ReadDir(dir)
	for _, e := range entries {
		os.RemoveAll(filepath.Join(dir, e.Name())) // census: hazard.shared-root violation
	}
	return err
}

func throughSweeper() error { return clear(os.TempDir()) }

type Config struct{ WorkDir string }

func byOption() error {
	c := Config{WorkDir: os.TempDir()}
	return os.RemoveAll(c.WorkDir) // census: hazard.shared-root violation
}

func byVariableFunc() error {
	remove := os.RemoveAll
	return remove("/") // census: hazard.shared-root violation
}
