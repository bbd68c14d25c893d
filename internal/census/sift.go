package census

import (
	"go/ast"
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

	// Builds share the Text of a declaration.
	telling map[*flow.Text]bool // whether it has a string, or a name of hazard's, that lets it through
	mute    map[*flow.Text]bool // it has been read, and taught its users nothing

	// These are for the current build.
	learnt map[string]bool   // the hot names that are first-party
	brief  map[*Package]bool // see OnlyForImporters
}

// NewSieve returns a Sieve that knows no wrapper yet.
func NewSieve() *Sieve {
	s := &Sieve{
		hot: make(map[string]bool), useful: make(map[string]bool), visited: make(map[*types.Package]bool),
		telling: make(map[*flow.Text]bool), mute: make(map[*flow.Text]bool),
		learnt: make(map[string]bool), brief: make(map[*Package]bool),
	}
	s.know(calls.InterfaceNames()...)
	return s
}

func (s *Sieve) know(names ...string) {
	for _, name := range names {
		s.hot[name] = true
	}
}

func (s *Sieve) add(name string) {
	if s != nil {
		s.hot[name], s.learnt[name] = true, true
	}
}

// staysMute reports whether the text taught nothing in earlier builds, and names
// no first-party wrapper, which might do more in this one.
func (s *Sieve) staysMute(text *flow.Text) bool {
	return s.mute[text] && !slices.ContainsFunc(text.Identifiers(), func(name string) bool { return s.learnt[name] })
}

// seeds returns the declarations that may hold a site, given what the imports
// have taught.
func (p *Package) seeds(part Part) []*flow.Decl {
	if p.sieve == nil {
		return p.source.Decls
	}
	p.heatImports(p.source.Types)
	for _, s := range p.place.Module.Policy.Sinks {
		p.sieve.know(s.Func.Text[strings.LastIndex(s.Func.Text, ".")+1:])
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
		if Part(d.File.Test) == part && d.Kind != token.CONST && !(p.sieve.brief[p] && p.sieve.staysMute(d.Text)) && p.MayHoldSite(d.Text) {
			seeds = append(seeds, d)
		}
	}
	return seeds
}

// OnlyForImporters says whether p's own sites are not wanted, because nothing in
// this build changes them. Learn then skips what taught nothing in earlier builds.
func (p *Package) OnlyForImporters(only bool) {
	if p.sieve != nil {
		p.sieve.brief[p] = only
	}
}

// heatImports adds the known functions of pkg and of all that it imports.
func (p *Package) heatImports(pkg *types.Package) {
	p.sieve.visited[pkg] = true
	p.sieve.know(p.table.Names(pkg)...)
	for _, imported := range pkg.Imports() {
		if !p.sieve.visited[imported] {
			p.heatImports(imported)
		}
	}
}

func (p *Package) isTriggerConstant(obj types.Object) bool {
	c, ok := obj.(*types.Const)
	return ok && c.Val().Kind() == constant.String && p.isTellingString(constant.StringVal(c.Val()))
}

// MayHoldSite reports whether the text has a hot name or a telling string.
func (p *Package) MayHoldSite(text *flow.Text) bool {
	if slices.ContainsFunc(text.Identifiers(), p.isHot) {
		return true
	}
	if p.sieve == nil {
		return p.isTelling(text)
	}
	telling, known := p.sieve.telling[text]
	if !known {
		telling = p.isTelling(text)
		p.sieve.telling[text] = telling
	}
	return telling
}

func (p *Package) isTelling(text *flow.Text) bool {
	// Bool is a very common name, and defines a dry-run flag only beside a string that says so.
	return slices.ContainsFunc(text.Identifiers(), func(name string) bool { return name != "Bool" && hazard.Triggers(name) }) ||
		slices.ContainsFunc(text.Strings(), p.isTellingString)
}

func (p *Package) isTellingString(s string) bool {
	const longestFlag = 40
	return p.words.Triggers(s) || len(s) <= longestFlag && s != "Bool" && hazard.Triggers(s)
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
	clear(c.sieve.brief)
	clear(c.sieve.learnt)
	for pkg, p := range c.packages {
		for _, d := range pkg.Decls {
			if mute, known := c.sieve.mute[d.Text]; p.candidates[d] && (mute || !known) {
				c.sieve.mute[d.Text] = !p.mayTeach(d)
			}
			if d.File.Constrained && d.Kind == token.FUNC && proof.WasUseful(c.world, d.Objects[0]) {
				c.sieve.useful[flow.Name(d.Objects[0])] = true
			}
		}
	}
}

// mayTeach reports whether a declaration that has been learnt is a wrapper, or may
// put a destructive function into a variable or a field. To do that it must
// name one without calling it, or call one and have a function literal.
func (p *Package) mayTeach(d *flow.Decl) bool {
	if !p.candidates[d] || p.hot[d] {
		return p.hot[d]
	}
	b, values, hot := d.Body(), false, false
	for n := range ast.Preorder(b.Syntax) {
		switch n := n.(type) {
		case *ast.FuncLit:
			values = true
		case *ast.Ident:
			obj := b.Info.Uses[n]
			if obj != nil && p.sieve.hot[n.Name] {
				hot, values = true, values || !isCalled(b, n)
			}
		}
	}
	return hot && values
}

func isCalled(b *flow.Body, id *ast.Ident) bool {
	var callee ast.Node = id
	if sel, ok := b.Parent(id).(*ast.SelectorExpr); ok && sel.Sel == id {
		callee = sel
	}
	call, ok := b.Parent(callee).(*ast.CallExpr)
	return ok && call.Fun == callee
}

// AffectsImporters reports whether the files, which no earlier build has read,
// can change the census of the packages that import this one.
func (p *Package) AffectsImporters(isNew func(*flow.File) bool) bool {
	return p.sieve == nil || slices.ContainsFunc(p.source.Decls, func(d *flow.Decl) bool {
		return isNew(d.File) && !d.File.Test && (p.mayTeach(d) || p.sieve.useful[flow.Name(d.Objects[0])] || d.Objects[0].Name() == "init" && p.candidates[d])
	})
}
