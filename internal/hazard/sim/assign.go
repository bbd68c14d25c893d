package sim

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/destructlint/destructlint/internal/flow"
)

func (f *frame) assignment(s *ast.AssignStmt, st *state) []*state {
	switch s.Tok {
	case token.ASSIGN, token.DEFINE:
		return f.assign(s.Lhs, s.Rhs, st)
	case token.ADD_ASSIGN:
		return f.assign(s.Lhs, []ast.Expr{&ast.BinaryExpr{X: s.Lhs[0], Op: token.ADD, Y: s.Rhs[0]}}, st)
	}
	f.eval(s.Rhs[0], st)
	f.store(s.Lhs[0], f.fresh(), st)
	return []*state{st}
}

func (f *frame) assign(left, right []ast.Expr, st *state) (out []*state) {
	if literal, ok := right[0].(*ast.FuncLit); ok && len(left) == 1 && f.local(left[0]) != nil {
		name := f.intern(symbolKey{node: literal}, Symbol{Node: literal})
		f.store(left[0], Value{Kind: Closure, Text: name}, st)
		return []*state{st}
	}
	outcomes := f.values(right, st)
	for i, values := range outcomes {
		next := st
		if i < len(outcomes)-1 {
			next = st.clone()
		}
		for j, target := range left {
			if j < len(values) {
				f.store(target, next.absorb(values[j]), next)
			} else {
				f.store(target, f.fresh(), next)
			}
		}
		out = append(out, next)
	}
	return out
}

func (f *frame) declarations(s *ast.DeclStmt, st *state) []*state {
	states := []*state{st}
	decl, ok := s.Decl.(*ast.GenDecl)
	if !ok || decl.Tok != token.VAR {
		return states
	}
	for _, spec := range decl.Specs {
		var next []*state
		for _, st := range states {
			next = append(next, f.declare(spec.(*ast.ValueSpec), st)...)
		}
		states = next
	}
	return states
}

func (f *frame) declare(spec *ast.ValueSpec, st *state) []*state {
	var names []ast.Expr
	for _, name := range spec.Names {
		names = append(names, name)
		if v := f.local(name); v != nil {
			st.cells.set(cell{v: v}, f.initial(v))
		}
	}
	if len(spec.Values) == 0 {
		return []*state{st}
	}
	return f.assign(names, spec.Values, st)
}

// Unassigned ends the Blank of a variable that was declared without a value.
const Unassigned = " is not assigned on every path"

// initial returns the value of a variable that is declared without one.
func (f *frame) initial(v *types.Var) Value {
	switch v.Type().Underlying().(type) {
	case *types.Struct, *types.Array:
		return f.unknown(symbolKey{owner: f.calls, object: v}, Symbol{Label: v.Name()})
	}
	if flow.IsString(v.Type()) && v.Name() != "" && f.focus[f.firstUse(v)] {
		return blank(v.Name() + Unassigned)
	}
	return zeroOf(v.Type())
}

// firstUse returns a use of v that is in focus, if there is one.
func (f *frame) firstUse(v *types.Var) ast.Node {
	for n := range f.focus {
		if id, ok := n.(*ast.Ident); ok && f.b.Info.Uses[id] == v {
			return id
		}
	}
	return nil
}

func (f *frame) variable(e ast.Expr) *types.Var {
	id, _ := ast.Unparen(e).(*ast.Ident)
	v, _ := f.b.Info.ObjectOf(id).(*types.Var)
	return v
}

func (f *frame) local(e ast.Expr) *types.Var {
	if v := f.variable(e); v != nil && !flow.IsGlobal(v) {
		return v
	}
	return nil
}

func (f *frame) store(target ast.Expr, v Value, st *state) {
	switch t := ast.Unparen(target).(type) {
	case *ast.Ident:
		if variable := f.variable(t); variable != nil {
			st.cells.set(cell{v: variable}, v)
		}
	case *ast.StarExpr:
		f.store(t.X, v, st)
	case *ast.IndexExpr:
		f.store(t.X, f.fresh(), st)
	case *ast.SelectorExpr:
		field, ok := f.b.Info.Uses[t.Sel].(*types.Var)
		if !ok {
			return
		}
		if !field.IsField() {
			st.cells.set(cell{v: field}, v)
			return
		}
		for _, owner := range f.eval(t.X, st) {
			if owner.Kind == Unknown {
				st.cells.set(cell{owner.Text, field.Origin()}, v)
			}
		}
	}
}

// forget makes unknown the variables that n assigns and whose value is stale.
func (f *frame) forget(n ast.Node, st *state, stale func(Value) bool) {
	drop := func(e ast.Expr) {
		if index, ok := e.(*ast.IndexExpr); ok {
			e = index.X
		}
		c := cell{v: f.variable(e)}
		if v, ok := st.cells.lookup(c); ok && stale(v) {
			st.cells.set(c, f.fresh())
		}
	}
	for n := range ast.Preorder(n) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				drop(target)
			}
		case *ast.IncDecStmt:
			drop(n.X)
		}
	}
}
