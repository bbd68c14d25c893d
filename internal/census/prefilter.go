package census

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/calls"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard"
)

// The prefilter tells from its text alone that a declaration can hold no site, so that
// its body need not be parsed. A site needs a destructive function, a wrapper, or a word
// of a destructive command, and each of those must be spelt out: as a name, or in a string.
// It cannot tell whose method a name is, so it lets too much through but never too little.

// clues are what a text gives away whatever names are destructive.
type clues struct {
	command bool // a string with a word of a destructive command
	dryRun  bool // a name or string that hazard.Triggers knows
}

// preparePrefilter adds the names that the package's imports, policy and constants bring.
func (p *Package) preparePrefilter() {
	h := p.history
	for _, name := range calls.InterfaceNames() {
		h.libraries[name] = true
	}
	for _, s := range p.policy().Sinks {
		h.libraries[identifierOf(s.Func)] = true
	}
	p.addLibraries(p.source.Types)
	h.stores.Add(p.stores, p.source)
	for _, d := range p.source.Decls {
		if h.owns(d.File) {
			h.reading[d.File] = true
		}
		if d.Kind == token.CONST && slices.ContainsFunc(d.Objects, p.isTellingConstant) {
			for _, obj := range d.Objects {
				p.provide(d, obj, commandWords, "")
			}
		}
	}
}

// addLibraries adds the known functions of pkg and of all that it imports.
func (p *Package) addLibraries(pkg *types.Package) {
	for _, name := range p.table.Names(pkg) {
		p.history.libraries[name] = true
	}
	for _, imported := range pkg.Imports() {
		if !p.history.imported[imported.Path()] || p.world.Has(imported) && !p.visited[imported] {
			p.history.imported[imported.Path()], p.visited[imported] = true, true
			p.addLibraries(imported)
		}
	}
}

func (p *Package) isTellingConstant(obj types.Object) bool {
	c, ok := obj.(*types.Const)
	if !ok || c.Val().Kind() != constant.String {
		return false
	}
	text := constant.StringVal(c.Val())
	return p.words.Triggers(text) || isDryRunClue(text)
}

// passes reports whether d may hold a site.
func (p *Package) passes(d *flow.Decl) bool {
	if p.history == nil {
		return true
	}
	if p.policy().Version >= 2 && !d.File.Test && hazard.MayWriteBack(d.Text) {
		return true
	}
	withDecisions := !d.File.Test || p.policy().Rules.Tests
	return p.cluesIn(d.Text) != clues{} || p.history.stores.Passes(d.Text) ||
		slices.ContainsFunc(d.Text.Identifiers(), func(name string) bool { return p.history.libraries[name] }) ||
		p.history.providers.mayReach(d, func(by provider) bool {
			return by.gift == destruction || by.gift == decisions && withDecisions || p.takesWords(d, by)
		})
}

// takesWords reports whether d may complete a command whose words by holds. Most tests
// call the whole program, and spell no such word. That one could get its last word from a
// third declaration is followed up only if its sites are judged.
func (p *Package) takesWords(d *flow.Decl, by provider) bool {
	return by.gift == commandWords &&
		(by.isTest || p.policy().Rules.Tests || !isTestFunction(d) || p.words.MayComplete(d.Text) || p.entriesOf(d) != nil)
}

// MayHoldSite reports whether a text that does not parse has a destructive name or a telling string.
func (p *Package) MayHoldSite(text *flow.Text) bool {
	return p.cluesIn(text) != clues{} || slices.ContainsFunc(text.Identifiers(), func(name string) bool {
		if p.history == nil {
			return p.table.HasName(name)
		}
		return p.history.libraries[name] || slices.ContainsFunc(p.history.providers[name], func(by provider) bool {
			return by.gift != decisions && (token.IsExported(name) || by.pkg == p.source.Types.Path())
		})
	})
}

// mayHoldCommand reports whether d has, or names something that has, a word of a
// destructive command. Most candidates only call os.Remove or the like, and
// rebuilding their word lists would cost far more than finding that call.
func (p *Package) mayHoldCommand(d *flow.Decl) bool {
	if p.place.NoCommands {
		return false
	}
	if p.history == nil || p.cluesIn(d.Text).command {
		return true
	}
	counts := func(by provider) bool { return p.takesWords(d, by) }
	return p.history.providers.mayReach(d, counts) && p.history.providers.reach(d.Body(), counts)
}

func (p *Package) cluesIn(text *flow.Text) clues {
	if p.history != nil {
		if c, known := p.history.clues[text]; known {
			return c
		}
	}
	c := clues{
		command: p.words.MayHoldCommand(text),
		dryRun:  slices.ContainsFunc(text.Identifiers(), isDryRunClue) || slices.ContainsFunc(text.Strings(), isDryRunClue),
	}
	if p.history != nil {
		p.history.clues[text] = c
	}
	return c
}

// isDryRunClue leaves out Bool, which is a very common name, and defines a
// dry-run flag only beside a string that says so.
func isDryRunClue(word string) bool {
	const longestFlag = 80
	return len(word) <= longestFlag && word != "Bool" && hazard.Triggers(word)
}
