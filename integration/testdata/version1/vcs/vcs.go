// Package vcs is linted and never run.
package vcs

import "os/exec"

type Backend interface {
	RemoveWorktree(path string, force bool) error
}

type Git struct{ Repo string }

func (g Git) RemoveWorktree(path string, force bool) error {
	args := []string{"-C", g.Repo, "worktree", "remove"}
	if force {
		args = append(args, "--force")
	}
	return exec.Command("git", append(args, path)...).Run()
}

func Scrub() error { return exec.Command("sh", "-c", "rm -rf build && rm -rf dist").Run() }
