package hazard

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
)

// failedBefore returns the calls of which one has failed whenever n is reached.
// ok is false if n can be reached without a failure.
func (fn *function) failedBefore(n ast.Expr) (calls []*ast.CallExpr, ok bool) {
	sightings := fn.plain()[n]
	for _, seen := range sightings {
		if seen.Failed == "" {
			return nil, false
		}
		symbol, _ := fn.session.Symbol(seen.Failed)
		if call, ok := symbol.Node.(*ast.CallExpr); ok && !slices.Contains(calls, call) {
			calls = append(calls, call)
		}
	}
	return calls, len(sightings) > 0
}

// givesUp reports whether the site runs only while its function is failing.
func (s *site) givesUp() bool {
	_, failed := s.failedBefore(s.At)
	for parent, child := range s.b.Ancestors(s.At) {
		switch parent.(type) {
		case *ast.FuncLit:
			return failed
		case *ast.FuncDecl:
			return false
		}
		list := flow.Statements(parent)
		if len(list) == 0 {
			continue
		}
		last := list[len(list)-1]
		if ret, ok := last.(*ast.ReturnStmt); ok {
			conditional := s.b.Parent(parent) != s.b.Syntax
			return s.returnsFailure(ret) && (failed || conditional && child != last) || failed && conditional && len(ret.Results) == 0
		}
		if s.b.Halts(last) {
			return failed
		}
		if _, isBranch := s.b.Parent(parent).(*ast.IfStmt); isBranch && failed && !s.continuesAfter(parent) {
			return true
		}
	}
	return false
}

// returnsFailure reports whether the statement hands a failure to the caller.
func (s *site) returnsFailure(ret *ast.ReturnStmt) bool {
	if len(ret.Results) == 0 {
		return false
	}
	last := ret.Results[len(ret.Results)-1]
	if t := s.b.Info.TypeOf(last); t != nil && flow.IsBool(t) {
		_, failed := s.failedBefore(s.At)
		return failed
	}
	sightings := s.plain()[last]
	return len(sightings) > 0 && !slices.ContainsFunc(sightings, func(seen sim.Sighting) bool { return seen.Value.Kind != sim.Failure })
}

// continuesAfter reports whether more work follows the if statement that holds
// the block, and not only a return.
func (s *site) continuesAfter(block ast.Node) bool {
	stmt := s.b.Parent(block)
	list := flow.Statements(s.b.Parent(stmt))
	i := slices.IndexFunc(list, func(other ast.Stmt) bool { return other == stmt })
	if i < 0 || i+1 == len(list) {
		return false
	}
	ret, ok := list[i+1].(*ast.ReturnStmt)
	return !ok || len(callsIn(ret)) > 0
}

// testsOnlyFailure reports whether the condition asks no more than whether a
// call failed, or failed because something is or is not there.
func (fn *function) testsOnlyFailure(cond ast.Expr) bool {
	switch e := cond.(type) {
	case *ast.BinaryExpr:
		return (e.Op == token.EQL || e.Op == token.NEQ) && flow.IsError(fn.b.Info.TypeOf(e.X))
	case *ast.CallExpr:
		switch flow.Name(fn.b.Callee(e)) {
		case "os.IsExist", "os.IsNotExist":
			return true
		case "errors.Is":
			kind, ok := e.Args[len(e.Args)-1].(*ast.SelectorExpr)
			return ok && slices.Contains([]string{"ErrExist", "ErrNotExist", "ENOTEMPTY", "EEXIST", "ErrUnproven", "ErrRefused", "ErrConflict"}, kind.Sel.Name)
		}
	}
	return false
}
