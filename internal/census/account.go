package census

import (
	"slices"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/decision"
	"github.com/destructlint/destructlint/internal/digest"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/rank"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

// account explains a site with the status. d may be nil.
func (p *Package) account(status site.Status, d *decision.Decision) site.Account {
	if d == nil {
		return site.Account{}
	}
	in := d.Function.Body().Decl
	detail := p.detailOf(in)
	if detail == Brief && status == site.Advice {
		return site.Account{}
	}
	a := rank.Account(d, status == site.Off && (in.File.Test || detail < Full))
	if detail == WithInfluences && a.Risk == site.High && status != site.Off && d.Rule.Family() != rules.Hazard && !in.File.Test {
		a.Influences = p.influences(d)
	}
	return a
}

// influences returns the code that can change what d destroys, or when.
func (c *Census) influences(d *decision.Decision) []site.Influence {
	var all []site.Influence
	for _, i := range d.Function.Influences(slices.Concat(d.Names, d.Switches), d.Guards()) {
		all = append(all, site.Influence{
			Step: site.Step(i.Step), Func: c.packages[i.Decl.Package].nameOf(i.Decl), Digest: i.Digest.Hex(digest.Pin2 / 2), Distance: i.Distance,
		})
	}
	return all
}

// isApproved reports whether some of the sites of d need an entry, and each of those
// is sure to get one. Then a check shows none of them.
func (p *Package) isApproved(d *flow.Decl, sites []site.Site) bool {
	name := d.Objects[0].Name()
	hasNamesakes := name == "init" || name == "_" || d.File.Constrained // which share its entries
	if hasNamesakes || covers(p.policy().Guard.Never, p.place.ImportPath) {
		return false
	}
	var open []allowlist.Site
	for _, s := range sites {
		if s.Status == site.Violation {
			open = append(open, s.Key())
		}
	}
	return len(open) > 0 && !slices.Contains(allowlist.Match(p.entriesOf(d), open), -1)
}
