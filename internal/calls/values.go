package calls

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// assignments follows function values into variables, fields and parameters.
func (z *summarizer) assignments(n ast.Node) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		for i, lhs := range n.Lhs {
			if len(n.Lhs) == len(n.Rhs) || i == 0 {
				z.give(z.variable(lhs), n.Rhs[i])
			}
		}
	case *ast.ValueSpec:
		for i, value := range n.Values[:min(len(n.Values), len(n.Names))] {
			obj := z.variable(n.Names[i])
			if n == z.body.Syntax && i < len(z.body.Objects) {
				obj = z.body.Objects[i]
			}
			z.give(obj, value)
		}
	case *ast.RangeStmt:
		z.give(z.variable(n.Value), n.X)
	case *ast.CompositeLit:
		z.fields(n)
	case *ast.CallExpr:
		z.parameters(n)
	}
}

func (z *summarizer) variable(e ast.Expr) types.Object {
	if id := nameOf(e); id != nil && id.Name != "_" {
		return flow.Origin(z.body.Info.ObjectOf(id))
	}
	return nil
}

func (z *summarizer) fields(literal *ast.CompositeLit) {
	t := underlying(z.body.Info.TypeOf(literal))
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem().Underlying()
	}
	fields, ok := t.(*types.Struct)
	if !ok {
		return
	}
	for i, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			z.give(z.variable(pair.Key), pair.Value)
		} else if i < fields.NumFields() {
			z.give(fields.Field(i).Origin(), element)
		}
	}
}

// parameters lets a function value pass through a constructor into a field. A
// call of the parameter itself is no site, since other callers pass other things.
func (z *summarizer) parameters(call *ast.CallExpr) {
	callee, ok := z.body.Callee(call).(*types.Func)
	if !ok || callee.Pkg() != z.pkg.Types {
		return
	}
	for i, arg := range z.body.Arguments(call) {
		for _, a := range z.value(arg) {
			z.record(holder{callee, i}, a)
		}
	}
}

func (z *summarizer) give(obj types.Object, value ast.Expr) {
	if v, ok := obj.(*types.Var); ok {
		for _, a := range z.value(value) {
			if !a.Indirect || !a.Sink.IsClosed() { // or else every call of any handler would count
				z.record(holder{z.body.Declared(v), itself}, a.through(flow.ShortName(v)))
			}
		}
	}
}

// value returns what calling e, or an element of it, would destroy.
func (z *summarizer) value(e ast.Expr) summary {
	if !holdsFunc(z.body.Info.TypeOf(e)) {
		return nil
	}
	var parts []ast.Expr
	switch e := ast.Unparen(e).(type) {
	case *ast.FuncLit:
		return z.literals[e]
	case *ast.CompositeLit:
		parts = e.Elts
	case *ast.CallExpr: // a conversion, append, or a decorator
		parts = e.Args
	default:
		return z.named(e)
	}
	var all summary
	for _, part := range parts {
		if pair, ok := part.(*ast.KeyValueExpr); ok {
			part = pair.Value
		}
		for _, a := range z.value(part) {
			all, _ = all.with(a)
		}
	}
	return all
}

func (z *summarizer) named(e ast.Expr) summary {
	id := nameOf(e)
	if id == nil {
		return nil
	}
	found := slices.Clone(z.actions(z.body, id, nil))
	if v, ok := z.body.Info.Uses[id].(*types.Var); ok {
		if i := slices.Index(z.body.Params(), v); i >= 0 {
			found = append(found, z.summaryOf(z.body, holder{z.body.Objects[0], i})...)
		}
	}
	if sel, ok := qualified(z.body, id).(*ast.SelectorExpr); ok {
		if s := z.body.Info.Selections[sel]; s != nil && s.Kind() == types.MethodVal {
			for i := range found {
				found[i] = found[i].bound()
			}
		}
	}
	return found
}

// holdsFunc reports whether t is a function or a collection of functions.
func holdsFunc(t types.Type) bool {
	switch t := underlying(t).(type) {
	case *types.Signature:
		return true
	case *types.Tuple: // v, ok := m[k]
		return t.Len() == 2 && holdsFunc(t.At(0).Type())
	case interface{ Elem() types.Type }:
		_, ok := t.Elem().Underlying().(*types.Signature)
		return ok
	}
	return false
}
