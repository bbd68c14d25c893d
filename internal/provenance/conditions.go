package provenance

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/shape"
)

// A Condition is a test of what a caller supplies.
type Condition struct {
	Slot shape.Slot

	// Values are the constants that the slot is compared with. Without any, it is
	// compared with its zero value, so a bool must be true unless Equal is set.
	Values []string `json:",omitempty"`
	Equal  bool     `json:",omitempty"`
}

// AnyValue is no constant, so every value is unequal to it.
const AnyValue = "?"

// Compare orders conditions.
func (c Condition) Compare(other Condition) int {
	return cmp.Or(c.Slot.Compare(other.Slot), slices.Compare(c.Values, other.Values), compareBool(c.Equal, other.Equal))
}

// Conditions returns what a caller can supply so that the test does not pass the place
// by. If exact, there is one, and the test always passes the place by without it.
func (t *Test) Conditions() (conditions []Condition, exact bool) {
	if t.Limit {
		return nil, false
	}
	exact = len(t.context) == 0
	for _, a := range t.atoms() {
		c, ok := t.f.conditionOf(a.negated())
		if ok {
			conditions = append(conditions, c)
		} else if !a.isAboutError() && !t.f.isAboutErrorKind(a) {
			conditions = append(conditions, t.f.optionsIn(t.f.atomMeaning(a, 0))...)
		}
		exact = exact && ok
	}
	return conditions, exact
}

// Condition returns what a caller must supply for the bool o to have the value. If
// there is no such thing, it returns the options that bear on o.
func (o Operand) Condition(value bool) (conditions []Condition, exact bool) {
	if !o.isKnown() {
		return nil, false
	}
	if c, ok := o.f.conditionOf(o.f.atomOf(o.value, value, o.at.instr)); ok {
		return []Condition{c}, true
	}
	return o.Options(), false
}

// Options returns the options of its function that o depends on.
func (o Operand) Options() []Condition {
	if !o.isKnown() {
		return nil
	}
	return o.f.optionsIn(o.f.meaning(o.ref, o.at, 0))
}

func (f *Function) conditionOf(a atom) (Condition, bool) {
	c := Condition{Equal: a.holds == (a.form == isOneOf)}
	for _, other := range a.others {
		value, ok := other.(*ir.Const)
		if !ok || f.varies(value) {
			return c, false
		}
		c.Values = append(c.Values, spell(value))
	}
	slices.Sort(c.Values)
	w := f.walk(ref{value: a.value}, point{instr: a.instr}, likely)
	if a.form != isTrue && a.form != isOneOf || len(w.defs) != 1 || len(w.edits) > 0 || w.defs[0].access.HasElement() {
		return c, false
	}
	p, ok := w.defs[0].value.(*ir.Parameter)
	if ok = ok && w.defs[0].writer == nil; ok {
		c.Slot = f.slotOf(p, w.defs[0].access)
	}
	return c, ok
}

func spell(c ir.Value) string {
	if c == nil || isZero(c) {
		return ""
	}
	return c.(*ir.Const).Value.ExactString()
}

// optionsIn returns a condition for each bool, and each list of functional options,
// that m reads.
func (f *Function) optionsIn(m shape.Meaning) []Condition {
	var conditions []Condition
	for _, slot := range m.Reads {
		if t := f.TypeOf(slot); flow.IsBool(t) || isFunc(t) && slot.Access == shape.Element {
			conditions = append(conditions, Condition{Slot: slot})
		}
	}
	return conditions
}

// TypeOf returns the type of a slot, or nil.
func (f *Function) TypeOf(slot shape.Slot) types.Type {
	return describe(f.body.Functions()[slot.Literal].Params[slot.Param].Type(), slot.Access).typ
}

// An Outcome says what a call makes of a Condition of its callee.
type Outcome int

// The outcomes.
const (
	Refuted   Outcome = iota // every value that it can supply fails the condition
	Forwarded                // it supplies one of its own function's parameters
	Supplied                 // it supplies a value that meets the condition, or may
)

// Meets judges the argument o by a condition. If it is Forwarded, the condition is
// returned in terms of o's function.
func (o Operand) Meets(c Condition) (Outcome, Condition) {
	if !o.isKnown() {
		return Supplied, c
	}
	if o.access == "" && flow.IsBool(o.value.Type()) && len(c.Values) == 0 {
		if own, ok := o.f.conditionOf(o.f.atomOf(o.value, !c.Equal, o.at.instr)); ok {
			return Forwarded, own
		}
	}
	defs := o.f.walk(o.ref, o.at, likely).defs
	if len(defs) == 1 && defs[0].writer == nil {
		if p, ok := defs[0].value.(*ir.Parameter); ok {
			c.Slot = o.f.slotOf(p, defs[0].access)
			return Forwarded, c
		}
	}
	for _, d := range defs {
		if _, isConst := d.value.(*ir.Const); d.value != nil && (!isConst || o.f.varies(d.value)) {
			return Supplied, c
		}
		if text := spell(d.value); (slices.Contains(c.Values, text) || len(c.Values) == 0 && text == "") == c.Equal {
			return Supplied, c
		}
	}
	return Refuted, c
}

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
	for _, d := range o.f.walk(o.elements(), o.at, likely).defs {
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

// Timing says when a call runs.
type Timing int

// The timings.
const (
	InOrder  Timing = iota
	Deferred        // when its function returns
	Later           // in a function literal that is handed on, or in a goroutine
)

// Timing says when the call runs.
func (f *Function) Timing(call *ast.CallExpr) Timing {
	return f.timing(f.body.Instruction(call))
}

func (f *Function) timing(instr ir.Instruction) Timing {
	switch instr.(type) {
	case nil:
		return InOrder
	case *ir.Defer:
		return Deferred
	case *ir.Go:
		return Later
	}
	literal := instr.Parent()
	if literal.Parent() == nil || isLoopBody(literal) {
		return InOrder
	}
	if uses := f.usesOf(literal); len(uses.calls) > 0 && len(uses.others) == 0 && !isWithin(uses.calls[0].Parent(), literal) {
		return f.timing(uses.calls[0])
	}
	return Later
}

// Choice identifies the tests that e stands under and the call does not, as when a
// command's directory is set only sometimes.
func (f *Function) Choice(e ast.Expr, call *ast.CallExpr) shape.Meaning {
	if call == nil || flow.Contains(call, e) {
		return shape.Meaning{}
	}
	return f.choice(f.pointOf(e, nil), []point{f.pointOf(call, call)}, helperDepth)
}

// Encloses reports whether n lies in a branch of the statement that holds the test.
func (t *Test) Encloses(n ast.Node) bool {
	for stmt := t.skips.instr.Source(); stmt != nil; stmt = t.f.body.Parent(stmt) {
		switch stmt.(type) {
		case *ast.IfStmt, *ast.CaseClause, *ast.SwitchStmt:
			return flow.Contains(stmt, n)
		case ast.Stmt:
			return false
		}
	}
	return false
}

// ConsentIn identifies the tests of consent anywhere in a first-party function, such as
// that of a dry run in the function that starts processes.
func (a *Analysis) ConsentIn(fn types.Object) shape.Meaning {
	if !a.isFirstParty(fn) {
		return shape.Meaning{}
	}
	return a.meaningSummaries.Get(fn, "/consent", func() shape.Meaning {
		d := a.world.DeclOf(fn)
		if !slices.ContainsFunc(d.Text.Identifiers(), NamesConsent) || a.followed(fn, likely) == nil {
			return shape.Meaning{}
		}
		f := a.followed(fn, likely)
		var tests []shape.Meaning
		for _, ret := range f.returns(f.body.IR()) {
			for _, t := range f.testsAt(point{instr: ret}) {
				if t.Traits().Has(shape.Consent) {
					tests = append(tests, t.meaning(0).Closed())
				}
			}
		}
		return shape.Either(tests...)
	})
}

// IsZero reports whether o is always the zero value.
func (o Operand) IsZero() bool {
	return o.isKnown() && !slices.ContainsFunc(o.f.walk(o.ref, o.at, likely).defs, func(d def) bool {
		return d.value != nil && (!isZero(d.value) || o.f.varies(d.value))
	})
}

// Member identifies which field or element of an argument o is.
func (o Operand) Member() shape.Meaning {
	if !o.isKnown() {
		return shape.Meaning{}
	}
	return describe(o.value.Type(), o.access).steps
}

// IsTrue reports whether o is the constant true.
func (o Operand) IsTrue() bool {
	value, _ := constantBool(o.value)
	return value
}
