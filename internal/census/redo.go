package census

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
)

// history is what a Sieve keeps of earlier builds, so that a later one redoes only
// what differs. Reading a declaration again can only add a site, which takes a
// name whose meaning has changed, or take a proof away.
//
// Builds share the Text of a declaration, so that stands for it.
type history struct {
	read     map[*flow.File]bool   // by the build that owns it
	teachers map[*flow.Text]bool   // others know them only through calls.Finder.Learn
	settled  map[*flow.Text]bool   // they have a site that is proven, or may be routed
	effects  map[*flow.Text]string // what their hazards were sought among
	wordless map[*flow.Text]bool   // they were searched for commands, and have none
	useful   map[string]bool       // "path.name" of constrained functions that proofs rested on

	// These are for the current build.
	focus    map[*Package]*focus
	learnt   map[string]bool // the hot names that are first-party
	reworded map[string]bool // the names whose words may be other than before
	changed  map[string]bool // those of learnt that owe something to a new file
}

func newHistory() history {
	return history{
		read: make(map[*flow.File]bool), teachers: make(map[*flow.Text]bool), settled: make(map[*flow.Text]bool),
		wordless: make(map[*flow.Text]bool), reworded: make(map[string]bool),
		effects: make(map[*flow.Text]string), useful: make(map[string]bool), focus: make(map[*Package]*focus), learnt: make(map[string]bool), changed: make(map[string]bool),
	}
}

// A focus is what one build wants of a package.
type focus struct {
	owns     func(*flow.File) bool
	shared   bool
	declared map[string]bool // by its new files
}

// Focus is called before Learn. owns tells the files that this build answers for.
// shared says that the sites of the package's other files are wanted too, as far
// as they may differ from those of earlier builds.
func (p *Package) Focus(owns func(*flow.File) bool, shared bool) {
	if p.sieve == nil {
		return
	}
	f := &focus{owns: owns, shared: shared, declared: make(map[string]bool)}
	p.sieve.focus[p] = f
	for _, d := range p.source.Decls {
		if shared && d.File.Constrained && p.isNew(d) {
			for _, obj := range d.Objects {
				f.declared[obj.Name()] = true
			}
		}
	}
}

func (p *Package) isNew(d *flow.Decl) bool {
	f := p.sieve.focus[p]
	return f == nil || f.owns(d.File) || !p.sieve.read[d.File] && !d.File.Test
}

func mentionsAny(d *flow.Decl, names map[string]bool) bool {
	return len(names) > 0 && slices.ContainsFunc(d.Text.Identifiers(), func(name string) bool { return names[name] })
}

// differs reports whether the sites of d are wanted from this build.
func (p *Package) differs(d *flow.Decl) bool {
	f := p.sieve.focus[p]
	return p.isNew(d) || f.shared && (p.sieve.settled[d.Text] || mentionsAny(d, f.declared) || mentionsAny(d, p.sieve.changed))
}

// hazardsAreKnown reports whether an earlier build has sought the hazards of d
// among the same effects, and with the same helpers from its own package.
func (p *Package) hazardsAreKnown(d *flow.Decl) bool {
	if p.sieve == nil {
		return false
	}
	var effects strings.Builder
	for _, e := range p.effects(d) {
		fmt.Fprintln(&effects, e.Node.Pos()-d.Body().Syntax.Pos(), e.Rule, e.Proven, e.Certain, e.Partial, e.Normalized, len(e.Targets))
	}
	before, sought := p.sieve.effects[d.Text]
	p.sieve.effects[d.Text] = effects.String()
	return sought && before == effects.String() && !p.isNew(d) && !mentionsAny(d, p.sieve.focus[p].declared)
}

// isStillWordless reports whether an earlier build found no command in d, and
// this one has given it no other words or runner.
func (p *Package) isStillWordless(d *flow.Decl) bool {
	return p.sieve.wordless[d.Text] && !p.isNew(d) && !mentionsAny(d, p.sieve.focus[p].declared) && !mentionsAny(d, p.sieve.reworded)
}

// mustRead reports whether this build needs d, for its sites or for those of its users.
func (p *Package) mustRead(d *flow.Decl) bool {
	return p.differs(d) || p.sieve.teachers[d.Text] || mentionsAny(d, p.sieve.changed)
}

// Spread is called after Learn. It notes the names that may mean something else
// than in earlier builds.
func (p *Package) Spread() {
	if p.sieve == nil {
		return
	}
	var pending []*flow.Decl
	for _, d := range p.source.Decls {
		teaches := p.mayTeach(d)
		if teaches {
			p.sieve.teachers[d.Text] = true
		}
		if len(p.sieve.read) > 0 && (teaches || p.hot[d]) {
			pending = append(pending, d)
		}
	}
	for before := 0; before != len(pending); {
		before = len(pending)
		pending = slices.DeleteFunc(pending, p.spreadFrom)
	}
}

func (p *Package) spreadFrom(d *flow.Decl) (done bool) {
	if !p.isNew(d) && !mentionsAny(d, p.sieve.focus[p].declared) && !mentionsAny(d, p.sieve.changed) {
		return false
	}
	names := d.Text.Identifiers() // among them any variable or field that it sets
	if !p.mayTeach(d) {
		names = nil
		for _, obj := range d.Objects {
			names = append(names, obj.Name())
		}
	}
	for _, name := range names {
		if p.sieve.learnt[name] {
			p.sieve.changed[name] = true
		}
	}
	return true
}

// mayTeach reports whether a declaration that has been learnt may be a thin
// wrapper, or put a destructive function into a variable or a field.
func (p *Package) mayTeach(d *flow.Decl) bool {
	if !p.candidates[d] {
		return false
	}
	b, wraps := d.Body(), p.hot[d]
	for n := range ast.Preorder(b.Syntax) {
		switch n := n.(type) {
		case *ast.FuncLit:
			wraps = true
		case *ast.Ident:
			if obj := b.Info.Uses[n]; p.sieve.hot[n.Name] && obj != nil && holdsFunctions(obj.Type()) && !isCalled(b, n) {
				return true
			}
		}
	}
	return wraps && len(p.calls.Find(b)) > 0
}

func holdsFunctions(t types.Type) bool {
	if collection, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		t = collection.Elem()
	}
	_, ok := t.Underlying().(*types.Signature)
	return ok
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
		return isNew(d.File) && !d.File.Test &&
			(p.hot[d] || p.sieve.teachers[d.Text] || p.sieve.useful[flow.Name(d.Objects[0])] || d.Objects[0].Name() == "init" && p.candidates[d])
	})
}

// Narrow drops the candidates whose sites an earlier build has given.
func (p *Package) Narrow() {
	if p.sieve != nil {
		maps.DeleteFunc(p.candidates, func(d *flow.Decl, _ bool) bool { return !p.differs(d) })
	}
}

// Finish ends a build. It remembers what its proofs rested on, and lets go of its types.
func (c *Census) Finish() {
	s := c.sieve
	if s == nil {
		return
	}
	for pkg, p := range c.packages {
		for _, d := range pkg.Decls {
			if f := s.focus[p]; f != nil && f.owns(d.File) {
				s.read[d.File] = true
			}
			if p.isSettled(d) {
				s.settled[d.Text] = true
			}
			if d.File.Constrained && d.Kind == token.FUNC && d.Objects[0].Type().(*types.Signature).Results().Len() > 0 && flow.IsString(d.Objects[0].Type().(*types.Signature).Results().At(0).Type()) {
				s.useful[flow.Name(d.Objects[0])] = true
			}
		}
	}
	clear(s.visited)
	clear(s.focus)
	clear(s.learnt)
	clear(s.changed)
	clear(s.reworded)
}

func (p *Package) isSettled(d *flow.Decl) bool {
	policy := p.place.Module.Policy
	return (!d.File.Test || policy.Rules.Tests) &&
		slices.ContainsFunc(p.found[d], func(e effect.Effect) bool { return e.Proven || len(policy.Guard.Checks) > 0 })
}
