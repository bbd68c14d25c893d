package calls

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// A holder is something that can be called or passed on: an object itself, or
// a parameter of a function.
type holder struct {
	obj   types.Object
	param int
}

const itself = -1

// known returns what h destroys, as far as b may know.
func (f *Finder) known(b *flow.Body, h holder) destroyer {
	if h.obj == nil {
		return nil
	}
	h.obj = b.Declared(h.obj)
	var all destroyer
	if h.param == itself && h.obj.Pkg() != f.pkg.Types {
		all = flow.Published[destroyer](f.pkg.World, h.obj)
	}
	more := f.learnt[h]
	if b.File.Test {
		more = slices.Concat(more, f.learntInTests[h])
	}
	for _, a := range more {
		all, _ = all.with(a)
	}
	return all
}

// Learn records the thin wrappers that b declares and the variables and fields
// that it gives a destructive function. It returns the objects that it learnt
// something new about: their declarations and their users are to be learnt again.
func (f *Finder) Learn(b *flow.Body) []types.Object {
	l := lesson{Finder: f, body: b, literals: make(map[*ast.FuncLit]destroyer)}
	for _, e := range f.Find(b) {
		l.wrap(e)
	}
	for n := range ast.Preorder(b.Syntax) {
		l.assignments(n)
	}
	return l.changed
}

// A lesson is one reading of a body.
type lesson struct {
	*Finder
	body     *flow.Body
	literals map[*ast.FuncLit]destroyer // those that are thin wrappers
	changed  []types.Object
}

func (l *lesson) record(h holder, a action) {
	store := l.learnt
	if l.body.File.Test {
		store = l.learntInTests
	}
	joined, changed := store[h].with(a)
	if !changed {
		return
	}
	store[h] = joined
	l.changed = append(l.changed, h.obj)
	decl := l.pkg.World.DeclOf(h.obj)
	if h.param == itself && h.obj.Pkg() == l.pkg.Types && (!l.body.File.Test || decl != nil && decl.File.Test) {
		flow.Publish(l.pkg.World, h.obj, joined)
	}
}

// assignments follows function values into variables, fields and parameters.
func (l *lesson) assignments(n ast.Node) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		for i, lhs := range n.Lhs {
			if len(n.Lhs) == len(n.Rhs) || i == 0 {
				l.give(l.variable(lhs), n.Rhs[i])
			}
		}
	case *ast.ValueSpec:
		for i, value := range n.Values[:min(len(n.Values), len(n.Names))] {
			obj := l.variable(n.Names[i])
			if n == l.body.Syntax && i < len(l.body.Objects) {
				obj = l.body.Objects[i]
			}
			l.give(obj, value)
		}
	case *ast.RangeStmt:
		l.give(l.variable(n.Value), n.X)
	case *ast.CompositeLit:
		l.fields(n)
	case *ast.CallExpr:
		l.parameters(n)
	}
}

func (l *lesson) variable(e ast.Expr) types.Object {
	if id := nameOf(e); id != nil && id.Name != "_" {
		return flow.Origin(l.body.Info.ObjectOf(id))
	}
	return nil
}

func (l *lesson) fields(literal *ast.CompositeLit) {
	t := underlying(l.body.Info.TypeOf(literal))
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem().Underlying()
	}
	fields, ok := t.(*types.Struct)
	if !ok {
		return
	}
	for i, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			l.give(l.variable(pair.Key), pair.Value)
		} else if i < fields.NumFields() {
			l.give(fields.Field(i).Origin(), element)
		}
	}
}

// parameters lets a function value pass through a constructor into a field. A
// call of the parameter itself is no site, since other callers pass other things.
func (l *lesson) parameters(call *ast.CallExpr) {
	callee, ok := l.body.Callee(call).(*types.Func)
	if !ok || callee.Pkg() != l.pkg.Types {
		return
	}
	for i, arg := range l.body.Arguments(call) {
		for _, a := range l.value(arg) {
			l.record(holder{callee, i}, a)
		}
	}
}

func (l *lesson) give(obj types.Object, value ast.Expr) {
	if v, ok := obj.(*types.Var); ok {
		for _, a := range l.value(value) {
			l.record(holder{l.body.Declared(v), itself}, a.through(flow.ShortName(v)))
		}
	}
}

// value returns what calling e, or an element of it, would destroy.
func (l *lesson) value(e ast.Expr) destroyer {
	if !holdsFunc(l.body.Info.TypeOf(e)) {
		return nil
	}
	var parts []ast.Expr
	switch e := ast.Unparen(e).(type) {
	case *ast.FuncLit:
		return l.literals[e]
	case *ast.CompositeLit:
		parts = e.Elts
	case *ast.CallExpr: // a conversion, append, or a decorator
		parts = e.Args
	default:
		return l.named(e)
	}
	var all destroyer
	for _, part := range parts {
		if pair, ok := part.(*ast.KeyValueExpr); ok {
			part = pair.Value
		}
		for _, a := range l.value(part) {
			all, _ = all.with(a)
		}
	}
	return all
}

func (l *lesson) named(e ast.Expr) destroyer {
	id := nameOf(e)
	if id == nil {
		return nil
	}
	found := slices.Clone(l.actions(l.body, id, nil))
	if v, ok := l.body.Info.Uses[id].(*types.Var); ok {
		if i := slices.Index(l.body.Params(), v); i >= 0 {
			found = append(found, l.known(l.body, holder{l.body.Objects[0], i})...)
		}
	}
	if sel, ok := qualified(l.body, id).(*ast.SelectorExpr); ok {
		if s := l.body.Info.Selections[sel]; s != nil && s.Kind() == types.MethodVal {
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
