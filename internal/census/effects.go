package census

import (
	"go/token"
	"slices"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/proof"
	"github.com/destructlint/destructlint/internal/rules"
)

// effects returns all that d destroys, once its part has been summarised.
func (p *Package) effects(d *flow.Decl) []effect.Effect {
	effects, ok := p.found[d]
	if ok || d.Kind == token.CONST {
		return effects
	}
	b := d.Body()
	effects = p.calls.Find(b)
	if p.policy().Version >= 2 { // a version 1 policy has entries for these
		effects = slices.DeleteFunc(effects, func(e effect.Effect) bool { return p.stores.IsInMemory(b, e) })
	}
	effects = append(effects, p.commandsAndStores(d)...)
	// Only accounts and hazards ask whether an effect that is off is proven.
	isUnseen := p.detailOf(d) < Full && p.policy().Version >= 2 && p.scope.isTest(b) && b.File.Test && p.entriesOf(d) == nil
	for i, e := range effects {
		if !isUnseen || p.scope.IsEnforced(b, e.Rule) {
			_, effects[i].Proven = proof.Prove(p.decisions.Analysis.Of(b), e)
		}
	}
	p.found[d] = effects
	return effects
}

// Effects returns the effects of d that are neither proven nor guarded.
func (p *Package) Effects(d *flow.Decl) []effect.Effect { return p.openEffects(d) }

// commandsAndStores returns the effects of d that do not depend on the summaries of calls.
func (p *Package) commandsAndStores(d *flow.Decl) []effect.Effect {
	effects := slices.Clone(p.commandsOf(d))
	if p.history == nil || p.history.stores.Passes(d.Text) {
		effects = append(effects, p.stores.Find(d.Body(), effects)...)
	}
	for i, e := range effects {
		if many, isKeyed := e.Rule.Many(); isKeyed && p.decisions.Of(d.Body(), e).Sweeps() {
			effects[i].Rule = many
		}
	}
	return effects
}

// openEffects returns the effects of d that its callers answer for too.
func (p *Package) openEffects(d *flow.Decl) []effect.Effect {
	return slices.DeleteFunc(slices.Clone(p.effects(d)), func(e effect.Effect) bool { return e.Guarded || p.scope.Settles(d.Body(), e) })
}

// knownEffects returns the effects of d among which hazards are sought. An old
// hazard rule must not turn a policy red over a rule that is newer than it.
func (p *Package) knownEffects(d *flow.Decl) []effect.Effect {
	return slices.DeleteFunc(slices.Clone(p.effects(d)), func(e effect.Effect) bool {
		rule, _ := rules.Lookup(e.Rule)
		return rule.Since > max(p.policy().Version, 1) && !p.policy().Enforces(string(e.Rule))
	})
}
