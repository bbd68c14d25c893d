package scan

import (
	"context"
	"fmt"
	"slices"

	"github.com/destructlint/destructlint/internal/census"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/load"
	"github.com/destructlint/destructlint/internal/site"
)

func (r *run) takeCensus(ctx context.Context) error {
	var sieve *census.Sieve
	if !r.Whole {
		sieve = census.NewSieve()
	}
	for _, build := range r.workspace.Builds() {
		err := (&pass{run: r, build: build, sieve: sieve}).take(ctx)
		build.Close()
		if err != nil {
			return err
		}
		if !build.Unbuilt {
			r.report.Coverage.Builds = append(r.report.Coverage.Builds, build.Name)
		}
	}
	return nil
}

// A pass is the census under one build.
type pass struct {
	*run
	build  *load.Build
	sieve  *census.Sieve
	census *census.Census

	lines struct { // of the file that was last asked for
		file *flow.File
		text []string
	}
}

// take covers the packages that have files new to this build. Their importers
// are redone only if those files can matter to them.
func (p *pass) take(ctx context.Context) error {
	affecting, err := p.takePackages(ctx, p.build.Roots)
	if err == nil && len(affecting) > 0 && !p.build.Unbuilt {
		_, err = p.takePackages(ctx, p.workspace.Importers(affecting))
	}
	if p.census != nil {
		p.census.Finish()
	}
	return err
}

func (p *pass) takePackages(ctx context.Context, paths []string) (affecting []string, err error) {
	p.Progress("loading " + p.build.Name)
	loaded, err := p.build.Load(ctx, paths)
	if err != nil || len(loaded) == 0 {
		return nil, err
	}
	if p.census == nil {
		p.census = census.New(loaded[0].World, p.sieve)
	}
	taken := make([]*census.Package, len(loaded))
	for i, pkg := range loaded {
		module := p.modules[pkg.Unit.Module.Dir]
		label := census.Label(module.Dir, pkg.Unit.Dir, pkg.Types.Name(), pkg.External)
		taken[i] = p.census.Add(pkg.Package, census.Place{Module: module, ImportPath: pkg.Unit.Path, Label: label})
	}
	for _, part := range []census.Part{census.Production, census.Tests} {
		for i, pkg := range loaded {
			p.shielded(ctx, pkg, func() { taken[i].Learn(part) })
		}
	}
	for i, pkg := range loaded {
		p.Progress(fmt.Sprintf("%s: %d of %d packages", p.build.Name, i+1, len(loaded)))
		p.shielded(ctx, pkg, func() { p.collect(pkg, taken[i]) })
		if taken[i].AffectsImporters(p.build.Owns) && slices.Contains(p.build.Roots, pkg.Unit.Path) {
			affecting = append(affecting, pkg.Unit.Path)
		}
	}
	return affecting, ctx.Err()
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
