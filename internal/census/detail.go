package census

import "github.com/destructlint/destructlint/internal/flow"

// A Detail says how much a caller wants to know about sites. Statuses do not depend on it.
type Detail int

// The details, from the least to the most.
const (
	// Brief is for a caller that shows only violations. It is like Enforced, and most sites
	// that are advice or have an entry get no account.
	Brief Detail = iota - 2

	// Enforced gives most sites that are off no pin and no account.
	Enforced

	// Full gives each site its pin and its account.
	Full

	// WithInfluences adds site.Account.Influences.
	WithInfluences
)

func (p *Package) detailOf(d *flow.Decl) Detail {
	if p.Detail == nil {
		return Full
	}
	return p.Detail(p.place.ImportPath, Part(d.File.Test))
}
