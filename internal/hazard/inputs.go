package hazard

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
)

// inputs returns every node that the values of the expressions come from. It
// does not look behind errors: they say that a call failed, not what it found.
func (fn *function) inputs(exprs ...ast.Expr) map[ast.Node]bool {
	nodes := make(map[ast.Node]bool)
	for pending := slices.Clone(exprs); len(pending) > 0; pending = pending[1:] {
		ast.Inspect(pending[0], func(n ast.Node) bool {
			if n == nil || nodes[n] {
				return false
			}
			nodes[n] = true
			if v := fn.variable(n); v != nil && !v.IsField() && !flow.IsError(v.Type()) {
				pending = append(pending, fn.feeders(v, n)...)
			}
			return true
		})
	}
	return nodes
}

// feeders returns the expressions that decide what v holds at the use.
func (fn *function) feeders(v *types.Var, use ast.Node) (exprs []ast.Expr) {
	for _, def := range fn.b.Reaching(v, use) {
		if def.Value != nil {
			exprs = append(exprs, def.Value)
		}
		if _, isParameter := def.Node.(*ast.FuncDecl); !isParameter && (flow.IsBool(v.Type()) || def.Kind == flow.Updated) {
			exprs = append(exprs, fn.deciders(def.Node, use)...)
		}
	}
	if _, isBasic := v.Type().Underlying().(*types.Basic); isBasic {
		return exprs
	}
	for _, fill := range fn.fills()[v] {
		if fill.Pos() < use.Pos() {
			exprs = append(exprs, fill)
		}
	}
	return exprs
}

// deciders returns the conditions and loops that hold n but not use.
func (fn *function) deciders(n, use ast.Node) (exprs []ast.Expr) {
	for parent := range fn.b.Ancestors(n) {
		if flow.Contains(parent, use) {
			return append(exprs, fn.enclosing(n, parent)...)
		}
		if loop, ok := parent.(*ast.RangeStmt); ok {
			exprs = append(exprs, loop.X)
		}
	}
	return exprs
}

// fills returns, for each variable, what is put into its parts or decoded into it.
func (fn *function) fills() map[*types.Var][]ast.Expr {
	if fn.filled != nil {
		return fn.filled
	}
	fn.filled = make(map[*types.Var][]ast.Expr)
	for n := range ast.Preorder(fn.b.Syntax) {
		switch n := n.(type) {
		case *ast.CallExpr:
			for _, v := range append(sim.Destinations(fn.b, n), fn.outputBuffers(n)...) {
				fn.filled[v] = append(fn.filled[v], n)
			}
		case *ast.AssignStmt:
			switch part := n.Lhs[0].(type) {
			case *ast.IndexExpr:
				v := fn.variable(part.X)
				fn.filled[v] = append(fn.filled[v], part.Index, n.Rhs[0])
			case *ast.SelectorExpr:
				v := fn.variable(part.X)
				fn.filled[v] = append(fn.filled[v], n.Rhs[0])
			}
		}
	}
	return fn.filled
}

// outputBuffers returns the variables that receive the output of a command which
// the call runs.
func (fn *function) outputBuffers(call *ast.CallExpr) (buffers []*types.Var) {
	if call == nil || flow.Name(fn.b.Callee(call)) != "os/exec.(*Cmd).Run" {
		return nil
	}
	cmd := fn.variable(fn.b.Arguments(call)[0])
	for n := range ast.Preorder(fn.b.Syntax) {
		assign, ok := n.(*ast.AssignStmt)
		if !ok || cmd == nil || assign.Pos() > call.Pos() {
			continue
		}
		if sel, ok := assign.Lhs[0].(*ast.SelectorExpr); ok && sel.Sel.Name == "Stdout" && fn.variable(sel.X) == cmd {
			buffer := assign.Rhs[0]
			if address, ok := buffer.(*ast.UnaryExpr); ok {
				buffer = address.X
			}
			if v := fn.variable(buffer); v != nil {
				buffers = append(buffers, v)
			}
		}
	}
	return buffers
}

// variable returns the variable or field that the identifier n refers to, or nil.
func (fn *function) variable(n ast.Node) *types.Var {
	id, _ := n.(*ast.Ident)
	v, _ := fn.b.Info.Uses[id].(*types.Var)
	return v
}

// mentions reports whether some node has the property.
func mentions(nodes map[ast.Node]bool, property func(ast.Node) bool) bool {
	for n := range nodes {
		if property(n) {
			return true
		}
	}
	return false
}

// errorVariable returns the variable that gets the call's error. dropped says
// that nothing gets it.
func (fn *function) errorVariable(call *ast.CallExpr) (v *types.Var, dropped bool) {
	switch parent := fn.b.Parent(call).(type) {
	case *ast.ExprStmt:
		return nil, true
	case *ast.AssignStmt:
		id, _ := parent.Lhs[len(parent.Lhs)-1].(*ast.Ident)
		if id == nil || len(parent.Rhs) > 1 {
			return nil, false
		}
		v, _ = fn.b.Info.ObjectOf(id).(*types.Var)
		return v, id.Name == "_"
	}
	return nil, false
}

// callsBehind returns the calls whose answer a condition tests, by way of their
// errors too.
func (fn *function) callsBehind(cond ast.Expr) (calls []*ast.CallExpr) {
	roots := []ast.Expr{cond}
	for n := range ast.Preorder(cond) {
		if v := fn.variable(n); v != nil && flow.IsError(v.Type()) {
			roots = append(roots, fn.feeders(v, n)...)
		}
	}
	nodes := fn.inputs(roots...)
	return slices.DeleteFunc(append(calls, fn.calls...), func(call *ast.CallExpr) bool { return !nodes[call] })
}

// inputsOf is inputs for one expression, remembered.
func (fn *function) inputsOf(e ast.Expr) map[ast.Node]bool {
	if fn.sources[e] == nil {
		fn.sources[e] = fn.inputs(e)
	}
	return fn.sources[e]
}
