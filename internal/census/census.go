// Package census runs the finders, the provers and the pin encoder over a
// package, and returns its sites as data. Every driver goes through it.
//
// A site leaves here with any status that the code alone decides. One that
// needs an entry is a violation until package judge has seen it.
package census

import (
	"bytes"
	"go/token"
	"go/types"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/argv"
	"github.com/destructlint/destructlint/internal/calls"
	"github.com/destructlint/destructlint/internal/decision"
	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/embedded"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard"
	"github.com/destructlint/destructlint/internal/packs"
	"github.com/destructlint/destructlint/internal/pin/frozen"
	"github.com/destructlint/destructlint/internal/proof"
	"github.com/destructlint/destructlint/internal/provenance"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/stores"
	"github.com/destructlint/destructlint/internal/words"
)

// A Census covers the packages of one flow.World.
type Census struct {
	world    *flow.World
	table    *calls.Table
	core     *decision.Analysis
	sieve    *Sieve
	hazards  *hazard.Finder
	stores   *stores.Finder
	packages map[*flow.Package]*Package
}

// New returns a Census of w. With a nil sieve it looks at every declaration.
func New(w *flow.World, sieve *Sieve) *Census {
	libraries := packs.Load()
	c := &Census{world: w, table: calls.NewTable(libraries), stores: stores.NewFinder(w, libraries), sieve: sieve, packages: make(map[*flow.Package]*Package)}
	c.core = decision.New(w, provenance.New(w, libraries), func(d *flow.Decl) []effect.Effect { return c.packages[d.Package].effects(d) })
	c.hazards = hazard.NewFinder(w, func(d *flow.Decl) []effect.Effect { return c.packages[d.Package].knownEffects(d) })
	return c
}

// A Place says where a package stands.
type Place struct {
	Module     site.Module
	ImportPath string // of the directory, so without any "_test"
	Label      string // how entries spell the package; see Label
}

// A Package is the census of one package.
type Package struct {
	*Census
	source *flow.Package
	place  Place
	scope  scope
	calls  *calls.Finder
	words  *words.Finder

	candidates map[*flow.Decl]bool   // those that may hold a site
	hot        map[*flow.Decl]bool   // those whose users may hold one
	wordy      map[types.Object]bool // those that are hot for the words that they hold
	found      map[*flow.Decl][]effect.Effect
	embedded   map[*flow.Decl][]embedded.Statement
}

// Add joins a package to the census.
func (c *Census) Add(pkg *flow.Package, place Place) *Package {
	policy := place.Module.Policy
	p := &Package{
		Census: c, source: pkg, place: place, scope: newScope(policy, c.core.Analysis),
		words:      words.NewFinder(c.world, customCommands(policy), policy.Version),
		candidates: make(map[*flow.Decl]bool),
		hot:        make(map[*flow.Decl]bool),
		wordy:      make(map[types.Object]bool),
		found:      make(map[*flow.Decl][]effect.Effect),
		embedded:   make(map[*flow.Decl][]embedded.Statement),
	}
	p.calls = calls.NewFinder(pkg, c.table, sinks(policy), p.scope)
	c.packages[pkg] = p
	return p
}

func sinks(policy *allowlist.Policy) []calls.Sink {
	var all []calls.Sink
	for _, s := range policy.Sinks {
		all = append(all, calls.Sink{Func: s.Func.Text, Rule: rules.ID(s.Rule.Text)})
	}
	return all
}

func customCommands(policy *allowlist.Policy) []argv.Custom {
	var all []argv.Custom
	for _, c := range policy.Commands {
		all = append(all, argv.Custom{Words: c.Words, Rule: rules.ID(c.Rule.Text)})
	}
	return all
}

// A Part is the code of a package that is, or is not, in test files.
type Part bool

// The parts. Tests may import packages that import theirs, so all Production
// code is learnt before any Tests.
const (
	Production Part = false
	Tests      Part = true
)

// Learn finds the wrappers of one part. The packages that it imports must have
// been learnt.
func (p *Package) Learn(part Part) {
	queue := newQueue(part)
	queue.add(p.seeds(part)...)
	queue.add(p.readEmbedded(part)...)
	for d := range queue.drain() {
		p.candidates[d] = true
		for _, obj := range p.calls.Learn(d.Body()) {
			queue.add(p.heat(obj)...)
		}
		for _, obj := range d.Objects {
			if !p.wordy[obj] && p.mayHoldCommand(d) && p.mayBeUsed(obj, d) && p.words.Summarize(obj) {
				queue.add(p.heatWords(obj)...)
			}
		}
	}
}

// mayBeUsed reports whether any other declaration can name obj.
func (p *Package) mayBeUsed(obj types.Object, d *flow.Decl) bool {
	isTest := d.File.Test && strings.HasPrefix(obj.Name(), "Test") && bytes.Contains(d.Text.Bytes(), []byte(obj.Name()+"(t *testing.T)"))
	return obj.Exported() && !isTest || len(p.source.Mentioning(obj.Name())) > 1
}

// heat notes that the users of obj may hold sites, and returns those in this package.
func (p *Package) heat(obj types.Object) []*flow.Decl {
	if d := p.world.DeclOf(obj); d != nil && d.Package == p.source {
		p.hot[d] = true
	}
	if v, ok := obj.(*types.Var); !ok || v.IsField() || flow.IsGlobal(v) {
		p.sieve.add(obj.Name())
	}
	return p.source.Mentioning(obj.Name())
}

// Candidates returns the declarations that may hold a site, in order.
func (p *Package) Candidates() []*flow.Decl {
	var decls []*flow.Decl
	for _, d := range p.source.Decls {
		if p.candidates[d] {
			decls = append(decls, d)
		}
	}
	return decls
}

func (p *Package) effects(d *flow.Decl) []effect.Effect {
	effects, ok := p.found[d]
	if ok || d.Kind == token.CONST {
		return effects
	}
	b := d.Body()
	if effects = p.calls.Find(b); p.mayHoldCommand(d) {
		commands := p.words.Find(b)
		if effects = append(effects, commands...); p.sieve != nil {
			p.sieve.wordless[d.Text] = len(commands) == 0
		}
	}
	effects = p.withStores(b, effects)
	for i, e := range effects {
		_, effects[i].Proven = proof.Prove(p.core.Analysis.Of(b), e)
	}
	p.found[d] = effects
	return effects
}

// Export returns the facts that other packages need when they cannot see this
// one's source.
func (p *Package) Export() (map[types.Object]flow.Facts, error) {
	for _, d := range p.source.Decls {
		for _, obj := range d.Objects {
			if !obj.Exported() {
				continue
			}
			frozen.Summarize(p.world, obj)
			p.stores.Supplies(obj)
			if d.Kind != token.CONST {
				p.words.Summarize(obj)
				p.hazards.Summarize(obj)
			}
		}
	}
	p.words.SummarizeInterfaces(p.source.Types)
	p.core.Export(p.source, p.place.Module.Policy.Version >= 2)
	return p.world.Export(p.source.Types)
}
