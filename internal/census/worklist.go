package census

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard"
)

// A Part is the code of a package that is, or is not, in test files.
type Part bool

// The parts. Tests may import packages that import theirs, so all Production
// code is summarised before any Tests.
const (
	Production Part = false
	Tests      Part = true
)

// Summarize finds the declarations of one part that may hold a site, and works out what
// they leave to their callers. It must have been called for the package's imports.
//
// It takes the declarations that no earlier build has read. With redo it also takes those
// whose sites this build can change.
func (p *Package) Summarize(part Part, redo bool) {
	p.redo = p.redo || redo
	if len(p.begun) == 0 && p.history != nil {
		p.noteNewFiles()
		p.preparePrefilter()
	}
	p.begun[part] = true
	for _, d := range p.readEmbedded(part) {
		p.wanted[d] = true
	}
	searched := p.searchCommands(part)
	for _, d := range p.source.Decls {
		if Part(d.File.Test) != part || d.Kind == token.CONST || !p.isAffected(d) {
			continue
		}
		// A body with errors may hold a command that was not understood.
		if commands, isRead := searched[d.Text]; len(commands) > 0 || isRead && len(d.Body().Errors) > 0 || p.passes(d) {
			p.wanted[d] = true
			p.enqueue(d)
		}
	}
	defer flow.LoadAhead(p.worklist)()
	for len(p.worklist) > 0 {
		d := p.worklist[0]
		p.worklist, p.queued[d] = p.worklist[1:], false
		p.packages[d.Package].summarize(d)
	}
}

// noteNewFiles records what the files that only this build has can change: the meaning of
// the names that they declare, and any proof that searched for a name that they mention.
func (p *Package) noteNewFiles() {
	if p.history.isFirstBuild() {
		return
	}
	for _, d := range p.source.Decls {
		if !d.File.Constrained || !p.history.isNew(d) {
			continue
		}
		for _, obj := range d.Objects {
			p.declared[obj.Name()] = true
		}
		for _, name := range d.Text.Identifiers() {
			for _, other := range p.history.dependents[flow.Dependency{Package: p.source.Types.Path(), Name: name}] {
				p.outdated[other.text] = true
				p.affectsImporters = p.affectsImporters || other.pkg != p.source.Types.Path() && !d.File.Test
			}
		}
	}
}

// isAffected reports whether this build is to give the sites of d.
func (p *Package) isAffected(d *flow.Decl) bool {
	if p.history.isNew(d) {
		return true
	}
	isDeclared := func(name string) bool { return p.declared[name] }
	return p.redo && (p.outdated[d.Text] || p.changed.mayReach(d, anyProvider) ||
		!p.history.readFirst[d.File] && p.restated.mayReach(d, anyProvider) ||
		len(p.declared) > 0 && slices.ContainsFunc(d.Text.Identifiers(), isDeclared))
}

// AffectsImporters reports whether this build can change the sites of the packages that import this one.
func (p *Package) AffectsImporters() bool { return p.history == nil || p.affectsImporters }

// enqueue puts d on the worklist, after the declarations that an earlier build found to
// provide what it names.
func (c *Census) enqueue(d *flow.Decl) {
	if c.queued[d] {
		return
	}
	_, seen := c.queued[d]
	c.queued[d] = true
	if !seen && !c.history.isFirstBuild() {
		for _, name := range d.Text.Identifiers() {
			for _, by := range c.history.providers[name] {
				other := c.decls[by.text]
				if _, seen := c.queued[other]; other != nil && !seen && by.gift != dryRunWord && by.mayBeMeant(name, d) {
					c.enqueue(other)
				}
			}
		}
	}
	c.worklist = append(c.worklist, d)
}

func (p *Package) summarize(d *flow.Decl) {
	var others []effect.Effect
	if p.policy().Version >= 2 && !p.scope.isTest(d.Body()) {
		others = p.commandsAndStores(d)
	}
	for _, change := range p.calls.Summarize(d.Body(), others) {
		g := destruction
		if change.Indirect {
			g = decisions
		}
		p.provide(d, change.Object, g, change.Summary)
	}
	if p.policy().Version >= 2 && !p.saves[d] && hazard.MaySave(d) {
		p.saves[d] = true
		p.provide(d, d.Objects[0], decisions, "saves")
	}
}

// provide notes that d has given obj a summary, and takes up the users of obj.
func (p *Package) provide(d *flow.Decl, obj types.Object, g gift, summary string) {
	if v, ok := obj.(*types.Var); ok && !v.IsField() && !flow.IsGlobal(v) {
		p.enqueue(d) // a local variable
		return
	}
	isNews := p.wanted[d] || d.Kind == token.CONST && p.isAffected(d)
	if p.history != nil {
		by := newProvider(d, obj, g)
		if p.history.providers.add(obj.Name(), by); isNews {
			p.noteNews(d, obj, by, statement{flow.Name(obj), summary})
		}
	}
	for _, user := range p.source.Mentioning(obj.Name()) {
		if user.Kind == token.CONST {
			continue
		}
		if isNews && !p.wanted[user] && p.begun[Part(user.File.Test)] && p.isAffected(user) && p.passes(user) {
			p.wanted[user] = true
		}
		if _, seen := p.queued[user]; seen || p.wanted[user] {
			p.enqueue(user)
		}
	}
}

// noteNews records that the users of obj may have other sites than in earlier builds. If the
// same text has led to the same summary as in the first build, its users there have not.
func (p *Package) noteNews(d *flow.Decl, obj types.Object, by provider, said statement) {
	switch {
	case p.history.isFirstBuild():
		p.history.toldFirst[said] = true
		return
	case p.history.toldFirst[said] && !p.history.isNew(d) && d.Kind != token.CONST:
		p.restated.add(obj.Name(), by)
	default:
		p.changed.add(obj.Name(), by)
	}
	p.affectsImporters = p.affectsImporters || obj.Exported() && !d.File.Test
}

// Candidates returns the declarations whose sites this build is to give, in order.
func (p *Package) Candidates() []*flow.Decl {
	return slices.DeleteFunc(slices.Clone(p.source.Decls), func(d *flow.Decl) bool { return !p.wanted[d] })
}
