// Package vcs hides its commands behind an interface.
package vcs

import "example.com/programs/tools"

type Repo interface {
	MoveTo(ref, mode string)
	Describe(option string)
}

type cli struct{}

func Open() Repo { return cli{} }

func (cli) MoveTo(ref, mode string) { tools.Git("reset", mode, ref) }

func (cli) Describe(option string) { tools.Git("status", option) }

func samePackage(r Repo) {
	r.MoveTo("main", "--hard") // census: git.reset-hard violation
	r.MoveTo("main", "--keep")
	r.Describe("--hard")
}
