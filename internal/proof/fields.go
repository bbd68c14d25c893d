package proof

import (
	"go/token"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"
	"honnef.co/go/tools/go/types/typeutil"

	"github.com/destructlint/destructlint/internal/flow"
)

// held is what a field or package variable only ever holds, without and with
// the package's tests. A claim that is being worked out is unowned.
type held struct{ Plain, WithTests *claim }

// field covers every value that the package puts into an unexported field.
func (t *tracer) field(owner types.Type, index int) claim {
	fields := structOf(owner)
	if fields == nil {
		return doubt("is a field of an unknown type")
	}
	field := fields.Field(index).Origin()
	// Convertible structs share their fields, whichever type a store goes through.
	isField := func(other types.Type, i int) bool {
		s := structOf(other)
		return s != nil && i == index && i < s.NumFields() && (s.Field(i).Origin() == field || types.IdenticalIgnoreTags(s, fields))
	}
	names := append(t.typesHolding(func(s *types.Struct) bool { return isField(s, index) }), field.Name())
	return t.everyStore(field, names, func(instr ir.Instruction) (values []ir.Value, escapes bool) {
		if address, ok := instr.(*ir.FieldAddr); ok && isField(address.X.Type(), address.Field) {
			return storesTo(address)
		}
		if literal, ok := instr.(*ir.CompositeValue); ok && index < len(literal.Values) && isField(literal.Type(), index) {
			values = append(values, literal.Values[index])
		}
		for _, operand := range instr.Operands(nil) {
			values = append(values, constantFields(*operand, index, isField)...)
		}
		return values, false
	})
}

func constantFields(v ir.Value, index int, isField func(types.Type, int) bool) []ir.Value {
	aggregate, ok := v.(*ir.AggregateConst)
	if !ok {
		return nil
	}
	var values []ir.Value
	if index < len(aggregate.Values) && isField(aggregate.Type(), index) {
		values = append(values, aggregate.Values[index])
	}
	for _, part := range aggregate.Values {
		values = append(values, constantFields(part, index, isField)...)
	}
	return values
}

// global covers every value that the package puts into an unexported variable.
func (t *tracer) global(v *types.Var) claim {
	isVariable := func(address *ir.Value) bool {
		g, ok := (*address).(*ir.Global)
		return ok && g.Name() == v.Name() && g.Object().Pkg().Path() == v.Pkg().Path()
	}
	return t.everyStore(v, []string{v.Name()}, func(instr ir.Instruction) (values []ir.Value, escapes bool) {
		if store, ok := instr.(*ir.Store); ok && isVariable(&store.Addr) {
			return []ir.Value{store.Val}, false
		}
		_, isLoad := instr.(*ir.Load)
		return nil, !isLoad && slices.ContainsFunc(instr.Operands(nil), isVariable)
	})
}

// A storeFinder returns what an instruction puts into one field or variable, and
// whether it lets the address get away.
type storeFinder func(ir.Instruction) (values []ir.Value, escapes bool)

// everyStore meets the stores of all declarations that mention one of the names.
func (t *tracer) everyStore(v *types.Var, names []string, find storeFinder) claim {
	origin := "comes from the variable " + v.Name()
	if v.IsField() {
		origin = "comes from the field " + v.Name()
	}
	if v.Exported() || v.Pkg() != t.body.Package.Types {
		return doubt(origin + ", which other packages can set")
	}
	w := t.body.World()
	slot := func(h *held) **claim {
		if t.body.File.Test {
			return &h.WithTests
		}
		return &h.Plain
	}
	set := func(c claim) claim {
		h := flow.Published[held](w, v)
		*slot(&h) = &c
		flow.Publish(w, v, h)
		return c
	}
	if h := flow.Published[held](w, v); *slot(&h) != nil {
		return **slot(&h)
	}
	unknown := set(doubt(origin + ", which may hold a path that this code did not create"))
	c, seen := claim{Level: ownedOrEmpty}, make(map[*flow.Decl]bool)
	for _, name := range names {
		for _, d := range t.body.Package.Mentioning(name) {
			if seen[d] || d.Kind == token.CONST || d.File.Test && !t.body.File.Test {
				continue
			}
			seen[d] = true
			if c = c.meet(storesIn(d.Body(), find)); c.Level == unowned || len(c.Needs) > 0 {
				return unknown
			}
		}
	}
	return set(c)
}

func storesIn(b *flow.Body, find storeFinder) claim {
	c := claim{Level: owned}
	if b.IR() == nil {
		return claim{}
	}
	for _, fn := range b.Functions() {
		for instr := range instructions(fn) {
			values, escapes := find(instr)
			if escapes {
				return claim{}
			}
			for _, v := range values {
				c = c.meet(newTracer(b).trace(v, point{instr: instr}))
			}
		}
	}
	return c
}

func storesTo(address ir.Value) (values []ir.Value, escapes bool) {
	for _, use := range *address.Referrers() {
		store, isStore := use.(*ir.Store)
		if _, isLoad := use.(*ir.Load); !isLoad && (!isStore || store.Val == address) {
			return nil, true
		}
		if isStore {
			values = append(values, store.Val)
		}
	}
	return values, false
}

// typesHolding returns the names of the package's types whose literals can set
// a field of the struct without naming it, as in []job{{dir}}.
func (t *tracer) typesHolding(is func(*types.Struct) bool) []string {
	var names []string
	scope := t.body.Package.Types.Scope()
	for _, name := range scope.Names() {
		if obj, ok := scope.Lookup(name).(*types.TypeName); ok && holds(obj.Type(), is, map[types.Type]bool{}) {
			names = append(names, name)
		}
	}
	return names
}

func holds(t types.Type, is func(*types.Struct) bool, seen map[types.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t := t.Underlying().(type) {
	case *types.Struct:
		return is(t)
	case *types.Map:
		return holds(t.Key(), is, seen) || holds(t.Elem(), is, seen)
	case interface{ Elem() types.Type }:
		return holds(t.Elem(), is, seen)
	}
	return false
}

func structOf(t types.Type) *types.Struct {
	core := typeutil.CoreType(t)
	if pointer, ok := core.(*types.Pointer); ok {
		core = typeutil.CoreType(pointer.Elem())
	}
	s, _ := core.(*types.Struct)
	return s
}
