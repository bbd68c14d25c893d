// Package census runs the finders, the provers and the pin encoder over a
// package, and returns its sites as data. Every driver goes through it.
//
// A site leaves here with any status that the code alone decides. One that
// needs an entry is a violation until package judge has seen it.
package census

import (
	"go/token"
	"go/types"
	"strings"
	"sync"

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
	"github.com/destructlint/destructlint/internal/provenance"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/stores"
)

// A Census covers the packages of one flow.World.
type Census struct {
	world     *flow.World
	history   *History
	table     *calls.Table
	decisions *decision.Analysis
	hazards   *hazard.Finder
	stores    *stores.Finder
	packages  map[*flow.Package]*Package

	// Detail, if set, chooses another than Full for a part of a package.
	Detail func(importPath string, part Part) Detail

	entries map[*allowlist.Policy]entriesByFunc

	searching sync.WaitGroup // see SearchAhead

	worklist []*flow.Decl
	queued   map[*flow.Decl]bool // false once it has been taken off the worklist

	decls    map[*flow.Text]*flow.Decl
	changed  providers           // of the names that may mean something else than in earlier builds
	restated providers           // of those that mean what they did in the first
	outdated map[*flow.Text]bool // the declarations whose proofs may not hold in this one
	visited  map[*types.Package]bool
}

type entriesByFunc map[string][]allowlist.Entry

// New returns a Census of w. With a nil history it looks at every declaration.
func New(w *flow.World, history *History) *Census {
	libraries := packs.Load()
	c := &Census{
		world: w, history: history, table: calls.NewTable(libraries), stores: stores.NewFinder(w, libraries),
		packages: make(map[*flow.Package]*Package), queued: make(map[*flow.Decl]bool), decls: make(map[*flow.Text]*flow.Decl),
		entries: make(map[*allowlist.Policy]entriesByFunc),
		changed: make(providers), restated: make(providers), outdated: make(map[*flow.Text]bool), visited: make(map[*types.Package]bool),
	}
	c.decisions = decision.New(w, provenance.New(w, libraries), func(d *flow.Decl) []effect.Effect { return c.packages[d.Package].openEffects(d) })
	c.hazards = hazard.NewFinder(w, c.decisions, func(d *flow.Decl) []effect.Effect { return c.packages[d.Package].knownEffects(d) })
	return c
}

// A Place says where a package stands.
type Place struct {
	Module     site.Module
	ImportPath string // of the directory, so without any "_test"
	Label      string // how entries spell the package; see Label

	// NoCommands says that its word lists are not rebuilt. That is for a dependency which
	// starts no process, where it could take minutes and find nothing.
	NoCommands bool
}

// A Package is the census of one package.
type Package struct {
	*Census
	source *flow.Package
	place  Place
	scope  scope
	calls  *calls.Finder
	search *commandSearch
	ahead  map[Part]*searchAhead

	begun            map[Part]bool
	redo             bool                // see Summarize
	declared         map[string]bool     // by the files that are new to this build
	wanted           map[*flow.Decl]bool // see Candidates
	saves            map[*flow.Decl]bool // whose callers may save a record that they could not load
	affectsImporters bool

	found    map[*flow.Decl][]effect.Effect
	embedded map[*flow.Decl][]embedded.Statement
}

// Add joins a package to the census.
func (c *Census) Add(pkg *flow.Package, place Place) *Package {
	policy := place.Module.Policy
	p := &Package{
		Census: c, source: pkg, place: place, scope: newScope(policy, place.ImportPath, c.decisions.Analysis),
		ahead: make(map[Part]*searchAhead),
		begun: make(map[Part]bool), declared: make(map[string]bool), wanted: make(map[*flow.Decl]bool), saves: make(map[*flow.Decl]bool),
		found: make(map[*flow.Decl][]effect.Effect), embedded: make(map[*flow.Decl][]embedded.Statement),
	}
	p.search = p.newCommandSearch(pkg)
	p.calls = calls.NewFinder(pkg, c.table, c.decisions, calls.Policy{Module: place.Module.Path, Version: policy.Version, Sinks: policy.Sinks, Judge: p.scope})
	c.packages[pkg] = p
	if c.entries[policy] == nil {
		c.entries[policy] = make(entriesByFunc)
		for _, e := range policy.Entries {
			c.entries[policy][e.Func] = append(c.entries[policy][e.Func], e)
		}
	}
	if !c.history.isFirstBuild() {
		for _, d := range pkg.Decls {
			c.decls[d.Text] = d
		}
	}
	return p
}

func (p *Package) policy() *allowlist.Policy { return p.place.Module.Policy }

func (p *Package) entriesOf(d *flow.Decl) []allowlist.Entry {
	return p.entries[p.policy()][p.nameOf(d)]
}

func customCommands(policy *allowlist.Policy) []argv.Custom {
	var all []argv.Custom
	for _, c := range policy.Commands {
		all = append(all, argv.Custom{Words: c.Words, Rule: rules.ID(c.Rule.Text)})
	}
	return all
}

// Inferred returns the inferred sinks that the policy of each module must hold, by its
// directory. Every package must have been summarised.
func (c *Census) Inferred() map[string][]allowlist.Sink {
	finders := make(map[string][]*calls.Finder)
	for _, pkg := range c.world.Packages() {
		if p := c.packages[pkg]; p != nil && p.policy().Version >= 2 && !strings.HasSuffix(pkg.Types.Path(), "_test") {
			finders[p.place.Module.Dir] = append(finders[p.place.Module.Dir], p.calls)
		}
	}
	inferred := make(map[string][]allowlist.Sink)
	for dir, all := range finders {
		for _, f := range all {
			inferred[dir] = append(inferred[dir], f.Inferred(all)...)
		}
	}
	return inferred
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
				p.search.words.Summarize(obj)
				p.hazards.Summarize(obj)
			}
		}
	}
	p.search.words.SummarizeInterfaces(p.source.Types)
	p.calls.Export()
	p.decisions.Export(p.source)
	return p.world.Export(p.source.Types)
}
