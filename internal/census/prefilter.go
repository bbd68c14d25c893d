package census

import (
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
		if hasConstant(d, isDryRunClue) {
			for _, obj := range d.Objects {
				p.provide(d, obj, dryRunWord, "")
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

// passes reports whether d may hold a site that is no command line. Those have a search of their own.
func (p *Package) passes(d *flow.Decl) bool {
	if p.history == nil {
		return true
	}
	if p.policy().Version >= 2 && !d.File.Test && hazard.MayWriteBack(d.Text) {
		return true
	}
	withDecisions := !d.File.Test || p.policy().Rules.Tests
	return p.history.mentionsDryRun(d.Text) || p.history.stores.Passes(d.Text) ||
		slices.ContainsFunc(d.Text.Identifiers(), func(name string) bool { return p.history.libraries[name] }) ||
		p.history.providers.mayReach(d, func(by provider) bool { return by.gift != decisions || withDecisions })
}

// MayHoldSite reports whether a text that does not parse has a destructive name or a telling string.
func (p *Package) MayHoldSite(text *flow.Text) bool {
	return hasDryRunClue(text) || p.search.words.MayHoldCommand(text) || slices.ContainsFunc(text.Identifiers(), func(name string) bool {
		if p.history == nil {
			return p.table.HasName(name)
		}
		return p.history.libraries[name] || slices.ContainsFunc(slices.Concat(p.history.providers[name], p.history.holders[name]), func(by provider) bool {
			return by.gift != decisions && (token.IsExported(name) || by.pkg == p.source.Types.Path())
		})
	})
}

// mentionsDryRun is hasDryRunClue, worked out once.
func (h *History) mentionsDryRun(text *flow.Text) bool {
	has, known := h.dryRuns[text]
	if !known {
		has = hasDryRunClue(text)
		h.dryRuns[text] = has
	}
	return has
}

func hasDryRunClue(text *flow.Text) bool {
	return slices.ContainsFunc(text.Identifiers(), isDryRunClue) || slices.ContainsFunc(text.Strings(), isDryRunClue)
}

// isDryRunClue leaves out Bool, which is a very common name, and defines a
// dry-run flag only beside a string that says so.
func isDryRunClue(word string) bool {
	const longestFlag = 80
	return len(word) <= longestFlag && word != "Bool" && hazard.Triggers(word)
}
