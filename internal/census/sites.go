package census

import (
	"go/ast"
	"go/types"
	"path/filepath"
	"slices"

	"github.com/destructlint/destructlint/internal/decision"
	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/pin"
	"github.com/destructlint/destructlint/internal/pin/frozen"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

// Label returns how entries spell a package: by its directory within the
// module, or by its name if it is the module's root. An external test package
// ends in "_test".
func Label(moduleDir, dir, packageName string, external bool) string {
	relative, err := filepath.Rel(moduleDir, dir)
	if err != nil || relative == "." {
		return packageName
	}
	if external {
		relative += "_test"
	}
	return filepath.ToSlash(relative)
}

// Sites returns the sites of one declaration, once its part has been summarised.
// One that an earlier build has given comes without its pin and its account.
func (p *Package) Sites(d *flow.Decl) []site.Site {
	b := d.Body()
	pinner := frozen.New(b)
	var sites []site.Site
	var decisions []*decision.Decision
	for _, e := range p.effects(d) {
		// A wrapper's call that needs no entry anyway is listed, as a raw call of its rule would be.
		if !e.Guarded && (e.Inner == nil || !e.Inner.Idle || !e.Inner.Indirect && !p.policy().Enforces(string(e.Rule))) {
			s, decided := p.pinnedSite(b, pinner, e)
			sites, decisions = append(sites, s), append(decisions, decided)
		}
	}
	if p.detailOf(d) > Brief || !p.isApproved(d, sites) {
		for i := range sites {
			sites[i].Account = p.account(sites[i].Status, decisions[i])
		}
	}
	p.recordProofs(b)
	sites = withHazards(append(p.embeddedSites(b, pinner), sites...), p.hazardSites(b, pinner))
	slices.SortStableFunc(sites, site.Compare)
	return sites
}

// recordProofs notes what the proofs and places in b rest on, since a later build may take one away.
func (p *Package) recordProofs(b *flow.Body) {
	for _, e := range p.effects(b.Decl) {
		settled := false
		dependencies := p.world.Record(func() {
			settled = p.scope.IsEnforced(b, e.Rule) &&
				(p.scope.Settles(b, e) || len(p.policy().Disposables) > 0 && len(pin.Places(p.decisions.Of(b, e))) > 0)
		})
		if settled {
			p.history.addDependencies(b.Decl, dependencies)
		}
	}
}

func (p *Package) site(b *flow.Body, pinner *frozen.Pinner, e effect.Effect) site.Site {
	s, d := p.pinnedSite(b, pinner, e)
	s.Account = p.account(s.Status, d)
	return s
}

// pinnedSite returns a site without its account, and the decision to take that from.
// The decision is nil if the site needs neither pin nor account.
func (p *Package) pinnedSite(b *flow.Body, pinner *frozen.Pinner, e effect.Effect) (site.Site, *decision.Decision) {
	rule, _ := rules.Lookup(e.Rule)
	s := site.Site{
		Span: spanOf(b, e.Node), Rule: e.Rule,
		Module: p.place.Module.Dir, Package: p.place.ImportPath,
		Func: p.nameOf(b.Decl),
		Call: b.Quote(e.Node), Certain: e.Certain, Via: e.Via, Message: rule.Summary,
	}
	var why string
	if s.Status, why = p.scope.status(b, e); s.Status == site.Violation {
		s.Doubt = why
	} else {
		s.Proof = why
	}
	if fn, ok := e.Callee.(*types.Func); ok && fn.Signature().Recv() == nil {
		s.Callee, s.Signature = flow.Name(fn), flow.SignatureString(fn.Signature())
	}
	s.Owner, s.Decides = flow.ShortName(b.Objects[0]), e.Inner != nil
	if p.detailOf(b.Decl) < Full && s.Status == site.Off && p.entriesOf(b.Decl) == nil {
		return s, nil
	}
	d := p.decisions.Of(b, e)
	if p.policy().Version >= 2 && s.Status == site.Violation && (p.detailOf(b.Decl) > Brief || len(p.policy().Disposables) > 0) {
		s.Places = pin.Places(d)
	}
	if !p.history.addSite(s) {
		return s, nil
	}
	if p.policy().Version >= 2 {
		s.Pin, s.Pinned = pin.Of(d), pin.Target(d)
		s.Checks, s.Unheeded = pin.Checks(d)
	} else {
		s.Pin, s.Checks = pinner.Pin(e)
	}
	return s, d
}

// nameOf spells a declaration as entries do.
func (p *Package) nameOf(d *flow.Decl) string {
	return p.place.Label + "." + flow.LocalName(d.Objects[0])
}

// spanOf starts a link of a method chain at the method's name, so that each link
// has a place of its own.
func spanOf(b *flow.Body, n ast.Expr) site.Span {
	first := n.Pos()
	if call, ok := n.(*ast.CallExpr); ok {
		if sel, ok := call.Fun.(*ast.SelectorExpr); ok {
			if _, chained := sel.X.(*ast.CallExpr); chained {
				first = sel.Sel.Pos()
			}
		}
	}
	start, end := b.Position(first), b.Position(n.End())
	return site.Span{File: start.Filename, Line: start.Line, Column: start.Column, EndLine: end.Line, EndColumn: end.Column}
}

// Unjudged returns an identifier of d that may name something destructive but
// has no known type, or nil.
func (p *Package) Unjudged(d *flow.Decl) *ast.Ident {
	b := d.Body()
	for n := range ast.Preorder(b.Syntax) {
		id, ok := n.(*ast.Ident)
		if !ok || b.Info.ObjectOf(id) != nil || !p.table.HasName(id.Name) {
			continue
		}
		if pair, ok := b.Parent(id).(*ast.KeyValueExpr); !ok || pair.Key != id {
			return id
		}
	}
	return nil
}
