package hazard

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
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

// fillOf returns the first later call that puts content at the target and can fail.
func (s *site) fillOf(target ast.Expr) *ast.CallExpr {
	within := func(arg ast.Expr) bool {
		return flow.IsString(s.b.Info.TypeOf(arg)) && s.relate(arg, target, sim.Within)
	}
	own := s.outcomeOf(s.At)
	for _, call := range s.calls {
		if call.Pos() < own.End() || !s.follows(call) {
			continue
		}
		if e, ok := s.effectAt(call); ok {
			if to := destination(e); to != nil && within(to) {
				return call
			}
			continue
		}
		if sim.Fallible(s.b, s.outcomeOf(call)) && slices.ContainsFunc(call.Args, within) && s.mayFill(call) {
			return call
		}
	}
	return nil
}

// follows reports whether the call can come after the site has succeeded.
func (s *site) follows(call *ast.CallExpr) bool {
	if _, failed := s.failedBefore(call); failed || s.deferred(call) {
		return false
	}
	for parent := range s.b.Ancestors(s.At) {
		if _, ok := parent.(*ast.FuncLit); ok && !flow.Contains(parent, call) {
			return false
		}
		if list := flow.Statements(parent); len(list) > 0 && !flow.Contains(parent, call) {
			if _, leaves := list[len(list)-1].(*ast.BranchStmt); leaves {
				return false
			}
		}
	}
	return s.b.MayPrecede(s.At, call, nil)
}

// mayFill reports whether the callee is not known to leave a directory empty.
func (s *site) mayFill(call *ast.CallExpr) bool {
	callee := s.b.Callee(call)
	if callee == nil {
		return true
	}
	if callee.Pkg() != nil {
		switch flow.ImportPath(callee.Pkg()) {
		case "fmt", "errors", "path/filepath", "log", "io/fs":
			return false
		case "os":
			return sim.HasPrefix(callee, "copyfs", "create", "writefile", "link", "symlink")
		}
	}
	const other = "mkdir mkdirs stat lstat exists remove delete rm prune unregister forget drop purge clean cleanup clear release unlock " +
		"chmod chown sync fsync log notify emit record report audit error errorf wrap wrapf check verify read list mark stage unstage"
	if name := words(callee.Name()); len(name) > 0 && says(name[0], "ensure make create") && says(callee.Name(), "dir directory") {
		return false
	}
	if flow.Name(callee) == "os/exec.Command" || flow.Name(callee) == "os/exec.CommandContext" || says(callee.Name(), "git run") {
		return !slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { word, _ := s.b.String(arg); return says(word, other) })
	}
	return !says(callee.Name(), other)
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
