package hazard

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// destroyFirst finds a directory that is deleted before its replacement is ready.
//
//	os.RemoveAll(live)
//	os.Rename(draft, live)
func destroyFirst(s *site) string {
	if len(s.trees()) == 0 || s.b.File.Test || s.deferred(s.At) {
		return ""
	}
	if _, failed := s.failedBefore(s.At); failed {
		return "" // a rollback, or a matter for forcedFallback
	}
	for _, target := range s.trees() {
		fill := s.fillOf(target)
		if fill != nil && !s.disposable(target) && !s.savedOrDropped(target) {
			return fmt.Sprintf("%s is deleted before %s has succeeded, so a failure leaves neither the old content nor the new. "+
				"Build the new content beside it, move the old aside, and delete that last.", flow.Quote(target), flow.Quote(fill.Fun))
		}
	}
	return ""
}

// savedOrDropped reports whether the old content was copied or moved away, or
// the function deletes or moves the new content too.
func (s *site) savedOrDropped(target ast.Expr) bool {
	same := func(e ast.Expr) bool { return s.samePath(e, target) }
	for _, e := range s.effects {
		if moves(e) && len(e.Targets) == 2 && same(e.Targets[0]) {
			return true
		}
		if e.At != nil && e.Recursive && s.deferred(e.At) && slices.ContainsFunc(e.Targets, same) {
			if _, onFailure := s.failedBefore(e.At); !onFailure {
				return true
			}
		}
	}
	return slices.ContainsFunc(s.calls, func(call *ast.CallExpr) bool {
		return call.End() < s.At.Pos() && slices.ContainsFunc(call.Args, same) &&
			(s.spells(lastName(call.Fun), "backup snapshot") || same(call.Args[0]) && s.spells(lastName(call.Fun), "rename move copy"))
	})
}
