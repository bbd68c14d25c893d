package stores

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/words"
)

// A textUse is a statement at the place where it leaves a body. That is the
// call that gets it as a string:
//
//	db.Exec("DELETE FROM notes WHERE owner = ?", owner)
//
// or else its literal, if it is returned, stored or passed within a struct:
//
//	var migrations = []Migration{{Up: "DROP TABLE notes"}}
type textUse struct {
	statement
	call *ast.CallExpr // nil if the place is the literal
	arg  ast.Expr
}

func (f *Finder) textEffects(b *flow.Body) []effect.Effect {
	type key struct {
		node ast.Expr
		rule rules.ID
	}
	var order []key
	groups := make(map[key][]textUse)
	for _, use := range f.textUses(b.Decl) {
		k := key{use.verb.Expr, use.Rule}
		if use.call != nil {
			k.node = use.call
		} else if f.isRunByUser(b.Decl, use.verb.Literal, make(map[*flow.Decl]bool)) {
			continue
		}
		if groups[k] == nil {
			order = append(order, k)
		}
		groups[k] = append(groups[k], use)
	}
	var effects []effect.Effect
	for _, k := range order {
		effects = append(effects, textEffect(b, k.node, groups[k]))
	}
	return effects
}

// textEffect makes one effect of the statements that share a place and a rule.
func textEffect(b *flow.Body, node ast.Expr, uses []textUse) effect.Effect {
	first := uses[0]
	e := effect.Effect{Rule: first.Rule, Node: node, At: first.call, Partial: true, Subject: new(effect.Subject)}
	var subjects, conditions []string
	for _, use := range uses {
		e.Certain = e.Certain || use.Certain
		if !slices.Contains(subjects, use.Subject) {
			subjects, e.Subject.Names = append(subjects, use.Subject), append(e.Subject.Names, use.names...)
		}
		conditions = append(conditions, use.Subject+": "+use.Condition)
		for _, selector := range slices.Concat(use.names, use.selectors) {
			if !slices.Contains(e.Subject.Names, selector) && !slices.Contains(e.Subject.Selectors, selector) {
				e.Subject.Selectors = append(e.Subject.Selectors, selector)
			}
		}
	}
	e.Subject.Text = strings.Join(subjects, ", ")
	e.Subject.Condition = strings.Join(slices.Compact(slices.Sorted(slices.Values(conditions))), "; ")
	if first.call != nil {
		if e.Callee = b.Callee(first.call); e.Callee != nil {
			e.Via = []string{flow.ShortName(e.Callee)}
		}
		// The bound arguments follow the text.
		for _, arg := range first.call.Args[slices.Index(first.call.Args, first.arg)+1:] {
			if t := b.Info.TypeOf(arg); t != nil && !isContext(t) && !strings.Contains(flow.TypeName(t), "redis") {
				e.Subject.Selectors = append(e.Subject.Selectors, arg)
			}
		}
	}
	return e
}

func (f *Finder) textUses(d *flow.Decl) []textUse {
	uses, known := f.texts[d]
	b := d.Body()
	if known || b == nil || !f.mayHoldText(b) {
		return uses
	}
	query := words.TextQuery{Wanted: triggers, Supplies: f.Supplies, Rewrites: func(call *ast.CallExpr) bool { return rewrites(b, call) }}
	type place struct {
		call *ast.CallExpr
		arg  ast.Expr
	}
	var places []place
	texts := make(map[place][]words.Text)
	for _, use := range words.Texts(b, query) {
		at := place{use.Call, use.Arg}
		if texts[at] == nil {
			places = append(places, at)
		}
		texts[at] = append(texts[at], use.Texts...)
	}
	var stored []textUse
	for _, at := range places {
		role := roleOf(b, at.call, at.arg)
		if role == ignores {
			continue
		}
		for _, s := range f.widest(d.Package, texts[at]) {
			switch {
			case role == runs, role == mayRun && s.Unmistakable:
				s.Certain = s.Certain && role == runs
				uses = append(uses, textUse{s, at.call, at.arg})
			case role == holds && s.Unmistakable && s.verb.From == nil && s.verb.Expr != nil:
				s.Certain = false
				stored = append(stored, textUse{statement: s})
			}
		}
	}
	stored = slices.DeleteFunc(stored, func(s textUse) bool {
		return slices.ContainsFunc(uses, func(run textUse) bool { return run.verb.Expr == s.verb.Expr })
	})
	f.texts[d] = append(uses, stored...)
	return f.texts[d]
}

// mayHoldText spares most bodies the cost of rebuilding their strings.
func (f *Finder) mayHoldText(b *flow.Body) bool {
	for n := range ast.Preorder(b.Syntax) {
		if id, ok := n.(*ast.Ident); ok && f.Supplies(flow.Origin(b.Info.Uses[id])) {
			return true
		}
	}
	return hasTrigger(b.Text)
}

// isRunByUser reports whether code of d's package that uses d runs the literal.
// The site is then there, where its arguments and its checks are.
func (f *Finder) isRunByUser(d *flow.Decl, literal string, seen map[*flow.Decl]bool) bool {
	seen[d] = true
	for _, obj := range d.Objects {
		if !f.Supplies(obj) {
			continue
		}
		for _, user := range d.Package.Mentioning(obj.Name()) {
			if seen[user] || user.File != d.File && (user.File.Test || user.File.Constrained) {
				continue
			}
			if slices.ContainsFunc(f.textUses(user), func(use textUse) bool {
				return use.call != nil && use.verb.From == obj && strings.Contains(literal, use.verb.Literal)
			}) || f.isRunByUser(user, literal, seen) {
				return true
			}
		}
	}
	return false
}
