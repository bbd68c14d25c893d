package census

import (
	"slices"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/rules"
)

// withStores adds the effects of b on stores. From version 2 on, it also takes
// away those on a file system in memory, for which a version 1 policy has entries.
func (p *Package) withStores(b *flow.Body, effects []effect.Effect) []effect.Effect {
	if p.place.Module.Policy.Version >= 2 {
		effects = slices.DeleteFunc(effects, func(e effect.Effect) bool { return p.stores.IsInMemory(b, e) })
	}
	if p.sieve != nil && !p.sieve.stores.Passes(b.Text) {
		return effects
	}
	return append(effects, p.stores.Find(b, effects)...)
}

// knownEffects returns the effects of d among which hazards are sought. An old
// hazard rule must not turn a policy red over a rule that is newer than it.
func (p *Package) knownEffects(d *flow.Decl) []effect.Effect {
	policy := p.place.Module.Policy
	return slices.DeleteFunc(slices.Clone(p.effects(d)), func(e effect.Effect) bool {
		rule, _ := rules.Lookup(e.Rule)
		return rule.Since > max(policy.Version, 1) && !policy.Enforces(string(e.Rule))
	})
}
