package approve

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/judge"
	"github.com/destructlint/destructlint/internal/policyfile"
	"github.com/destructlint/destructlint/internal/site"
)

// A draft is a plan in the making.
type draft struct {
	report   *site.Report
	view     View
	mends    []site.ProblemKind // the errors that the command is there to mend
	files    map[string]*File   // by the module's directory
	excluded map[string]bool    // files
}

func newDraft(r *site.Report, v View, mends ...site.ProblemKind) (*draft, error) {
	d := &draft{view: v, mends: mends, files: make(map[string]*File), excluded: make(map[string]bool)}
	for _, m := range r.Modules {
		d.files[m.Dir] = &File{Module: m}
	}
	return d, d.use(r)
}

// use makes r the census to work from, unless it leaves the verdict unknown.
func (d *draft) use(r *site.Report) error {
	var faults []string
	for _, p := range r.Problems {
		if p.Kind.IsError() && !slices.Contains(d.mends, p.Kind) {
			faults = append(faults, d.view.place(p.File, p.Line)+": "+printable(p.Message))
		}
	}
	if len(faults) > 0 {
		return listError("nothing was written, because the code could not all be read:", faults)
	}
	d.report = r
	return nil
}

func listError(heading string, items []string) error {
	const most = 20
	if len(items) > most {
		items = append(items[:most:most], fmt.Sprintf("and %d more", len(items)-most))
	}
	return errors.New(heading + "\n  " + strings.Join(items, "\n  "))
}

func (d *draft) refuseForbidden(sites []*site.Site) error {
	var forbidden []string
	for _, s := range sites {
		if s.Forbidden {
			forbidden = append(forbidden, d.view.describe(s))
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
	after := *d.report
	after.Sites, after.Modules = slices.Clone(after.Sites), slices.Clone(after.Modules)
	after.Problems = slices.DeleteFunc(slices.Clone(after.Problems), func(p site.Problem) bool { return d.excluded[p.File] })
	p := &Plan{After: &after, idle: idle}
	for i, m := range after.Modules {
		f := d.files[m.Dir]
		change := f.change()
		if reflect.ValueOf(change).IsZero() {
			continue
		}
		var err error
		if f.Text, err = allowlist.Edit(f.Module.Text, change); err != nil {
			return nil, policyfile.Locate(f.Path(), err)
		}
		after.Modules[i].Text = f.Text
		if after.Modules[i].Policy, err = policyfile.Parse(f.Path(), f.Text); err != nil {
			return nil, err
		}
		if !bytes.Equal(f.Text, f.Module.Text) {
			p.Files = append(p.Files, f)
		}
	}
	judge.Report(&after)
	return p, nil
}

func (f *File) change() allowlist.Change {
	c := f.Settings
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
