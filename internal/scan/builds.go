package scan

import (
	"context"
	"fmt"
	"slices"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/calls"
	"github.com/destructlint/destructlint/internal/census"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/load"
	"github.com/destructlint/destructlint/internal/site"
)

func (r *run) takeCensus(ctx context.Context) error {
	var history *census.History
	if !r.Whole {
		history = census.NewHistory()
	}
	r.report.Untouched = r.findUntouched()
	for _, build := range r.workspace.Builds()[1:] {
		build.Roots = r.neededRoots(build)
	}
	for i, build := range r.workspace.Builds() {
		if i > 0 && len(build.Roots) == 0 {
			build.Close()
			continue
		}
		history.Begin(build.Owns)
		err := (&pass{run: r, build: build, history: history, collected: make(map[*flow.Decl]bool)}).take(ctx, i == 0)
		build.Close()
		if err != nil {
			return err
		}
		if !build.Unbuilt {
			r.report.Coverage.Builds = append(r.report.Coverage.Builds, build.Name)
		}
	}
	r.copyUntouched()
	linkDeciders(r.sites)
	return nil
}

// A pass is the census under one build.
type pass struct {
	*run
	build   *load.Build
	history *census.History
	census  *census.Census

	collected map[*flow.Decl]bool // whose sites the run has

	lines struct { // of the file that was last asked for
		file *flow.File
		text []string
	}
}

// A member is a package that a pass has loaded.
type member struct {
	*load.Package
	taken *census.Package
}

func (p *pass) take(ctx context.Context, first bool) error {
	p.Progress("loading " + p.build.Name)
	members, err := p.load(ctx, p.build.Roots)
	if err != nil || len(members) == 0 {
		return err
	}
	if first {
		p.takeAll(ctx, members)
	} else if members, err = p.redo(ctx, members); err != nil {
		return err
	}
	for _, m := range members {
		p.shielded(ctx, m.Package, func() { p.collect(m.Package, m.taken) })
	}
	if !p.build.Unbuilt {
		p.addInferred(p.census.Inferred())
	}
	return ctx.Err()
}

// takeAll covers the first build. It finishes each package before the next, which gives
// the search for commands time to stay ahead.
func (p *pass) takeAll(ctx context.Context, members []member) {
	defer p.census.SearchAhead(p.analyses)()
	for _, part := range []census.Part{census.Production, census.Tests} {
		for i, m := range members {
			p.Progress(fmt.Sprintf("%s: %d of %d packages", p.build.Name, i+1, len(members)))
			if p.analyses(m.Unit.Path, part) {
				p.shielded(ctx, m.Package, func() {
					m.taken.Summarize(part, true)
					p.collectSites(m.Package, m.taken)
				})
			}
		}
	}
}

// redo summarises the packages that have files new to a later build, and returns those
// that may have new sites. Their importers are redone only if those files can matter to
// them, and of their dependencies only the wrappers are read again.
func (p *pass) redo(ctx context.Context, members []member) ([]member, error) {
	roots := among(members, p.build.Roots)
	if p.history == nil {
		roots = members
	}
	p.summarize(ctx, members, roots, census.Production)

	redone := roots
	if importers := p.affected(roots); len(importers) > 0 {
		more, err := p.load(ctx, importers)
		if err != nil {
			return nil, err
		}
		// Among the packages that are summarised already, some may now have more to say.
		members = append(members, more...)
		again := among(members, importers)
		p.summarize(ctx, inOrder(members, again, more), again, census.Production)
		redone = inOrder(members, roots, again)
	}
	p.summarize(ctx, redone, redone, census.Tests)
	return redone, nil
}

func (r *run) addInferred(byModule map[string][]allowlist.Sink) {
	for i := range r.report.Modules {
		m := &r.report.Modules[i]
		m.Inferred = calls.MergeInferred(slices.Concat(m.Inferred, byModule[m.Dir]))
	}
}

func (p *pass) load(ctx context.Context, paths []string) ([]member, error) {
	loaded, err := p.build.Load(ctx, paths)
	members := make([]member, len(loaded))
	for i, pkg := range loaded {
		if p.census == nil {
			p.census = census.New(pkg.World, p.history)
			p.census.Detail = p.detailOf
		}
		module := p.modules[pkg.Unit.Module.Dir]
		label := census.Label(module.Dir, pkg.Unit.Dir, pkg.Types.Name(), pkg.External)
		members[i] = member{pkg, p.census.Add(pkg.Package, census.Place{Module: module, ImportPath: pkg.Unit.Path, Label: label})}
	}
	return members, err
}

// summarize goes through the members: fully for some, and for the rest only as far
// as their importers need.
func (p *pass) summarize(ctx context.Context, members, fully []member, part census.Part) {
	full := setOf(fully)
	for i, m := range members {
		p.Progress(fmt.Sprintf("%s: %d of %d packages", p.build.Name, i+1, len(members)))
		if p.analyses(m.Unit.Path, part) {
			p.shielded(ctx, m.Package, func() { m.taken.Summarize(part, full[m] && !p.build.Unbuilt) })
		}
	}
}

// affected returns the units whose census may depend on the files of this build.
func (p *pass) affected(members []member) []string {
	var affecting []string
	for _, m := range among(members, p.build.Roots) {
		if !p.build.Unbuilt && m.taken.AffectsImporters() {
			affecting = append(affecting, m.Unit.Path)
		}
	}
	return p.workspace.Importers(affecting)
}

// among returns the members of the units with the import paths.
func among(members []member, paths []string) []member {
	wanted := setOf(paths)
	return slices.DeleteFunc(slices.Clone(members), func(m member) bool { return !wanted[m.Unit.Path] })
}

// inOrder returns those of all that are in a or b.
func inOrder(all, a, b []member) []member {
	wanted := setOf(slices.Concat(a, b))
	return slices.DeleteFunc(slices.Clone(all), func(m member) bool { return !wanted[m] })
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

// shielded runs a step on one package, and turns a panic into a problem.
func (p *pass) shielded(ctx context.Context, pkg *load.Package, step func()) {
	defer func() {
		if cause := recover(); cause != nil {
			p.report.Problems = append(p.report.Problems, site.Problem{
				Kind:    site.InternalError,
				Message: fmt.Sprintf("destructlint failed on package %s, so its census is incomplete: %v (at %s)", pkg.Unit.Path, cause, panicSite()),
			})
		}
	}()
	if ctx.Err() == nil {
		step()
	}
}
