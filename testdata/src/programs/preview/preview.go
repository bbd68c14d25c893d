// Package preview has commands that a parameter turns into a dry run.
package preview

import "os/exec"

func clean(preview bool) error {
	args := []string{"clean", "-fd"} // census: git.clean violation
	if preview {
		args = append(args, "-n")
	}
	return exec.Command("git", args...).Run()
}

func Show() error { return clean(true) }

func Clean() error {
	return clean(false) // census: git.clean violation
}
