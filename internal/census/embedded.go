package census

import (
	"go/types"
	"strings"

	"github.com/destructlint/destructlint/internal/embedded"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/pin/frozen"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/sqltext"
)

// readEmbedded reads the scripts and migrations that the variables of one part
// embed, and returns the variables that hold a site or could not be read.
func (p *Package) readEmbedded(part Part) []*flow.Decl {
	policy := p.place.Module.Policy
	if policy.Version < 2 {
		return nil
	}
	var holders []*flow.Decl
	for _, d := range embedded.Variables(p.source) {
		if Part(d.File.Test) != part || !p.history.isNew(d) {
			continue
		}
		statements, err := embedded.Find(d, customCommands(policy), func(s sqltext.Statement) rules.ID { return p.stores.RuleIn(p.source, s) })
		if err != nil {
			b := d.Body()
			b.Errors = append(b.Errors, types.Error{Fset: p.world.Fset, Pos: b.Syntax.Pos(), Msg: "cannot read what it embeds: " + err.Error()})
		}
		if err != nil || len(statements) > 0 {
			p.embedded[d], holders = statements, append(holders, d)
		}
	}
	return holders
}

// embeddedSites returns the sites in the files that the variable b embeds.
func (p *Package) embeddedSites(b *flow.Body, pinner *frozen.Pinner) []site.Site {
	var sites []site.Site
	for _, statement := range p.embedded[b.Decl] {
		s := p.site(b, pinner, statement.Effect)
		s.EmbeddedAt, s.Span, s.Source = s.Span, statement.Span, statement.Source
		s.Call = flow.Shorten(strings.ToValidUTF8(statement.Source, "?"))
		sites = append(sites, s)
	}
	return sites
}
