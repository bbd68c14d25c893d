package provenance

import (
	"go/ast"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
	"github.com/destructlint/destructlint/internal/shape"
)

// An Influence is a piece of code, anywhere in the program, that a value or a test depends on.
type Influence struct {
	shape.Step
	Decl   *flow.Decl
	Digest shape.Digest

	Distance int // grows with the calls and stores between it and the site
}

// The bounds of a slice. A call or a return costs one of its reach, and a field or a
// package variable two, as their stores may concern any value.
const (
	sliceReach    = 6
	maxInfluences = 600
)

// A slicer goes back from values through the whole program, nearest first.
type slicer struct {
	pending [sliceReach + 1][]sliceItem // by the reach that is left
	seen    map[sliceKey]bool
	found   []Influence
	listed  map[listedKey]bool
	stored  map[storesKey]bool

	distance int // of the items that are being followed
}

type sliceKey struct {
	f *Function
	ref
	called bool // the slice has entered f by a call, so its other callers do not matter
}

type sliceItem struct {
	sliceKey
	at point
}

type listedKey struct {
	decl   *flow.Decl
	digest shape.Digest
}

// Influences returns the backward slice of the operands and tests. Like Trace, it draws
// on all the packages at hand.
func (f *Function) Influences(operands []Operand, tests []*Test) []Influence {
	s := &slicer{seen: make(map[sliceKey]bool), listed: make(map[listedKey]bool), stored: make(map[storesKey]bool)}
	for _, o := range operands {
		if o.isKnown() {
			s.value(sliceItem{sliceKey{f, o.ref, false}, o.at}, o.expr, "the value of `"+flow.Quote(o.expr)+"`", sliceReach)
		}
	}
	for _, t := range tests {
		s.test(t, false, sliceReach)
	}
	for reach := sliceReach; reach >= 0; reach-- {
		s.distance++
		for i := 0; i < len(s.pending[reach]) && len(s.found) < maxInfluences; i++ {
			item := s.pending[reach][i]
			for _, input := range item.f.inputs(item.ref, item.at, true) {
				s.input(item, input, reach)
			}
		}
	}
	return s.found
}

func (s *slicer) note(f *Function, n ast.Node, what string, m shape.Meaning) {
	if key := (listedKey{f.body.Decl, m.Digest}); !s.listed[key] {
		s.listed[key] = true
		s.found = append(s.found, Influence{f.Step(n, what), f.body.Decl, m.Digest, s.distance})
	}
}

func (s *slicer) follow(item sliceItem, reach int) {
	if item.value != nil && reach >= 0 && !s.seen[item.sliceKey] {
		s.seen[item.sliceKey] = true
		s.pending[reach] = append(s.pending[reach], item)
	}
}

func (s *slicer) value(item sliceItem, n ast.Node, what string, reach int) {
	if item.value != nil && !isProse(item.value) {
		s.note(item.f, n, what, item.f.meaning(item.ref, item.at, 0))
		s.follow(item, reach)
	}
}

func (s *slicer) test(t *Test, called bool, reach int) {
	s.note(t.f, t.node(), "the "+t.Label(), t.meaning(0))
	for _, a := range t.atoms() {
		if a.isAboutError() {
			s.validator(t.f, callOf(a.value), reach-1)
			continue
		}
		for _, v := range append([]ir.Value{a.value}, a.others...) {
			s.follow(sliceItem{sliceKey{t.f, ref{value: v}, called}, point{instr: a.instr}}, reach)
		}
	}
}

// validator goes on with the tests by which a first-party function that only gives an error refuses.
func (s *slicer) validator(f *Function, call *ir.Call, reach int) {
	if call == nil || reach < 0 || call.Common().Signature().Results().Len() != 1 || !f.isFirstParty(calleeOf(call)) {
		return
	}
	if callee := f.followed(calleeOf(call), sound); callee != nil && !s.seen[sliceKey{f: callee}] {
		s.seen[sliceKey{f: callee}] = true
		for _, t := range slices.DeleteFunc(callee.testsOfResult(0, true), (*Test).OnFailure) {
			s.test(t, true, reach)
		}
	}
}

// input crosses from one definition to the code outside its function that gives it a value.
func (s *slicer) input(from sliceItem, r ref, reach int) {
	f, m := from.f, describe(r.value.Type(), r.access)
	if m.field != nil && m.typ != nil && isPlainData(m.typ) {
		s.stores(f, m.field, m.within, reach-2)
	}
	switch v := r.value.(type) {
	case *ir.Parameter:
		if slot := f.slotOf(v, r.access); !from.called && !OfLiteral(slot) && !f.isReceiver(v) && m.typ != nil {
			s.callers(f, slot, reach-1)
		}
	case *ir.Global:
		if variable := f.variableOf(v); variable != nil {
			s.stores(f, variable, r.access, reach-1)
		}
	default:
		if call := callOf(v); call != nil && flow.IsError(v.Type()) {
			s.validator(f, call, reach-1)
		} else if call != nil && !isBuiltinCall(call) {
			s.result(f, call, r, reach-1)
		}
	}
}

func (s *slicer) stores(f *Function, v *types.Var, within shape.Access, reach int) {
	key := storesKey{v, within}
	if reach < 0 || s.stored[key] {
		return // nearest first, so the first visit has had the most reach
	}
	s.stored[key] = true
	what := "the value that is stored in " + v.Name()
	for _, store := range f.storesOf(key) {
		if store.writer != nil {
			s.note(store.f, store.writer.Source(), what, store.meaning(0))
			continue
		}
		n := store.at.instr.Source()
		if own := sourceOf(store.value); own != nil && n != nil && flow.Contains(n, own) {
			n = own // one line of a long struct literal
		}
		s.value(sliceItem{sliceKey{store.f, store.ref, false}, store.at}, n, what, reach)
	}
}

func (s *slicer) callers(f *Function, slot shape.Slot, reach int) {
	fn, ok := f.body.Objects[0].(*types.Func)
	if !ok || reach < 0 {
		return
	}
	for _, c := range f.callersOf(fn) {
		argument := Operand{f: c.f, ref: supplied(c.call, slot), at: point{instr: c.call}}
		s.value(sliceItem{sliceKey{c.f, argument.ref, false}, argument.at}, c.call.Source(), "the argument of "+flow.ShortName(fn), reach)
		subject := c.f.Subject(argument)
		for _, t := range c.f.testsAt(argument.at) {
			if t.Traits().Has(shape.Consent) || !t.OnFailure() && subject.Relevance(t) >= OnRecord {
				s.test(t, false, reach-1)
			}
		}
	}
}

func (s *slicer) result(f *Function, call *ir.Call, r ref, reach int) {
	if table := f.model(call, packs.Flag); table != nil {
		s.note(f, call.Source(), "the definition of the "+inputLabel(call, table), f.callMeaning(call, 0, 0))
	}
	t := describe(r.value.Type(), r.access).typ
	if reach < 0 || t == nil || !isPlainData(t) && !r.access.HasElement() || !f.isFirstParty(calleeOf(call)) {
		return
	}
	callee := f.followed(calleeOf(call), sound)
	if callee == nil {
		return
	}
	var points []point
	for _, at := range callee.successes(callee.returns(callee.body.IR())) {
		points = append(points, point{instr: at.instr})
	}
	for _, at := range points {
		result := ref{at.instr.(*ir.Return).Results[resultIndex(r.value)], r.access}
		s.value(sliceItem{sliceKey{callee, result, true}, at}, at.instr.Source(), "the result of "+flow.ShortName(calleeOf(call)), reach)
		for _, t := range slices.DeleteFunc(callee.distinguishing(at, points), (*Test).OnFailure) {
			s.test(t, true, reach)
		}
	}
}
