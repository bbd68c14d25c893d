package fix

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/destructlint/destructlint/internal/load"
	"github.com/destructlint/destructlint/internal/site"
)

// Options say what to fix.
type Options struct {
	Dir  string   // the working directory
	Env  []string // for the go command; nil means the process's own
	Debt bool     // route debt as well as violations
}

// A Plan is the edits that type-check, and the sites that are left alone.
type Plan struct {
	Changes  []Change
	Refusals []Refusal
}

// NewPlan makes the fixes of a report in memory, and keeps those of each file
// that bring no new error to any build or test.
func NewPlan(ctx context.Context, r *site.Report, opts Options) (plan *Plan, err error) {
	statuses := []site.Status{site.Violation}
	if opts.Debt {
		statuses = append(statuses, site.Debt)
	}
	plan = new(Plan)
	sites := slices.Clone(r.Sites)
	for _, module := range r.Modules {
		plan.Refusals = append(plan.Refusals, suggest(module, sites, statuses...)...)
	}
	if plan.Changes, err = changesOf(sites); err != nil {
		return nil, err
	}
	if err := plan.verify(ctx, opts); err != nil {
		return nil, err
	}
	slices.SortStableFunc(plan.Refusals, func(a, b Refusal) int { return site.Compare(a.Site, b.Site) })
	return plan, nil
}

// Overlay returns the new text of each file that changes.
func (p *Plan) Overlay() map[string][]byte {
	overlay := make(map[string][]byte)
	for _, c := range p.Changes {
		overlay[c.Path] = c.New
	}
	return overlay
}

// verify drops changes until the rest bring no error that was not there before.
func (p *Plan) verify(ctx context.Context, opts Options) error {
	var dirs []string
	for _, c := range p.Changes {
		dirs = append(dirs, filepath.Dir(c.Path))
	}
	cache := load.NewCache()
	check := func(overlay map[string][]byte) ([]load.Error, error) {
		return typeErrors(ctx, load.Options{Dir: opts.Dir, Env: opts.Env, Patterns: dirs, Overlay: overlay, Cache: cache})
	}
	before := sync.OnceValues(func() ([]load.Error, error) { return check(nil) })
	for len(p.Changes) > 0 {
		errs, err := check(p.Overlay())
		if err != nil || len(errs) == 0 {
			return err
		}
		old, err := before()
		if errs = newErrors(errs, old); err != nil || len(errs) == 0 {
			return err
		}
		p.dropCauses(errs)
	}
	return nil
}

// newErrors goes by file and message, since a new import moves the lines.
func newErrors(now, before []load.Error) []load.Error {
	known := make(map[[2]string]int)
	for _, e := range before {
		known[[2]string{e.File, e.Message}]++
	}
	return slices.DeleteFunc(now, func(e load.Error) bool {
		key := [2]string{e.File, e.Message}
		known[key]--
		return known[key] >= 0
	})
}

// dropCauses drops the changes that are nearest to the errors: those in their
// files, or else in their packages, or else all.
func (p *Plan) dropCauses(errs []load.Error) {
	for _, isNear := range []func(changed, failed string) bool{
		func(changed, failed string) bool { return changed == failed },
		func(changed, failed string) bool { return filepath.Dir(changed) == filepath.Dir(failed) },
		func(string, string) bool { return true },
	} {
		count := len(p.Changes)
		p.Changes = slices.DeleteFunc(p.Changes, func(c Change) bool {
			i := slices.IndexFunc(errs, func(e load.Error) bool { return isNear(c.Path, e.File) })
			if i >= 0 {
				p.refuse(c, errs[i])
			}
			return i >= 0
		})
		if len(p.Changes) < count {
			return
		}
	}
}

func (p *Plan) refuse(c Change, cause load.Error) {
	for _, s := range c.Sites {
		reason := fmt.Errorf("with the fixes of this file, %s would not compile: %s", filepath.Base(cause.File), cause.Message)
		p.Refusals = append(p.Refusals, Refusal{s, reason})
	}
}

// typeErrors checks the packages in full, under every build that they need.
func typeErrors(ctx context.Context, opts load.Options) ([]load.Error, error) {
	opts.Whole = true
	w, err := load.Open(ctx, opts)
	if err != nil {
		return nil, err
	}
	var errs []load.Error
	for _, build := range w.Builds() {
		packages, err := build.Load(ctx, build.Roots)
		if build.Close(); err != nil {
			return nil, err
		}
		for _, pkg := range packages {
			errs = append(errs, pkg.Errors...)
		}
	}
	return errs, nil
}
