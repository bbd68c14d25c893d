// Package doubted looks as if it destroyed only what it created.
package doubted

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"example.com/proofs/scratch"
)

func leavesTheDirectory(name string, dot rune) {
	dir := scratch.Must()
	os.RemoveAll(filepath.Join(dir, "..", "x"))           // census: fs.remove-all violation
	os.RemoveAll(dir + "/." + ".")                        // census: fs.remove-all violation
	os.RemoveAll(dir + ".bak")                            // census: fs.remove-all violation
	os.RemoveAll(filepath.Join(dir, filepath.Base(name))) // census: fs.remove-all violation
	os.RemoveAll(fmt.Sprintf("%s/%c%c", dir, dot, dot))   // census: fs.remove-all violation
	os.RemoveAll(fmt.Sprintf("/srv%s/x", dir))            // census: fs.remove-all violation
	os.RemoveAll(dir[:4])                                 // census: fs.remove-all violation
	os.RemoveAll(scratch.Logs(name))                      // census: fs.remove-all violation
}

func mayBeEmpty() {
	dir, err := scratch.Careless()
	if err != nil {
		return
	}
	os.RemoveAll(dir + "/usr")      // census: fs.remove-all violation
	os.RemoveAll(scratch.Logs(dir)) // census: fs.remove-all violation
	absolute(dir)                   // census: fs.remove-all violation
}

func absolute(dir string) {
	dir, _ = filepath.Abs(dir)
	os.RemoveAll(dir) // census: fs.remove-all violation
}

func helpers() {
	dir, _ := scratch.Fallback()
	os.RemoveAll(dir) // census: fs.remove-all violation
	if dir, err := scratch.Rewritten(); err == nil {
		os.RemoveAll(dir) // census: fs.remove-all violation
	}
}

func differsByPlatform() {
	os.RemoveAll(scratch.Portable()) // census: fs.remove-all violation
}

func changedAfterTheLiteral(out string) {
	dir := scratch.Must()
	defer func() {
		os.RemoveAll(dir) // census: fs.remove-all violation
	}()
	dir = out
}

func changedByALiteral(out string) {
	dir := scratch.Must()
	set := func() { dir = out }
	set()
	os.RemoveAll(dir) // census: fs.remove-all violation
}

func climbsInALoop() {
	for dir := scratch.Must(); ; dir = filepath.Dir(dir) {
		os.RemoveAll(dir) // census: fs.remove-all violation
	}
}

func growsFromEmpty() {
	for dir := ""; ; dir = filepath.Join(dir, "x") {
		os.RemoveAll(dir) // census: fs.remove-all violation
	}
}

func mkdirMayHaveFailed(dir string) error {
	if err := os.Mkdir(dir, 0o700); err != nil && !os.IsExist(err) {
		return err
	}
	return os.RemoveAll(dir) // census: fs.remove-all violation
}

func mkdirFailed(dir string) {
	if err := os.Mkdir(dir, 0o700); err != nil {
		os.RemoveAll(dir) // census: fs.remove-all violation
	}
}

func anotherErrorChecked(dir string) {
	err := os.Mkdir(dir, 0o700)
	_, err = os.Stat(dir)
	if err == nil {
		os.RemoveAll(dir) // census: fs.remove-all violation
	}
}

func changesDirectory(elsewhere string) {
	if os.Mkdir("out", 0o700) == nil && os.Chdir(elsewhere) == nil {
		os.RemoveAll("out") // census: fs.remove-all violation
	}
}

func notExclusive(path string) {
	if f, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
		os.Remove(f.Name()) // census: fs.remove violation
	}
}

func elementsChanged(name string) {
	parts := []string{scratch.Must(), "x"}
	parts[0] = name
	os.RemoveAll(filepath.Join(parts...)) // census: fs.remove-all violation
}

// A new directory that is no repository leaves git to find the one around it.
func git() {
	exec.Command("git", "-C", scratch.Must(), "reset", "--hard").Run() // census: git.reset-hard violation
}

func relativeToARoot(root *os.Root) {
	root.RemoveAll(scratch.Must()) // census: fs.remove-all violation
}
