// Package words rebuilds command lines from the Go code that assembles them.
//
// An interpreter runs each body on terms, which describe texts, lists and
// structs with their unknown and optional parts. It notes each exit: a value
// that starts a process or leaves for code that may. Package argv then reads
// the lines within those values. Other functions are known only by their
// summaries, which are the same within a package and across packages.
package words

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/argv"
	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
)

// A Finder finds destructive command lines under one policy.
type Finder struct {
	world  *flow.World
	custom []argv.Custom
}

// NewFinder returns a Finder that also knows the custom commands.
func NewFinder(w *flow.World, custom []argv.Custom) *Finder { return &Finder{w, custom} }

// Find returns the destructive command lines whose deciding word b supplies, in
// the order of the source.
func (f *Finder) Find(b *flow.Body) []effect.Effect {
	j := judge(interpret(b), f.custom)
	var effects []effect.Effect
	for _, found := range j.credible() {
		if !j.isClaimed(found) {
			effects = append(effects, j.effect(found))
		}
	}
	slices.SortStableFunc(effects, func(a, b effect.Effect) int { return cmp.Compare(a.Node.Pos(), b.Node.Pos()) })
	return effects
}

// Summarize computes what other code needs to know of a function or a
// package-level variable. It reports whether that includes a part of a
// destructive command, so that a user of obj may be a site without a clue of its own.
func (f *Finder) Summarize(obj types.Object) (holdsCommand bool) {
	s := summaryOf(f.world, obj)
	holdsCommand = s.Opens || slices.ContainsFunc(s.Terms, func(t encodedTerm) bool {
		return t.Flags&hasVerb != 0 || t.Op == opLit && len(f.custom) > 0 && argv.CluesIn(t.Text, f.custom)&argv.Verb != 0
	})
	if obj.Exported() && len(s.Terms) > 0 {
		switchesOf(f.world, obj)
	}
	if holdsCommand {
		claimsOf(f.world, obj)
	}
	return holdsCommand
}
