package hazard

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
	"github.com/destructlint/destructlint/internal/provenance"
)

// cleanupOfExisting finds a clean-up that also answers the error "it already exists".
//
//	if err := store.Add(name); err != nil { store.Drop(name) }
func cleanupOfExisting(s *site) string {
	failed := s.core.Failed(s.At)
	if len(failed) == 0 || writes(s.Effect) || !s.decision().IsOnFiles() || !s.core.IsFirstParty(failed[0]) {
		return ""
	}
	for _, name := range s.operands(s.At) {
		if !s.core.FailsIfPresent(failed[0], name) || s.knownAbsent(name) || s.tellsErrorsApart(failed[0]) || s.isSpare() || s.isUniqueName(name) {
			continue
		}
		s.because(failed[0], "fails if it already exists")
		return fmt.Sprintf("%s also fails if %s already exists, and then this deletes what was there before.", flow.Quote(failed[0].Fun), flow.Quote(name.Expr()))
	}
	return ""
}

// knownAbsent reports whether every path to the site has found that nothing has the name.
func (s *site) knownAbsent(name provenance.Operand) bool {
	return slices.ContainsFunc(s.core.Looks(s.At), func(look provenance.Look) bool { return !look.Present && s.takes(look.Call, name) })
}

// tellsErrorsApart reports whether the site depends on more than that the call has failed.
func (s *site) tellsErrorsApart(call *ast.CallExpr) bool {
	return slices.ContainsFunc(s.guards(), func(guard ast.Expr) bool {
		test, isCall := guard.(*ast.CallExpr)
		return guard.Pos() > call.End() && (!s.testsOnlyFailure(guard) || isCall && s.core.HasModel(test, packs.IsError))
	})
}

func (s *site) isUniqueName(name provenance.Operand) bool {
	return slices.ContainsFunc(pathsOf(s.shaped(), name.Expr()), s.isUnique)
}

// wasClaimed reports whether the target is known to have been absent, or a command that
// refuses a directory with files in it has since made it.
//
//	git("worktree", "add", dir)
func (s *site) wasClaimed(target ast.Expr) bool {
	dir := s.core.Operand(target, s.At)
	return s.knownAbsent(dir) || slices.ContainsFunc(s.core.Succeeded(s.At), func(call *ast.CallExpr) bool {
		isGiven := mentions(s.inputs(call), func(n ast.Node) bool { return s.variable(n) != nil && s.variable(n) == s.variable(target) })
		said := s.constantsOf(call, claimingHelperBytes)
		adds := slices.Contains(said, "add") && (slices.Contains(said, "worktree") || slices.Contains(said, "workspace"))
		return isGiven && (adds || slices.Contains(said, "clone"))
	})
}

// claimingHelperBytes is the length up to which a helper is read for such a command.
const claimingHelperBytes = 6000
