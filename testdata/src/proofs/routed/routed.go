// Package routed destroys after a check, or seems to.
package routed

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"example.com/proofs/safe"
)

func shapes(p string, owner *safe.Owner) {
	if safe.Verify(p) == nil {
		os.RemoveAll(p) // census: fs.remove-all routed
	}
	switch err := safe.Verify(p); {
	case err != nil:
		os.RemoveAll(p) // census: fs.remove-all violation
	default:
		os.RemoveAll(p) // census: fs.remove-all routed
	}
	if owner.Has(p) {
		os.Remove(p)    // census: fs.remove routed
		os.RemoveAll(p) // census: fs.remove-all violation
	}
	if ok := p != "" && owner.Has(p); ok {
		os.Remove(p) // census: fs.remove routed
	}
	if ok := p == "" || owner.Has(p); ok {
		os.Remove(p) // census: fs.remove violation
	}
}

func halts(p, q string) {
	if err := safe.Verify(p); err != nil {
		safe.Die(err)
	}
	defer func() { os.RemoveAll(p) }() // census: fs.remove-all routed
	exec.Command("rm", "-r", p).Run()  // census: shell.rm routed
	if err := safe.Verify(q); err != nil {
		safe.DieSometimes(err)
	}
	os.RemoveAll(q) // census: fs.remove-all violation
}

func verdictAndError(p string) {
	ok, err := safe.Ask(p)
	if err != nil {
		return
	}
	os.Remove(p) // census: fs.remove violation
	if ok {
		os.Remove(p) // census: fs.remove routed
	}
}

func bothEnds(from, to string) {
	if safe.Verify(from) != nil {
		return
	}
	os.Rename(from, to) // census: fs.rename violation
	if safe.Verify(to) == nil {
		os.Rename(from, to) // census: fs.rename routed
	}
}

func changed(p string) {
	if safe.Verify(p) != nil {
		return
	}
	os.RemoveAll(filepath.Join(p, "x")) // census: fs.remove-all violation
	p = filepath.Dir(p)
	os.RemoveAll(p) // census: fs.remove-all violation
}

func previousTurn(paths []string) {
	ok := false
	for _, p := range paths {
		if ok {
			os.Remove(p) // census: fs.remove violation
		}
		ok = safe.Verify(p) == nil
	}
}

type job struct{ dir string }

func (j *job) move(to string) { j.dir = to }

func (j *job) field() {
	if safe.Verify(j.dir) != nil {
		return
	}
	log.Printf("removing %s", j.dir)
	os.RemoveAll(j.dir) // census: fs.remove-all routed
	j.move("/")
	os.RemoveAll(j.dir) // census: fs.remove-all violation
}

func (j *job) alias(other *job) {
	if safe.Verify(j.dir) == nil {
		other.dir = "/"
		os.RemoveAll(j.dir) // census: fs.remove-all violation
	}
}

func repository(repo, other string) {
	if safe.Committed(repo) != nil {
		return
	}
	cmd := exec.Command("git", "clean", "-fd") // census: git.clean routed
	cmd.Dir = repo
	cmd.Run()
	exec.Command("git", "-C", other, "clean", "-fd").Run()             // census: git.clean violation
	exec.Command("git", "-C", repo, "-C", other, "clean", "-fd").Run() // census: git.clean violation
	exec.Command("git", "clean", "-fd").Run()                          // census: git.clean violation
}

// A routed wrapper makes no site of its callers.
func checked(p string) error {
	if err := safe.Verify(p); err != nil {
		return err
	}
	return os.RemoveAll(p) // census: fs.remove-all routed
}

func callsChecked(p string) error { return checked(p) }
