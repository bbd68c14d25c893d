package hazard

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
)

// falseReport finds a message that claims a removal whose outcome nobody read.
//
//	_ = os.RemoveAll(p)
//	log.Printf("removed %s", p)
func falseReport(s *site) string {
	outcome := s.outcomeOf(s.At)
	if writes(s.Effect) || s.deferred(outcome) || !sim.Fallible(s.b, outcome) {
		return ""
	}
	for _, message := range s.calls {
		if message.Pos() < outcome.End() || !s.claimsRemoval(message) || !s.b.MayPrecede(outcome, message, nil) {
			continue
		}
		claim := s.claimOf(message, outcome)
		if claim == nil || s.looksAgain(outcome, claim) || s.quotes(message, outcome) {
			continue
		}
		if slices.ContainsFunc(s.failing(outcome)[claim], func(seen sim.Sighting) bool { return seen.Late && !seen.Doubtful() }) {
			return fmt.Sprintf("%s reports a removal even if this fails, so data that the user believes gone is still there. Report it only when the error is nil.", flow.Quote(message.Fun))
		}
		if s.dropsVerdict(outcome) {
			return fmt.Sprintf("%s reports a removal, but the verdict is dropped, and the guard may have kept or moved the target. Report the verdict itself.", flow.Quote(message.Fun))
		}
	}
	return ""
}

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
		for {
			sum, ok := arg.(*ast.BinaryExpr)
			if text, isConstant := s.b.String(arg); isConstant {
				text = strings.NewReplacer("was removed", "removed", "was deleted", "deleted").Replace(text)
				return says(text, done) && !says(text, hedged)
			} else if !ok {
				return false
			} else if text, _ := s.b.String(sum.Y); says(text, done) {
				arg = sum.Y
			} else {
				arg = sum.X
			}
		}
	})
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
		if _, isStruct := v.Type().Underlying().(*types.Pointer); !isStruct && shown(v) && (flow.Contains(block, message) || s.namesTarget(message)) {
			return message
		}
	}
	if s.blockOf(message) == block && s.nextCall(outcome) == message {
		return message
	}
	return nil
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
		return !dropped && (destroys && !writes(e) || s.spells(lastName(call.Fun), "remove delete purge drop uninstall")) && !s.namesTarget(message)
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

// looksAgain reports whether the file system is asked before the claim is made.
func (s *site) looksAgain(outcome *ast.CallExpr, claim ast.Expr) bool {
	return slices.ContainsFunc(s.calls, func(call *ast.CallExpr) bool {
		return call.Pos() > outcome.End() && call.End() < claim.Pos() && s.spells(lastName(call.Fun), "stat lstat exists")
	})
}

// quotes reports whether the message shows a result of the call, or the code
// tests its verdict.
func (s *site) quotes(message, outcome *ast.CallExpr) bool {
	assign, ok := s.b.Parent(outcome).(*ast.AssignStmt)
	if !ok {
		return false
	}
	for _, left := range assign.Lhs {
		id, _ := left.(*ast.Ident)
		if v, ok := s.b.Info.ObjectOf(id).(*types.Var); ok && id.Name != "_" && (s.uses(message, v) || s.Guarded && !flow.IsError(v.Type())) {
			return true
		}
	}
	return false
}

func (s *site) dropsVerdict(outcome *ast.CallExpr) bool {
	_, isReturned := s.b.Parent(outcome).(*ast.ReturnStmt)
	return s.Guarded && len(sim.Results(s.b, outcome)) > 1 && !isReturned
}
