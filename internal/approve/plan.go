// Package approve turns a report into edits of the policy: it is the logic of
// the commands init, allow and prune.
package approve

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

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
	Refreshed Action = "refreshed" // an entry records further checks
	Removed   Action = "removed"   // a stale entry goes
)

// A Step concerns one entry.
type Step struct {
	Action   Action
	Site     *site.Site       // nil if Removed
	Old, New *allowlist.Entry // either may be nil
}

// A File is the edit of one module's policy.
type File struct {
	Module   site.Module
	Steps    []Step
	Excluded []allowlist.Exclusion
	Text     []byte // the result

	sections []string
}

// Path returns the place of the policy.
func (f *File) Path() string { return policyfile.Path(f.Module.Dir) }

// A Plan is everything that one command will write.
type Plan struct {
	Files []*File // only those that change

	// Violations and Problems count what will still fail the gate.
	Violations, Problems int

	narrowed bool
	idle     string // what to say if no file changes
}

// A draft is a plan in the making.
type draft struct {
	report  *site.Report
	files   map[string]*File // by the module's directory
	settled map[string]bool  // the excluded files
}

// newDraft refuses a report that leaves the verdict unknown, but for the problems that the command mends.
func newDraft(r *site.Report, v View, mends ...site.ProblemKind) (*draft, error) {
	var faults []string
	for _, p := range r.Problems {
		if p.Kind.IsError() && !slices.Contains(mends, p.Kind) {
			faults = append(faults, v.place(p.File, p.Line)+": "+printable(p.Message))
		}
	}
	if len(faults) > 0 {
		return nil, listError("nothing was written, because the code could not all be read:", faults)
	}
	d := &draft{report: r, files: make(map[string]*File), settled: make(map[string]bool)}
	for _, m := range r.Modules {
		d.files[m.Dir] = &File{Module: m}
	}
	return d, nil
}

func listError(heading string, items []string) error {
	const most = 20
	if len(items) > most {
		items = append(items[:most:most], fmt.Sprintf("and %d more", len(items)-most))
	}
	return errors.New(heading + "\n  " + strings.Join(items, "\n  "))
}

func refuseForbidden(sites []*site.Site, v View) error {
	var forbidden []string
	for _, s := range sites {
		if s.Forbidden {
			forbidden = append(forbidden, v.describe(s))
		}
	}
	if len(forbidden) > 0 {
		return listError("nothing was written, because no entry may approve a site under guard.never; remove the call or use the guard:", forbidden)
	}
	return nil
}

// sites returns those that keep accepts.
func (d *draft) sites(keep func(*site.Site) bool) []*site.Site {
	var kept []*site.Site
	for i := range d.report.Sites {
		if s := &d.report.Sites[i]; keep(s) {
			kept = append(kept, s)
		}
	}
	return kept
}

func (d *draft) add(module string, step Step) {
	d.files[module].Steps = append(d.files[module].Steps, step)
}

// finish makes every edit in memory, so that a refused one stops them all.
func (d *draft) finish(idle string) (*Plan, error) {
	p := &Plan{narrowed: d.report.Coverage.Narrowed, idle: idle}
	for _, m := range d.report.Modules {
		f := d.files[m.Dir]
		if len(f.Steps)+len(f.Excluded) == 0 && f.sections == nil {
			continue
		}
		var err error
		if f.Text, err = allowlist.Edit(m.Text, f.change()); err != nil {
			return nil, policyfile.Locate(f.Path(), err)
		}
		if !bytes.Equal(f.Text, m.Text) {
			p.Files = append(p.Files, f)
		}
	}
	p.Violations, p.Problems = d.remaining()
	return p, nil
}

func (f *File) change() allowlist.Change {
	c := allowlist.Change{Exclude: f.Excluded, Sections: f.sections}
	for _, step := range f.Steps {
		switch {
		case step.Old == nil:
			c.Add = append(c.Add, *step.New)
		case step.New == nil:
			c.Remove = append(c.Remove, *step.Old)
		default:
			e := *step.New
			e.Line = step.Old.Line
			c.Replace = append(c.Replace, e)
		}
	}
	return c
}

func (d *draft) remaining() (violations, problems int) {
	covered, successor := make(map[*site.Site]bool), make(map[*allowlist.Entry]Step)
	for _, f := range d.files {
		for _, step := range f.Steps {
			covered[step.Site] = true
			if step.Old != nil {
				successor[step.Old] = step
			}
		}
	}
	for _, p := range d.report.Problems {
		step, edited := successor[p.Entry]
		stillExpired := edited && p.Kind == site.ExpiredDebt && step.New.Kind == allowlist.Debt
		if stillExpired || !edited && p.Kind != site.UnbuiltFile {
			problems++
		}
	}
	open := d.sites(func(s *site.Site) bool { return s.Status == site.Violation && !covered[s] && !d.settled[s.File] })
	return len(open), problems
}

// Write saves the plan. Each file is written whole or not at all; if one fails,
// the error names those that were written before it.
func (p *Plan) Write() error {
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
