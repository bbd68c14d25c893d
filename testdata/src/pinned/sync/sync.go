// Package sync has command lines whose pins were written by version 1.
package sync

import (
	"os/exec"

	"example.com/pinned/store"
)

func git(dir string, args ...string) error {
	return exec.Command("git", append([]string{"-C", dir}, args...)...).Run()
}

func Update(dir, branch string, force bool) error {
	if !store.ValidKey(branch) {
		return nil
	}
	if err := git(dir, "reset", "--hard", "origin/"+branch); err != nil { // census: git.reset-hard debt
		return err
	}
	args := []string{"push", "origin"}
	if force {
		args = append(args, "--force") // census: git.push-force debt
	}
	return git(dir, append(args, branch)...)
}

func Tidy(dir string) error {
	return exec.Command("sh", "-c", "cd /srv && rm -rf "+dir).Run() // census: shell.rm debt
}

func Save(data []byte) error {
	return store.Publish("state", data) // census: fs.rename debt
}

// Unapproved keeps the drivers' comparison from being empty.
func Unapproved() error {
	return store.Unlink("lock") // census: fs.remove violation
}
