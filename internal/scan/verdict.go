package scan

import (
	"cmp"
	"maps"
	"slices"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/fix"
	"github.com/destructlint/destructlint/internal/judge"
	"github.com/destructlint/destructlint/internal/load"
	"github.com/destructlint/destructlint/internal/site"
)

func (r *run) judge() {
	keys := slices.SortedFunc(maps.Keys(r.sites), func(a, b siteKey) int {
		return cmp.Or(site.Compare(site.Site{Span: a.span, Rule: a.rule}, site.Site{Span: b.span, Rule: b.rule}), a.nth-b.nth)
	})
	// Code that did not load may hold the site of any entry.
	incomplete := slices.ContainsFunc(r.report.Problems, func(p site.Problem) bool {
		return p.Kind == site.LoadError || p.Kind == site.InternalError || p.Kind == site.PolicyError
	})
	for i, module := range r.report.Modules {
		if !incomplete {
			r.report.Modules[i].View = site.View{Everything: r.coversAll(module), Read: r.read, AllBuilds: !r.HostOnly}
		}
		r.judgeRouting(module, incomplete)
		for _, key := range keys {
			if s := r.sites[key]; s.Module == module.Dir {
				r.report.Sites = append(r.report.Sites, s)
			}
		}
	}
	r.report.Now = r.Now
	judge.Report(&r.report)
	rest := r.report.Sites // they are still grouped by module
	for _, module := range r.report.Modules {
		n := 0
		for n < len(rest) && rest[n].Module == module.Dir {
			n++
		}
		fix.Suggest(module, rest[:n])
		rest = rest[n:]
	}
	slices.SortStableFunc(r.report.Sites, site.Compare)
	r.measureCoverage()
}

func (r *run) unitsOf(module site.Module) []*load.Unit {
	return slices.DeleteFunc(slices.Clone(r.workspace.Units()), func(u *load.Unit) bool { return u.Module.Dir != module.Dir })
}

func (r *run) coversAll(module site.Module) bool {
	return !r.HostOnly && !r.NoTests && !slices.ContainsFunc(r.unitsOf(module), func(u *load.Unit) bool { return !u.Selected || len(u.Named) > 0 })
}

func (r *run) judgeRouting(module site.Module, incomplete bool) {
	units := r.unitsOf(module)
	callers := make(map[string]site.Span)
	for _, u := range units {
		if call, ok := r.callers[u.Path]; ok {
			callers[u.Path] = call
		}
	}
	isSeen := func(name allowlist.Name) bool {
		covered := slices.DeleteFunc(slices.Clone(units), func(u *load.Unit) bool { return !name.Covers(u.Path) })
		// A name that covers nothing has been reported when it was resolved.
		return !incomplete && len(covered) > 0 && !slices.ContainsFunc(covered, r.hasUnreadCode)
	}
	r.report.Problems = append(r.report.Problems, judge.Routing(module, callers, isSeen)...)
}

func (r *run) hasUnreadCode(u *load.Unit) bool {
	for _, file := range u.Files {
		if !file.Test && !r.read[file.Path] {
			return true
		}
	}
	return false
}

func (r *run) measureCoverage() {
	coverage := &r.report.Coverage
	coverage.Files, coverage.NestedModules = len(r.read), r.workspace.NestedModules()
	coverage.Narrowed = slices.ContainsFunc(r.report.Modules, func(m site.Module) bool { return !r.coversAll(m) })
	for _, u := range r.workspace.Units() {
		counted := false
		for _, file := range u.Files {
			counted = counted || r.read[file.Path]
			if u.Selected && r.isExcluded(u.Module, file.Path) {
				coverage.Excluded = append(coverage.Excluded, file.Path)
			}
		}
		if counted {
			coverage.Packages++
		}
		if r.built[u] {
			r.report.Packages = append(r.report.Packages, site.Package{Path: u.Path, Name: u.Name, Dir: u.Dir, Module: u.Module.Dir})
		}
	}
}
