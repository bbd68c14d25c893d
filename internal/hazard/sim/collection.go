package sim

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

func (f *frame) index(e *ast.IndexExpr, st *state) (out []tuple) {
	t := f.b.Info.TypeOf(e)
	if pair, ok := t.(*types.Tuple); ok {
		t = pair.At(0).Type()
	}
	_, isMap := underlying(f.b.Info.TypeOf(e.X)).(*types.Map)
	for _, pair := range f.values([]ast.Expr{e.X, e.Index}, st) {
		of, key := pair[0], pair[1]
		elements, _ := elementsOf(of)
		switch {
		case isMap && (of.Kind == Zero || key.Assumed && key.Kind == Text): // no table lists an assumed name
			out = append(out, tuple{zeroOf(t).from(of, key), truth(false).from(of, key)})
		case key.Kind == Number && key.Int >= 0 && key.Int < int64(len(elements)):
			out = append(out, tuple{elements[key.Int].from(key)})
		case of.Kind == Unknown && (!isMap || f.OriginOf(of.Text) == Input):
			out = append(out, tuple{f.element(of, t), f.at(e, 1).from(of)})
		default:
			v := f.unknown(symbolKey{owner: of.Text + key.Text, index: -2}, Symbol{})
			out = append(out, tuple{v.from(of, key), f.at(e, 1).from(of, key)})
		}
	}
	return out
}

func (f *frame) slice(e *ast.SliceExpr, st *state) (out []tuple) {
	none := false
	for _, bound := range []ast.Expr{e.Low, e.High} {
		if bound != nil {
			values := f.eval(bound, st)
			none = bound == e.High && len(values) == 1 && values[0].Kind == Number && values[0].Int == 0
		}
	}
	for _, of := range f.eval(e.X, st) {
		switch {
		case none:
			out = append(out, tuple{zeroOf(f.b.Info.TypeOf(e)).from(of)})
		case of.Kind == Zero || of.Kind == Unknown && !flow.IsString(f.b.Info.TypeOf(e)):
			out = append(out, tuple{of})
		default:
			out = append(out, tuple{f.at(e, 0).from(of)})
		}
	}
	return out
}

func (f *frame) composite(e *ast.CompositeLit, st *state) (out []tuple) {
	t := underlying(f.b.Info.TypeOf(e))
	if _, isStruct := t.(*types.Struct); !isStruct && len(e.Elts) == 0 {
		return each(Value{Kind: Zero})
	}
	if isStrings(t) && !slices.ContainsFunc(e.Elts, isKeyed) {
		for _, elements := range f.values(e.Elts, st) {
			out = append(out, tuple{f.listOf(elements)})
		}
		return out
	}
	whole := f.at(e, 0)
	for i, element := range e.Elts {
		if keyed, ok := element.(*ast.KeyValueExpr); ok {
			element = keyed.Value
		}
		values := f.eval(element, st)
		if field := fieldAt(f.b, e, i); field != nil && len(values) == 1 {
			st.cells.set(cell{whole.Text, field}, values[0])
		}
	}
	return each(whole)
}

func (f *frame) listOf(elements []Value) Value {
	if slices.ContainsFunc(elements, Value.opaque) {
		return f.fresh().from(elements...)
	}
	return list(texts(elements)).from(elements...)
}

func (f *frame) assertion(e *ast.TypeAssertExpr, st *state) (out []tuple) {
	for _, v := range f.eval(e.X, st) {
		if v.Kind == Failure && v.Assumed {
			out = append(out, tuple{{Kind: Zero, Assumed: true}, truth(false).from(v)})
		} else {
			out = append(out, tuple{v, f.at(e, 1).from(v)})
		}
	}
	return out
}

// fieldAt returns the field that element i of a struct literal sets, or nil.
func fieldAt(b *flow.Body, e *ast.CompositeLit, i int) *types.Var {
	t := underlying(b.Info.TypeOf(e))
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem().Underlying()
	}
	fields, ok := t.(*types.Struct)
	if !ok || i >= fields.NumFields() {
		return nil
	}
	keyed, ok := e.Elts[i].(*ast.KeyValueExpr)
	if !ok {
		return fields.Field(i).Origin()
	}
	id, _ := keyed.Key.(*ast.Ident)
	if field, ok := b.Info.Uses[id].(*types.Var); ok {
		return field.Origin()
	}
	return nil
}

func isKeyed(e ast.Expr) bool {
	_, ok := e.(*ast.KeyValueExpr)
	return ok
}

func isStrings(t types.Type) bool {
	s, ok := underlying(t).(*types.Slice)
	return ok && flow.IsString(s.Elem())
}

func underlying(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	return t.Underlying()
}

func texts(values []Value) []string {
	all := make([]string, len(values))
	for i, v := range values {
		all[i] = v.Text
	}
	return all
}
