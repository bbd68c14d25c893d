package hazard

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

const destroyFirstMessage = "%s is deleted before %s has succeeded, so a failure leaves neither the old content nor the new."

// destroyFirst finds a directory that is deleted before its replacement is ready.
//
//	os.RemoveAll(live)
//	os.Rename(draft, live)
func destroyFirst(s *site) string {
	if len(s.trees()) == 0 || s.b.File.Test || s.deferred(s.At) || s.isLargerJob() || s.isForced() {
		return ""
	}
	if _, failed := s.failedBefore(s.At); failed {
		return "" // a rollback, or a matter for forcedFallback
	}
	for _, target := range s.trees() {
		fill := s.fillOf(target)
		if fill != nil && !s.disposable(target) && !s.savedOrDropped(target) && !s.movesInStaged(fill) && !s.linksInPlace(fill) {
			s.then(fill, "can fail while the old content is gone")
			return fmt.Sprintf(destroyFirstMessage, flow.Quote(target), flow.Quote(fill.Fun))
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
			(s.spells(lastName(call.Fun), "backup snapshot") || same(call.Args[0]) && s.spells(lastName(call.Fun), "rename move copy") ||
				s.callsOwn(call) && s.takesSourceFirst(call, target))
	})
}

// takesSourceFirst reports whether the call has the form of a copy of the target, and
// is known to have succeeded.
func (s *site) takesSourceFirst(call *ast.CallExpr, target ast.Expr) bool {
	return len(call.Args) > 1 && s.samePath(call.Args[0], target) && flow.IsString(s.b.Info.TypeOf(call.Args[1])) && slices.Contains(s.core.Succeeded(s.At), call)
}

// movesInStaged reports whether the fill only renames a directory that this code has
// made and completed. The new content then outlasts a failure.
func (s *site) movesInStaged(fill *ast.CallExpr) bool {
	e, _ := s.effectAt(fill)
	return s.byStructure && moves(e) && len(e.Targets) == 2 && isSpare(s.core.Operand(e.Targets[0], fill).Shape())
}

// isForced reports whether the user has asked for the old content to go.
func (s *site) isForced() bool {
	return s.byStructure && slices.ContainsFunc(s.guards(), func(guard ast.Expr) bool { return says(s.spelling(lastName(guard)), "force") })
}

// linksInPlace reports whether the fill makes a link. What it replaces is then most
// often the link of an earlier run.
func (s *site) linksInPlace(fill *ast.CallExpr) bool {
	said := s.constantsOf(fill, 0)
	isLinker := func(name string) bool { return name == "Symlink" || name == "Link" }
	d := s.b.World().DeclOf(s.b.Callee(fill))
	return s.byStructure && (flow.Name(s.b.Callee(fill)) == "os.Symlink" || slices.Contains(said, "ln") || slices.Contains(said, "mklink") ||
		d != nil && d.Package == s.b.Package && !d.File.Constrained && slices.ContainsFunc(d.Text.Identifiers(), isLinker) && len(d.Text.Bytes()) < shortHelperBytes)
}
