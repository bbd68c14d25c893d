package census

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/calls"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard"
	"github.com/destructlint/destructlint/internal/proof"
)

// A Sieve tells from its text alone that a declaration can hold no site, so
// that its body need not be parsed. A site needs a destructive function, a
// wrapper, or a word of a destructive command, and each of those must be spelt
// out: as a name that is known to be hot, or in a string.
//
// Names are not qualified, so the sieve lets too much through but never too
// little. One Sieve serves all the builds of a run. A nil Sieve lets everything
// through.
type Sieve struct {
	hot     map[string]bool
	useful  map[string]bool // "path.name" of constrained functions that proofs rested on
	visited map[*types.Package]bool
}

// NewSieve returns a Sieve that knows no wrapper yet.
func NewSieve() *Sieve {
	s := &Sieve{hot: make(map[string]bool), useful: make(map[string]bool), visited: make(map[*types.Package]bool)}
	s.add(calls.InterfaceNames()...)
	return s
}

func (s *Sieve) add(names ...string) {
	if s != nil {
		for _, name := range names {
			s.hot[name] = true
		}
	}
}

// seeds returns the declarations that may hold a site, given what the imports
// have taught.
func (p *Package) seeds(part Part) []*flow.Decl {
	if p.sieve == nil {
		return p.source.Decls
	}
	p.heatImports(p.source.Types)
	for _, s := range p.place.Module.Policy.Sinks {
		p.sieve.add(s.Func.Text[strings.LastIndex(s.Func.Text, ".")+1:])
	}
	for _, d := range p.source.Decls {
		if d.Kind == token.CONST && slices.ContainsFunc(d.Objects, p.isTriggerConstant) {
			for _, obj := range d.Objects {
				p.heat(obj)
			}
		}
	}
	var seeds []*flow.Decl
	for _, d := range p.source.Decls {
		if Part(d.File.Test) == part && d.Kind != token.CONST && p.MayHoldSite(d.Text) {
			seeds = append(seeds, d)
		}
	}
	return seeds
}

// heatImports adds the known functions of pkg and of all that it imports.
func (p *Package) heatImports(pkg *types.Package) {
	p.sieve.visited[pkg] = true
	p.sieve.add(p.table.Names(pkg)...)
	for _, imported := range pkg.Imports() {
		if !p.sieve.visited[imported] {
			p.heatImports(imported)
		}
	}
}

func (p *Package) isTriggerConstant(obj types.Object) bool {
	c, ok := obj.(*types.Const)
	return ok && c.Val().Kind() == constant.String && p.words.Triggers(constant.StringVal(c.Val()))
}

// MayHoldSite reports whether the text has a hot name or a telling string.
func (p *Package) MayHoldSite(text *flow.Text) bool {
	return slices.ContainsFunc(text.Identifiers(), func(name string) bool { return p.isHot(name) || hazard.Triggers(name) }) ||
		slices.ContainsFunc(text.Strings(), p.words.Triggers)
}

func (p *Package) isHot(name string) bool {
	if p.sieve == nil {
		return p.table.HasName(name)
	}
	return p.sieve.hot[name]
}

// Finish ends a build. It remembers which platform-specific functions its proofs
// rested on, and lets go of its types.
func (c *Census) Finish() {
	if c.sieve == nil {
		return
	}
	clear(c.sieve.visited)
	for pkg := range c.packages {
		for _, d := range pkg.Decls {
			if d.File.Constrained && d.Kind == token.FUNC && proof.WasUseful(c.world, d.Objects[0]) {
				c.sieve.useful[flow.Name(d.Objects[0])] = true
			}
		}
	}
}

// AffectsImporters reports whether the files, which no earlier build has read,
// can change the census of the packages that import this one.
func (p *Package) AffectsImporters(isNew func(*flow.File) bool) bool {
	return p.sieve == nil || slices.ContainsFunc(p.source.Decls, func(d *flow.Decl) bool {
		return isNew(d.File) && !d.File.Test && (p.hot[d] || p.sieve.useful[flow.Name(d.Objects[0])] || d.Objects[0].Name() == "init" && p.candidates[d])
	})
}
