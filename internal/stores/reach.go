package stores

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/argv"
	"github.com/destructlint/destructlint/internal/calls"
	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/sqltext"
)

// reach says how much a rule of any family destroys.
func reach(rule rules.ID) sqltext.Scope {
	switch {
	case strings.HasSuffix(string(rule), ".delete-one"):
		return sqltext.One
	case strings.HasSuffix(string(rule), ".delete-many"):
		return sqltext.Many
	}
	return sqltext.All
}

// manyOf returns the rule for many records, if rule is that for one.
func manyOf(rule rules.ID) (many rules.ID, isOne bool) {
	return rules.ID(rule.Family() + ".delete-many"), reach(rule) == sqltext.One
}

// walksListing reports whether e runs once for each element of a listing.
//
//	for _, object := range page.Contents { remove(object.Key) }
//	for cursor.Next() { cursor.Delete() }
//	bucket.ForEach(func(key, _ []byte) error { return bucket.Delete(key) })
func walksListing(b *flow.Body, e effect.Effect) bool {
	for loop := range b.Ancestors(e.At) {
		switch loop.(type) {
		case *ast.ForStmt, *ast.RangeStmt, *ast.FuncLit:
			s := listingSearch{b, loop, make(map[listingStep]bool)}
			if slices.ContainsFunc(slices.Concat(e.Subject.Names, e.Subject.Selectors), func(key ast.Expr) bool { return s.finds(key, false) }) {
				return true
			}
		}
	}
	return false
}

// A listingSearch follows a key back to a listing, by way of a variable that
// changes with each turn of the loop.
type listingSearch struct {
	*flow.Body
	loop ast.Node
	seen map[listingStep]bool
}

type listingStep struct {
	variable *types.Var
	varies   bool
}

func (s listingSearch) finds(e ast.Expr, varies bool) bool {
	for n := range ast.Preorder(e) {
		switch n := n.(type) {
		case *ast.CallExpr:
			if varies && s.isListing(n) {
				return true
			}
		case *ast.Ident:
			v := calls.LocalVariable(s.Body, n)
			if step := (listingStep{v, varies}); v != nil && !isContext(v.Type()) && !s.seen[step] {
				if s.seen[step] = true; s.findsInVariable(v, varies) {
					return true
				}
			}
		}
	}
	return false
}

func (s listingSearch) findsInVariable(v *types.Var, varies bool) bool {
	if varies && strings.HasSuffix(flow.TypeName(v.Type()), "List") { // c.List(ctx, pods)
		return true
	}
	loop, isFor := s.loop.(*ast.ForStmt)
	isIterator := isFor && argv.Mentions(packs.Identifier(flow.TypeName(v.Type())), "cursor iterator iter") && v.Pos() < loop.Body.Pos()
	return isIterator && advances(loop, v) || slices.ContainsFunc(s.Defs(v), func(def *flow.Def) bool {
		if def.Kind == flow.Parameter {
			call, isCallback := s.Parent(def.Node).(*ast.CallExpr)
			return def.Node == s.loop && isCallback && s.isListing(call)
		}
		_, isClosure := s.loop.(*ast.FuncLit)
		return def.Value != nil && s.finds(def.Value, varies || !isClosure && flow.Contains(s.loop, def.Node) && s.changes(def))
	})
}

// changes reports whether a definition within the loop gives a new element each turn.
func (s listingSearch) changes(def *flow.Def) bool {
	call, isCall := def.Value.(*ast.CallExpr)
	return def.Node == s.loop || s.Parent(def.Node) == s.loop || isCall && argv.Mentions(calleeName(s.Body, call), "next scan decode")
}

// advances reports whether the head of the loop uses v.
func advances(loop *ast.ForStmt, v *types.Var) bool {
	return loop.Cond != nil && calls.Uses(loop.Cond, v.Name()) || loop.Post != nil && calls.Uses(loop.Post, v.Name())
}

func (s listingSearch) isListing(call *ast.CallExpr) bool {
	return argv.Mentions(calleeName(s.Body, call), "list keys members scan query find select search next cursor iterator iter objects each walk")
}

func calleeName(b *flow.Body, call *ast.CallExpr) string {
	if callee := b.Callee(call); callee != nil {
		return callee.Name()
	}
	return ""
}

func isContext(t types.Type) bool { return flow.TypeName(t) == "context.Context" }
