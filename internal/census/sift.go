package census

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/calls"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard"
	"github.com/destructlint/destructlint/internal/stores"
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
	visited map[*types.Package]bool
	wordy   map[string]bool // those of hot that hold words of a command
	telling map[*flow.Text]clues
	stores  *stores.Prefilter
	history
}

// clues are what a text gives away whatever names are hot.
type clues struct {
	command bool // a string with a word of a destructive command
	dryRun  bool // a name or string that hazard.Triggers knows
}

// NewSieve returns a Sieve that knows no wrapper yet.
func NewSieve() *Sieve {
	s := &Sieve{hot: make(map[string]bool), visited: make(map[*types.Package]bool), wordy: make(map[string]bool), telling: make(map[*flow.Text]clues), stores: stores.NewPrefilter(), history: newHistory()}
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

// seeds returns the declarations that may hold a site, given what the imports
// have taught.
func (p *Package) seeds(part Part) []*flow.Decl {
	if p.sieve == nil {
		return p.source.Decls
	}
	p.heatImports(p.source.Types)
	p.sieve.stores.Add(p.stores, p.source)
	for _, s := range p.place.Module.Policy.Sinks {
		p.sieve.know(identifierOf(s.Func))
	}
	for _, d := range p.source.Decls {
		if d.Kind == token.CONST && slices.ContainsFunc(d.Objects, p.isTriggerConstant) {
			for _, obj := range d.Objects {
				p.heatWords(obj)
			}
		}
	}
	var seeds []*flow.Decl
	for _, d := range p.source.Decls {
		if Part(d.File.Test) == part && d.Kind != token.CONST && p.mustRead(d) && (p.MayHoldSite(d.Text) || p.sieve.stores.Passes(d.Text)) {
			seeds = append(seeds, d)
		}
	}
	return seeds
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
	return slices.ContainsFunc(text.Identifiers(), p.isHot) || p.cluesIn(text) != clues{}
}

// mayHoldCommand reports whether d has, or names something that has, a word of a
// destructive command. Most candidates only call os.Remove or the like, and
// rebuilding their word lists would cost far more than finding that call.
func (p *Package) mayHoldCommand(d *flow.Decl) bool {
	return p.sieve == nil || (p.cluesIn(d.Text).command || mentionsAny(d, p.sieve.wordy)) && !p.isStillWordless(d)
}

// heatWords is heat for an object that holds words of a command.
func (p *Package) heatWords(obj types.Object) []*flow.Decl {
	if p.wordy[obj] = true; p.sieve != nil {
		p.sieve.wordy[obj.Name()] = true
		if d := p.world.DeclOf(obj); d.Kind != token.CONST || p.mustRead(d) || mentionsAny(d, p.sieve.reworded) {
			p.sieve.reworded[obj.Name()] = true
		}
	}
	return p.heat(obj)
}

func (p *Package) cluesIn(text *flow.Text) clues {
	if p.sieve != nil {
		if c, known := p.sieve.telling[text]; known {
			return c
		}
	}
	literals := text.Strings()
	c := clues{
		command: p.words.MayHoldCommand(text),
		dryRun:  slices.ContainsFunc(text.Identifiers(), isDryRunClue) || slices.ContainsFunc(literals, isDryRunClue),
	}
	if p.sieve != nil {
		p.sieve.telling[text] = c
	}
	return c
}

// isDryRunClue leaves out Bool, which is a very common name, and defines a
// dry-run flag only beside a string that says so.
func isDryRunClue(word string) bool {
	const longestFlag = 80
	return len(word) <= longestFlag && word != "Bool" && hazard.Triggers(word)
}

func (p *Package) isTellingString(s string) bool { return p.words.Triggers(s) || isDryRunClue(s) }

func (p *Package) isHot(name string) bool {
	if p.sieve == nil {
		return p.table.HasName(name)
	}
	return p.sieve.hot[name]
}
