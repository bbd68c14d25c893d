package approve

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/policyfile"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

// Init plans the adoption of a codebase: a policy for each module, with its
// inferred sinks, its violations as debt, and an exclusion for each file that
// cannot be judged.
func Init(scanner Scanner, v View) (*Plan, error) {
	adopting := func(adjust func(*scan.Options)) (*site.Report, error) {
		return scanner(func(o *scan.Options) {
			o.Adopt, o.Infer = true, true
			adjust(o)
		})
	}
	r, err := adopting(func(*scan.Options) {})
	if err != nil {
		return nil, err
	}
	for _, m := range r.Modules {
		if n := len(m.Policy.Entries); n > 0 {
			return nil, fmt.Errorf("%s already has %s; approve a new site with %q, or inherit those of a newly enabled rule with %q",
				v.place(policyfile.Path(m.Dir), 0), count(n, "entry", "entries"), "allow", "init --add --rule RULE")
		}
	}
	d, err := newDraft(r, v, site.UnbuiltFile)
	if err != nil {
		return nil, err
	}
	if err := d.infer(adopting); err != nil {
		return nil, err
	}
	for _, p := range d.report.Problems {
		if p.Kind == site.UnbuiltFile && !d.excluded[p.File] {
			if err := d.exclude(p.File); err != nil {
				return nil, err
			}
		}
	}
	if err := d.inherit(d.sites(isViolation)); err != nil {
		return nil, err
	}
	for _, f := range d.files {
		f.Settings.Version, f.Settings.Sections = f.Module.Policy.Version, sections(f)
	}
	return d.finish("There is no violation to inherit.")
}

// Inherit plans to add the violations of some rules or families as debt. It
// leaves out a site that changed after its approval, which needs a review.
// The report must have been made with scan.Options.Infer.
func Inherit(r *site.Report, scanner Scanner, patterns []string, v View) (*Plan, error) {
	d, err := newDraft(r, v)
	if err != nil {
		return nil, err
	}
	for _, pattern := range patterns {
		enforced := slices.ContainsFunc(r.Modules, func(m site.Module) bool { return m.Policy.Enforces(pattern) })
		if !enforced && len(d.sites(func(s *site.Site) bool { return isViolation(s) && s.Rule.Matches(pattern) })) == 0 {
			return nil, fmt.Errorf("%s is off; turn it on under [rules] in %s first", pattern, allowlist.FileName)
		}
	}
	if err := d.infer(scanner); err != nil {
		return nil, err
	}
	err = d.inherit(d.sites(func(s *site.Site) bool {
		return isViolation(s) && s.Former == nil && slices.ContainsFunc(patterns, s.Rule.Matches)
	}))
	if err != nil {
		return nil, err
	}
	return d.finish("There is no new violation of that rule to inherit.")
}

func isViolation(s *site.Site) bool { return s.Status == site.Violation }

func (d *draft) inherit(sites []*site.Site) error {
	for _, s := range sites {
		d.add(s.Module, Step{Action: Inherited, Site: s, New: &allowlist.Entry{Site: s.Key(), Kind: allowlist.Debt}})
	}
	return d.refuseForbidden(sites)
}

// exclude names the file in the policy of the innermost module that holds it.
func (d *draft) exclude(file string) error {
	const reason = "No configuration builds this file, so it cannot be analysed in full."
	for dir := file; dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		if f := d.files[dir]; f != nil {
			f.Settings.Exclude = append(f.Settings.Exclude, allowlist.Exclusion{File: allowlist.Name{Text: relative(dir, file)}, Reason: reason})
			d.excluded[file] = true
			return nil
		}
	}
	return fmt.Errorf("%s cannot be excluded, because it lies in no module of this run", file)
}
