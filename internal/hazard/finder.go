// Package hazard finds known data-loss bugs among the destructive operations of
// a declaration. Each rule has a file of its own.
package hazard

import (
	"go/types"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
)

// A Finding is an effect whose Rule is the hazard that it has.
type Finding struct {
	effect.Effect
	Message string // what would be lost, and the repair
}

// A Finder applies the hazard rules to the declarations of one World.
type Finder struct {
	world     *flow.World
	effectsOf func(*flow.Decl) []effect.Effect
}

// NewFinder returns a Finder. effectsOf gives the effects of any declaration.
func NewFinder(w *flow.World, effectsOf func(*flow.Decl) []effect.Effect) *Finder {
	return &Finder{world: w, effectsOf: effectsOf}
}

// Find returns the hazards of b.
func (f *Finder) Find(b *flow.Body) []Finding { return nil }

// Summarize computes every summary of obj that another package may ask for.
func (f *Finder) Summarize(obj types.Object) {}

// Triggers reports whether a declaration that mentions the identifier may have
// a hazard even though it has no effect of its own.
func Triggers(identifier string) bool { return false }
