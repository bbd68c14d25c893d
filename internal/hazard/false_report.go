package hazard

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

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
		if claim == nil || s.looksAgain(outcome, claim) || s.quotes(message, outcome) || s.followsOtherRemoval(message, outcome) || s.countsFailures(message, outcome) {
			continue
		}
		s.after = nil
		s.then(message, "reports the removal")
		if slices.ContainsFunc(s.failing(outcome)[claim], func(seen sim.Sighting) bool { return seen.Late && !seen.Doubtful() }) {
			return fmt.Sprintf("%s reports a removal even if this fails, so data that the user believes gone is still there.", flow.Quote(message.Fun))
		}
		if s.dropsVerdict(outcome) {
			return fmt.Sprintf("%s reports a removal, but the verdict is dropped, and the guard may have kept or moved the target.", flow.Quote(message.Fun))
		}
	}
	return ""
}

// followsOtherRemoval reports whether the message is shown only when a later removal
// has succeeded.
func (s *site) followsOtherRemoval(message, outcome *ast.CallExpr) bool {
	return slices.ContainsFunc(s.core.Succeeded(message), func(call *ast.CallExpr) bool {
		e, destroys := s.effectAt(call)
		return destroys && !writes(e) && call.Pos() > outcome.End()
	})
}

// countsFailures reports whether the message shows a variable that a failure of the
// removal updates.
//
//	if err := os.Remove(p); err != nil { failed = append(failed, p) }
func (s *site) countsFailures(message, outcome *ast.CallExpr) bool {
	return slices.ContainsFunc(s.calls, func(call *ast.CallExpr) bool {
		return flow.Name(s.b.Callee(call)) == "append" && len(call.Args) > 0 && s.variable(call.Args[0]) != nil && s.uses(message, s.variable(call.Args[0])) &&
			slices.Contains(s.core.Failed(call), outcome)
	})
}

// looksAgain reports whether the file system is asked before the claim is made.
func (s *site) looksAgain(outcome *ast.CallExpr, claim ast.Expr) bool {
	return slices.ContainsFunc(s.calls, func(call *ast.CallExpr) bool {
		return call.Pos() > outcome.End() && call.End() < claim.Pos() && (s.spells(lastName(call.Fun), "stat lstat exists") || s.callsOwn(call) && flow.IsBool(s.b.Info.TypeOf(call)))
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
