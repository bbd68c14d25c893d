package provenance

import (
	"go/ast"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/shape"
)

// IsText reports whether o is text, an open file, or a collection of those.
func (o Operand) IsText() bool {
	t := o.Type()
	return isText(t) || t != nil && isText(elementOf(t, shape.Element))
}

// Parameters returns the parameters that o is, and whether it is nothing else, apart
// from the zero value.
func (o Operand) Parameters() (slots []shape.Slot, only bool) {
	if !o.isKnown() {
		return nil, false
	}
	only = true
	if o.IsText() {
		s := o.f.shape(o.elements(), o.at, likely).NonEmpty()
		for _, p := range s {
			hole, _ := p.Hole()
			only = only && hole.Kind == shape.Param && p.Edits.IsZero() && p.Choice.IsZero()
		}
		return slices.DeleteFunc(slices.Clone(s.Slots()), func(slot shape.Slot) bool {
			return !isText(o.f.TypeOf(slot)) && !flow.IsInteger(o.f.TypeOf(slot))
		}), only
	}
	w := o.f.walk(o.elements(), o.at, likely)
	only = w.choiceOfElement(o.at, 0).IsZero()
	for _, d := range w.defs {
		_, isParam := d.value.(*ir.Parameter)
		only = only && (isParam && d.writer == nil || d.value == nil || isZero(d.value))
	}
	return slices.DeleteFunc(slices.Clone(o.f.meaning(o.ref, o.at, 0).Reads), func(slot shape.Slot) bool {
		t := o.f.TypeOf(slot)
		return t == nil || flow.IsBool(t) || !only && !isPlainData(t)
	}), only
}

// Pieces returns the parameters that stand in the text of o, and those of them that start
// it. It leaves out those by which something is only looked up.
func (o Operand) Pieces() (all, first []shape.Slot) {
	if !o.IsText() {
		if slots, only := o.Parameters(); only {
			return slots, slots
		}
		return nil, nil
	}
	for _, p := range o.f.shape(o.elements(), o.at, likely) {
		for i, part := range p.Parts {
			if part.Kind != shape.Param {
				continue
			}
			if all = shape.UnionSlots(all, part.Reads); i == 0 {
				first = shape.UnionSlots(first, part.Reads)
			}
		}
	}
	return all, first
}

// Choice identifies the tests that e stands under and the call does not, as when a
// command's directory is set only sometimes.
func (f *Function) Choice(e ast.Expr, call *ast.CallExpr) shape.Meaning {
	if call == nil || flow.Contains(call, e) {
		return shape.Meaning{}
	}
	return f.choice(f.pointOf(e, nil), []point{f.pointOf(call, call)}, helperDepth)
}

// IsZero reports whether o is always the zero value.
func (o Operand) IsZero() bool {
	if !o.isKnown() {
		return false
	}
	w := o.f.walk(o.ref, o.at, likely)
	return len(w.members) == 0 && !slices.ContainsFunc(w.defs, func(d def) bool {
		return d.value != nil && (!isZero(d.value) || o.f.varies(d.value))
	})
}

// Member identifies which field or element of an argument o is.
func (o Operand) Member() shape.Meaning {
	if !o.isKnown() {
		return shape.Meaning{}
	}
	return describe(o.value.Type(), o.access).steps()
}

// IsTrue reports whether o is the constant true.
func (o Operand) IsTrue() bool {
	value, _ := constantBool(o.value)
	return value
}
