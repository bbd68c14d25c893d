package flow

import "go/types"

// Declared returns obj as the rest of the package knows it. A body that is loaded
// on demand has copies of the fields of any struct type that its declaration
// spells out, as in "var table = []struct{ run func() }{...}".
func (b *Body) Declared(obj types.Object) types.Object {
	field, ok := obj.(*types.Var)
	if !ok || !field.IsField() || field.Pos() < b.Syntax.Pos() || field.Pos() >= b.Syntax.End() {
		return obj
	}
	for _, declared := range b.Objects {
		if original := twinIn(declared.Type(), field); original != nil {
			return original
		}
	}
	return obj
}

// twinIn looks through the unnamed types that make up t for a field like the given one.
func twinIn(t types.Type, field *types.Var) *types.Var {
	var parts []types.Type
	switch t := t.(type) {
	case *types.Struct:
		for f := range t.Fields() {
			if f.Name() == field.Name() && types.Identical(f.Type(), field.Type()) {
				return f
			}
			parts = append(parts, f.Type())
		}
	case *types.Signature:
		parts = []types.Type{t.Params(), t.Results()}
	case *types.Tuple:
		for v := range t.Variables() {
			parts = append(parts, v.Type())
		}
	case interface{ Elem() types.Type }:
		parts = []types.Type{t.Elem()}
	}
	for _, part := range parts {
		if twin := twinIn(part, field); twin != nil {
			return twin
		}
	}
	return nil
}
