// Package approve turns a report into edits of the policy: it is the logic of
// the commands init, allow, prune, infer and upgrade.
package approve

import (
	"errors"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/policyfile"
	"github.com/destructlint/destructlint/internal/site"
)

// An Action is what a step does to a policy.
type Action string

// The actions.
const (
	Inherited Action = "inherited" // a violation becomes debt
	Approved  Action = "approved"  // a violation is allowed
	Promoted  Action = "promoted"  // debt is allowed
	Reworded  Action = "reworded"  // an allowed site gets another reason
	Repinned  Action = "repinned"  // a changed site keeps its entry
	Refreshed Action = "refreshed" // an entry records further checks, or a new name
	Removed   Action = "removed"   // a stale entry goes
	Upgraded  Action = "upgraded"  // an entry gets the pin and checks of version 2
	Dropped   Action = "dropped"   // an entry goes, because this edit makes it needless
)

// A Step concerns one entry.
type Step struct {
	Action   Action
	Site     *site.Site       // nil if Removed, or Dropped and no site any more
	Old, New *allowlist.Entry // either may be nil
}

// A File is the edit of one module's policy.
type File struct {
	Module site.Module // as it is on disk
	Steps  []Step
	Text   []byte // the result

	// Settings is the part of the edit that is not about entries.
	Settings allowlist.Change
}

// Path returns the place of the policy.
func (f *File) Path() string { return policyfile.Path(f.Module.Dir) }

// A Plan is everything that one command will write.
type Plan struct {
	Files []*File // only those that change

	// After is the report that a run would give once the plan is written. It has
	// the sites of the report that the plan was made from, in the same order, and
	// the next plan can be made from it.
	After *site.Report

	idle string // what to say if no file changes
}

// Write saves the plan. Each file is written whole or not at all; if one fails,
// the error names those that were written before it.
func (p *Plan) Write() error {
	for _, m := range p.After.Modules { // a killed run may have left nothing to change
		policyfile.Recover(m.Dir)
	}
	var written []string
	for _, f := range p.Files {
		if err := policyfile.Write(f.Module.Dir, f.Module.Text, f.Text); err != nil {
			if len(written) > 0 {
				return errors.Join(err, listError("these were written:", written))
			}
			return err
		}
		written = append(written, f.Path())
	}
	return nil
}
