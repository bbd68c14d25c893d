package frozen

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
)

// isIncidental reports whether the term is about cancellation or a lock. Those
// say when the call runs, not whether it is safe.
func (p *Pinner) isIncidental(t term) bool {
	return len(t) > 0 && !slices.ContainsFunc(t, func(a atom) bool {
		return a.kind != ranging && !p.testsCancellationOrLock(a)
	}) && slices.ContainsFunc(t, p.testsCancellationOrLock)
}

func (p *Pinner) testsCancellationOrLock(a atom) bool {
	subject := a.x
	if comparison, ok := subject.(*ast.BinaryExpr); ok {
		subject = comparison.X
	}
	var calls []*ast.CallExpr
	switch subject := ast.Unparen(subject).(type) {
	case *ast.CallExpr:
		calls = append(calls, subject)
	case *ast.Ident:
		calls = p.assignedCalls(subject)
	}
	return len(calls) > 0 && !slices.ContainsFunc(calls, func(call *ast.CallExpr) bool { return !p.isCancellationOrLock(call) })
}

func (p *Pinner) isCancellationOrLock(call *ast.CallExpr) bool {
	callee := p.body.Callee(call)
	switch flow.Name(callee) {
	case "":
		return false
	case "context.(Context).Err", "context.(Context).Done", "context.Cause":
		return true
	case "errors.Is":
		sel, ok := call.Args[len(call.Args)-1].(*ast.SelectorExpr)
		return ok && strings.HasPrefix(flow.Name(p.body.Info.Uses[sel.Sel]), "context.")
	}
	name := strings.ToLower(callee.Name())
	for _, verb := range []string{"try", "acquire", "take"} {
		name = strings.TrimPrefix(name, verb)
	}
	name = strings.TrimSuffix(name, "context")
	_, isFunc := callee.(*types.Func)
	return isFunc && slices.Contains([]string{"lock", "rlock", "flock", "lockfile", "filelock"}, name)
}
