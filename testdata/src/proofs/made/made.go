// Package made destroys only what it created.
package made

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"example.com/proofs/scratch"
)

func deferredBeforeTheErrorCheck() {
	dir, _ := os.MkdirTemp("", "x")
	defer os.RemoveAll(dir) // census: fs.remove-all proven
}

func namedResultAndLiteral() (err error) {
	var dir string
	dir, err = os.MkdirTemp("", "x")
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			os.RemoveAll(filepath.Join(dir, "partial")) // census: fs.remove-all proven
		}
	}()
	return fmt.Errorf("later")
}

func spellingsOfBelow(n int) {
	dir := scratch.Must()
	os.Remove(dir + "/a")                              // census: fs.remove proven
	os.Remove(dir + string(filepath.Separator) + "a")  // census: fs.remove proven
	os.Remove(fmt.Sprintf("%s/part-%03d", dir, n))     // census: fs.remove proven
	os.Remove(filepath.Join(dir, "p"+strconv.Itoa(n))) // census: fs.remove proven
	os.RemoveAll(scratch.Logs(dir))                    // census: fs.remove-all proven
	exec.Command("rm", "-rf", dir).Run()               // census: shell.rm proven
}

func listed() {
	dir := scratch.Must()
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		os.RemoveAll(filepath.Join(dir, e.Name())) // census: fs.remove-all proven
	}
}

func helpers() error {
	dir, err := scratch.Named()
	if err != nil {
		return err
	}
	os.RemoveAll(dir + "/x")                      // census: fs.remove-all proven
	return os.RemoveAll(scratch.NewArea().Path()) // census: fs.remove-all proven
}

func madeOnOnePath(want bool) {
	dir := ""
	if want {
		dir = scratch.Must()
	}
	os.RemoveAll(dir) // census: fs.remove-all proven
	if dir != "" {
		os.RemoveAll(dir + "/x") // census: fs.remove-all proven
	}
}

func passedToALiteral() {
	go func(dir string) {
		os.RemoveAll(dir) // census: fs.remove-all proven
	}(scratch.Must())
}

func madeWithMkdir(base string) error {
	if err := os.Mkdir(filepath.Join(base, "new"), 0o700); err != nil {
		return err
	}
	return os.RemoveAll(filepath.Join(base, "new")) // census: fs.remove-all proven
}

// A wrapper whose own site is proven makes no site of its callers.
func create(dir string) error {
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	return os.RemoveAll(dir) // census: fs.remove-all proven
}

func callsCreate(dir string) error { return create(dir) }
