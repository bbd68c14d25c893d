package hazard

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
)

// claimsRemoval reports whether the call shows someone a text such as "removed".
func (s *site) claimsRemoval(call *ast.CallExpr) bool {
	const (
		done   = "removed deleted purged pruned wiped erased cleaned cleared uninstalled discarded dropped"
		hedged = "not no never nothing be being would will should could cannot failed fail unable if was were already may might attempted tried"
	)
	callee := s.b.Callee(call)
	if callee == nil || sim.Asserts(callee) || sim.HasPrefix(callee, "error", "fatal", "new", "wrap", "panic", "skip", "join", "append") {
		return false
	}
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		text := strings.NewReplacer("was removed", "removed", "was deleted", "deleted").Replace(s.prose(arg))
		return says(text, done) && !says(text, hedged)
	})
}

// prose returns the constant parts of a string.
func (fn *function) prose(e ast.Expr) string {
	text, isConstant := fn.b.String(e)
	if sum, ok := e.(*ast.BinaryExpr); ok && !isConstant {
		return fn.prose(sum.X) + " " + fn.prose(sum.Y)
	}
	return text
}

// claimOf returns the expression at which the message comes to speak of this
// site: the message itself, or the count or list that it shows. It is nil if the
// message speaks of something else.
func (s *site) claimOf(message, outcome *ast.CallExpr) ast.Expr {
	shown := func(v *types.Var) bool {
		return v != nil && slices.ContainsFunc(message.Args, func(arg ast.Expr) bool { return s.uses(arg, v) })
	}
	block := s.blockOf(outcome)
	for n := range ast.Preorder(block) {
		switch n := n.(type) {
		case *ast.IncDecStmt:
			if n.Pos() > outcome.End() && shown(s.variable(lastName(n.X))) {
				return n.X
			}
		case *ast.AssignStmt:
			if call, ok := n.Rhs[0].(*ast.CallExpr); ok && n.Pos() > outcome.End() && flow.Name(s.b.Callee(call)) == "append" && shown(s.variable(lastName(n.Lhs[0]))) {
				return call
			}
		}
	}
	if s.answersAnother(message, outcome) {
		return nil
	}
	sources, _ := sim.Sources(s.b, s.subjects()...)
	for v := range sources {
		if _, isStruct := v.Type().Underlying().(*types.Pointer); !isStruct && shown(v) && (flow.Contains(block, message) || s.namesTarget(message) || s.counts(message, v)) {
			return message
		}
	}
	if s.blockOf(message) == block && s.nextCall(outcome) == message {
		return message
	}
	return nil
}

// counts reports whether the message shows len(v).
func (s *site) counts(message *ast.CallExpr, v *types.Var) bool {
	return slices.ContainsFunc(callsIn(message), func(call *ast.CallExpr) bool {
		return flow.Name(s.b.Callee(call)) == "len" && s.uses(call, v)
	})
}

func (s *site) namesTarget(message *ast.CallExpr) bool {
	return slices.ContainsFunc(message.Args, func(arg ast.Expr) bool {
		return slices.ContainsFunc(s.subjects(), func(target ast.Expr) bool { return s.samePath(arg, target) })
	})
}

// answersAnother reports whether the message can be about another removal, whose
// outcome is read, while this one only tidies up beside it.
func (s *site) answersAnother(message, outcome *ast.CallExpr) bool {
	return slices.ContainsFunc(s.calls, func(call *ast.CallExpr) bool {
		if call == outcome || call.End() > message.Pos() || !sim.Fallible(s.b, call) || !s.b.MayPrecede(call, message, nil) {
			return false
		}
		e, destroys := s.effectAt(call)
		_, dropped := s.errorVariable(call)
		return !dropped && (destroys && !writes(e) || s.callsOwn(call) || s.spells(lastName(call.Fun), "remove delete purge drop uninstall")) && !s.namesTarget(message)
	})
}

// nextCall returns the call of the statement that follows the outcome's.
func (s *site) nextCall(outcome *ast.CallExpr) *ast.CallExpr {
	for _, stmt := range flow.Statements(s.blockOf(outcome)) {
		if calls := callsIn(stmt); stmt.Pos() > outcome.End() && len(calls) > 0 {
			return calls[0]
		}
	}
	return nil
}

func (fn *function) blockOf(n ast.Node) ast.Node {
	for parent := range fn.b.Ancestors(n) {
		if flow.Statements(parent) != nil {
			return parent
		}
	}
	return fn.b.Syntax
}

func (fn *function) uses(e ast.Expr, v *types.Var) bool {
	for n := range ast.Preorder(e) {
		if fn.variable(n) == v {
			return true
		}
	}
	return false
}
