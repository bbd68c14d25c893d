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
	return cmp.Or(c.Slot.Compare(other.Slot), slices.Compare(c.Values, other.Values), shape.CompareBool(c.Equal, other.Equal))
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
	if a.form != isTrue && a.form != isOneOf {
		return c, false
	}
	w := f.walk(ref{value: a.value}, point{instr: a.instr}, likely)
	if len(w.defs) != 1 || len(w.edits) > 0 || w.defs[0].access.HasElement() {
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

// CanSelect reports whether the slot is of a kind that picks some things from many: a
// number, a time, a pattern, a list or set of plain values, or a predicate.
func (f *Function) CanSelect(slot shape.Slot) bool {
	t := f.TypeOf(slot)
	if predicate, ok := pointee(t).(*types.Signature); ok {
		return predicate.Results().Len() == 1 && flow.IsBool(predicate.Results().At(0).Type())
	}
	if t == nil || !isPlainData(t) {
		return false
	}
	if slot.Access.HasElement() {
		return slot.Access.Fields() == 0
	}
	return !flow.IsString(t) && !flow.IsBool(t)
}

// TypeOf returns the type of a slot, or nil if f has no such slot. A meaning may read
// one of another function, if the two depend on each other.
func (f *Function) TypeOf(slot shape.Slot) types.Type {
	functions := f.body.Functions()
	if slot.Literal >= len(functions) || slot.Param >= len(functions[slot.Literal].Params) {
		return nil
	}
	return describe(functions[slot.Literal].Params[slot.Param].Type(), slot.Access).typ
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
	w := o.f.walk(o.ref, o.at, likely)
	if len(w.members) > 0 && isCollection(o.Type()) { // a list that the call spells out
		return Supplied, c
	}
	defs := w.defs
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

// Encloses reports whether n lies in a branch of the statement that holds the test, or that
// tests the variable which holds it.
func (t *Test) Encloses(n ast.Node) bool {
	stmt := t.f.statementOf(t.skips.instr.Source())
	if assign, ok := stmt.(*ast.AssignStmt); ok && len(assign.Lhs) == 1 {
		name, _ := assign.Lhs[0].(*ast.Ident)
		return name != nil && slices.ContainsFunc(t.f.body.Uses(t.f.body.Info.ObjectOf(name)), func(use *ast.Ident) bool {
			return isBranchAround(t.f.statementOf(use), n)
		})
	}
	return isBranchAround(stmt, n)
}

// statementOf returns n or the innermost statement around it, or nil.
func (f *Function) statementOf(n ast.Node) ast.Stmt {
	for ; n != nil; n = f.body.Parent(n) {
		if stmt, ok := n.(ast.Stmt); ok {
			return stmt
		}
	}
	return nil
}

func isBranchAround(stmt ast.Stmt, n ast.Node) bool {
	switch stmt.(type) {
	case *ast.IfStmt, *ast.CaseClause, *ast.SwitchStmt:
		return flow.Contains(stmt, n)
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
