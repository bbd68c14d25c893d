// Package fields keeps the words of its commands in fields.
package fields

import "example.com/programs/tools"

type Repo struct {
	mode, gentleMode, deletion, verb string
	cleanFlags, pushFlags            []string
}

func New() *Repo {
	return &Repo{mode: "--hard", gentleMode: "--soft", cleanFlags: []string{"-f", "-d"}}
}

func (r *Repo) Choose() { r.verb = "clean" }

func (r *Repo) Overwrite() { r.pushFlags = append(r.pushFlags, "--force") }

func withDeletion(option string) *Repo { return &Repo{deletion: option} }

func Ruthless() *Repo { return withDeletion("-D") }

func (r *Repo) Rewind() {
	tools.Git("reset", r.mode) // census: git.reset-hard violation
	tools.Git("reset", r.gentleMode)
}

func (r *Repo) Tidy() {
	tools.Git(append([]string{"clean"}, r.cleanFlags...)...) // census: git.clean violation
	tools.Git(r.verb, "-f")                                  // census: git.clean violation
}

func (r *Repo) Publish() {
	args := []string{"push"}
	for _, flag := range r.pushFlags { // census: git.push-force violation
		args = append(args, flag)
	}
	tools.Git(args...)
}

func (r *Repo) option() string { return r.deletion }

func (r *Repo) Retire(branch string) {
	tools.Git("branch", r.option(), branch) // census: git.branch-delete violation
}

// The site is in Rewind, and not here again.
func Again(r *Repo) { r.Rewind() }

// Another type's field of the same name holds nothing.
type other struct{ mode string }

func (o other) rewind() { tools.Git("reset", o.mode) }
