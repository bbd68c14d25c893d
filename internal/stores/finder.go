// Package stores finds what destroys data outside the file system: calls of the
// libraries that the packs describe, and SQL or Lua text that is handed on to
// be run.
package stores

import (
	"slices"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
	"github.com/destructlint/destructlint/internal/sqltext"
)

// A Finder finds the effects on stores in the packages of one flow.World.
type Finder struct {
	world *flow.World
	packs *packs.Set

	// anywhere holds the sinks that may be methods of any package, by name.
	anywhere map[string][]*packs.Sink

	texts map[*flow.Decl][]textUse
	keys  map[*flow.Package]*sqltext.Keys
}

// NewFinder returns a Finder that knows the libraries of the packs.
func NewFinder(w *flow.World, set *packs.Set) *Finder {
	f := &Finder{
		world: w, packs: set, anywhere: make(map[string][]*packs.Sink),
		texts: make(map[*flow.Decl][]textUse), keys: make(map[*flow.Package]*sqltext.Keys),
	}
	for _, pack := range set.Packs {
		for i := range pack.Sinks {
			if sink := &pack.Sinks[i]; sink.Marker != "" || sink.Distinct {
				for _, name := range sink.Functions {
					f.anywhere[packs.Identifier(name)] = append(f.anywhere[packs.Identifier(name)], sink)
				}
			}
		}
	}
	return f
}

// Find returns the effects of b on stores. known are its other effects: SQL that
// is part of a command line has been found already.
func (f *Finder) Find(b *flow.Body, known []effect.Effect) []effect.Effect {
	effects := slices.DeleteFunc(f.textEffects(b), func(e effect.Effect) bool {
		return slices.ContainsFunc(known, func(other effect.Effect) bool {
			return other.Rule == e.Rule && (flow.Contains(other.Node, e.Node) || flow.Contains(e.Node, other.Node))
		})
	})
	return append(effects, f.libraryEffects(b)...)
}
