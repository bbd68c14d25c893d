// Package hazard finds known data-loss bugs among the destructive operations of
// a declaration. Each rule is one function in a file of its own, which returns
// a message, or "" if the site does not have the bug.
//
// A hazard is a claim of a bug, so where a rule cannot tell, it stays silent.
// The site itself is still in the census.
package hazard

import (
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
	"github.com/destructlint/destructlint/internal/rules"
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
	flags     map[*flow.Package][]*types.Var // bound to a dry-run flag
}

// NewFinder returns a Finder. effectsOf gives the effects of any declaration.
func NewFinder(w *flow.World, effectsOf func(*flow.Decl) []effect.Effect) *Finder {
	return &Finder{world: w, effectsOf: effectsOf, flags: make(map[*flow.Package][]*types.Var)}
}

type check struct {
	rule  rules.ID
	apply func(*site) string
}

func checks() []check {
	return []check{
		{rules.SharedRoot, sharedRoot},
		{rules.ParentDir, parentDir},
		{rules.UncheckedName, uncheckedName},
		{rules.EmptyBase, emptyBase},
		{rules.LexicalContainment, lexicalContainment},
		{rules.BarePrefix, barePrefix},
		{rules.FollowsLink, followsLink},
		{rules.DestroyFirst, destroyFirst},
		{rules.ForeignCleanup, foreignCleanup},
		{rules.ForcedFallback, forcedFallback},
		{rules.FailOpen, failOpen},
		{rules.DryRun, dryRun},
		{rules.FalseReport, falseReport},
	}
}

// Find returns the hazards of b: at most one of each rule for each node.
func (f *Finder) Find(b *flow.Body) []Finding {
	effects := f.effectsOf(b.Decl)
	if len(effects) == 0 && !slices.ContainsFunc(b.Text.Identifiers(), Triggers) || !sim.Readable(b) {
		return nil
	}
	fn := f.function(b, effects)
	var found []Finding
	for _, e := range effects {
		if e.Proven || e.At == nil || !e.Certain {
			continue
		}
		s := &site{function: fn, Effect: e}
		for _, c := range checks() {
			if slices.ContainsFunc(found, func(told Finding) bool { return told.Node == e.Node && told.Rule == c.rule }) {
				continue
			}
			if message := c.apply(s); message != "" {
				finding := Finding{e, message}
				finding.Rule = c.rule
				found = append(found, finding)
			}
		}
	}
	return append(found, dryRunThroughHelpers(fn)...)
}

// Summarize computes every summary of obj that another package may ask for.
func (f *Finder) Summarize(obj types.Object) {
	if !obj.Exported() {
		return
	}
	sim.Summarize(f.world, obj)
	f.summarizeDryRun(obj)
}

// Triggers reports whether a declaration that mentions the identifier may have
// a hazard even though it has no effect of its own.
func Triggers(identifier string) bool { return isDryRunName(identifier) || isFlagReader(identifier) }
