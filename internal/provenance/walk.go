package provenance

import (
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/shape"
)

// A walk goes back from a value to its definitions: past everything that only
// moves a value, to the constants, parameters, operations and calls that make one.
type walk struct {
	*Function
	mode   mode
	seen   map[visit]bool
	visits int

	defs    []def
	members []def            // what is put into the value, with the access to it
	choices []point          // where one of several values is taken or added
	edits   []ir.Instruction // the indexes, slices, sorts and filters on the way
	each    bool             // the value is each element of a collection in turn
	adds    bool             // the walk started from the elements of a collection
}

// A def is one way in which a value comes about. Without a value it is the zero value.
type def struct {
	ref
	at     point              // where it is handed on
	writer ir.CallInstruction // if set, this call stores it through its argument ref
}

// A cursor is the state of a walk on one way back.
type cursor struct {
	at point

	// load is the latest read of memory, and copied the latest that took a value and
	// not a reference. Stores that come after those cannot matter.
	load, copied ir.Instruction
}

type visit struct {
	ref
	load, copied ir.Instruction
}

// The bounds of a walk. A value beyond one counts as a definition, of which nothing is known.
const (
	maxAccess = 6    // steps down a linked structure
	maxVisits = 2000 // values
)

type walkKey struct {
	ref
	at   point
	mode mode
}

func (f *Function) walk(r ref, at point, mode mode) *walk {
	key := walkKey{r, at, mode}
	if f.walks[key] == nil {
		w := &walk{Function: f, mode: mode, seen: make(map[visit]bool), adds: r.access.HasElement()}
		w.visit(r, from(at))
		f.walks[key], w.seen = w, nil
	}
	return f.walks[key]
}

func from(at point) cursor { return cursor{at: at, load: at.instr, copied: at.instr} }

func (w *walk) visit(r ref, c cursor) {
	r.value = outermost(w.resolve(r.value))
	if w.visits++; w.visits <= maxVisits && (w.mode == likely && w.readsWrites(r, c) || r.access.Len() <= maxAccess && w.passesThrough(r, c)) {
		return
	}
	w.define(def{ref: r, at: c.at})
}

func (w *walk) define(d def) {
	if !slices.Contains(w.defs, d) {
		w.defs = append(w.defs, d)
	}
}

// enter reports whether r has still to be walked from.
func (w *walk) enter(r ref, load, copied ir.Instruction) bool {
	key := visit{r, load, copied}
	first := !w.seen[key]
	w.seen[key] = true
	return first
}

// take goes on with a value that is handed on at the point.
func (w *walk) take(r ref, at point) {
	w.choices = append(w.choices, at)
	w.visit(r, from(at))
}

// passesThrough walks on and returns true if r only moves another value.
func (w *walk) passesThrough(r ref, c cursor) bool {
	switch v := r.value.(type) {
	case *ir.Phi:
		if w.enter(r, nil, nil) {
			w.phi(v, r.access)
		}
	case *ir.Load:
		return w.load(v, r.access, c)
	case *ir.Parameter:
		return v.Parent().Parent() != nil && w.literalParameter(v, r.access)
	default:
		return w.mode != sound && w.selection(r, c) || w.mode == likely && (w.aggregate(r, c) || w.result(r, c))
	}
	return true
}

func (w *walk) phi(phi *ir.Phi, access shape.Access) {
	for i, edge := range phi.Edges {
		at := point{instr: phi.Block().Preds[i].Control(), toward: phi.Block()}
		if access.HasElement() && inLoop(phi.Block()) {
			w.visit(ref{edge, access}, from(at)) // what chooses an element is where it is added
		} else {
			w.take(ref{edge, access}, at)
		}
	}
}

func (w *walk) load(load *ir.Load, access shape.Access, c cursor) bool {
	if c.load = load; !isReference(load.Type()) {
		c.copied = load
	}
	alloc, isLocal := outermost(load.X).(*ir.Alloc)
	_, isElement := load.X.(*ir.IndexAddr)
	switch {
	case w.mode == likely, w.mode == local && isElement:
		w.visit(ref{load.X, access}, c)
	case isLocal && (w.mode == local || w.cellAt(alloc) != nil):
		w.readsWrites(ref{alloc, access}, c)
	default:
		return false
	}
	return true
}

// selection handles conversions, and the parts of slices and arrays.
func (w *walk) selection(r ref, c cursor) bool {
	switch v := r.value.(type) {
	case *ir.ChangeType:
		r.value = v.X
	case *ir.Convert:
		r.value = v.X
	case *ir.MakeInterface:
		r.value = v.X
	case *ir.ChangeInterface:
		r.value = v.X
	case *ir.IndexAddr:
		r = w.element(v, v.X, shape.Element+r.access)
	case *ir.Index:
		r = w.element(v, v.X, shape.Element+r.access)
	case *ir.Slice:
		if flow.IsString(v.Type()) {
			return false
		}
		if r.value = v.X; v.Low != nil || v.High != nil {
			w.edit(v)
		}
	default:
		return false
	}
	w.visit(r, c)
	return true
}

func (w *walk) element(instr ir.Instruction, collection ir.Value, access shape.Access) ref {
	w.edit(instr)
	if _, isLookup := instr.(*ir.MapLookup); !isLookup && inLoop(instr.Block()) {
		w.each = true
	}
	return ref{collection, access}
}

func (w *walk) edit(instr ir.Instruction) {
	if !slices.Contains(w.edits, instr) {
		w.edits = append(w.edits, instr)
	}
}

// aggregate handles structs, maps, channels and iterators.
func (w *walk) aggregate(r ref, c cursor) bool {
	switch v := r.value.(type) {
	case *ir.FieldAddr:
		return w.field(v.X, v.Field, r.access, c)
	case *ir.Field:
		return w.field(v.X, v.Field, r.access, c)
	case *ir.MapLookup:
		w.visit(w.element(v, v.X, shape.Element+r.access), c)
	case *ir.Recv:
		w.each = true
		w.visit(ref{v.Chan, shape.Element + r.access}, c)
	case *ir.TypeAssert:
		w.visit(ref{v.X, r.access}, c)
	case *ir.Extract:
		return w.extracted(v, r.access, c)
	case *ir.CompositeValue:
		return w.composite(v, v.Values, r.access, c)
	case *ir.AggregateConst:
		return w.composite(v, v.Values, r.access, c)
	case *ir.Const:
		return r.access.HasElement() // nil has no elements
	case *ir.MakeMap, *ir.MakeSlice, *ir.MakeChan:
		return r.access != "" // its elements have come from readsWrites
	case *ir.MakeClosure, *ir.Function:
		return w.yields(literalOf(v), r.access)
	default:
		return false
	}
	return true
}

func (w *walk) field(owner ir.Value, index int, access shape.Access, c cursor) bool {
	field := fieldOf(owner.Type(), index)
	if field != nil {
		w.visit(ref{owner, shape.Field(field.Name()) + access}, c)
	}
	return field != nil
}

func (w *walk) extracted(v *ir.Extract, access shape.Access, c cursor) bool {
	switch tuple := v.Tuple.(type) {
	case *ir.Next: // for k, v := range m
		if tuple.IsString || v.Index == 0 {
			return false
		}
		w.each = true
		w.visit(ref{tuple.Iter.(*ir.Range).X, []shape.Access{shape.Key, shape.Element}[v.Index-1] + access}, c)
	case *ir.MapLookup, *ir.TypeAssert, *ir.Recv: // v, ok := m[k]
		if v.Index != 0 {
			return false
		}
		w.visit(ref{tuple, access}, c)
	default:
		return false
	}
	return true
}

func (w *walk) composite(v ir.Value, values []ir.Value, access shape.Access, c cursor) bool {
	step, rest := access.Cut()
	i := fieldNamed(structOf(v.Type()), step.FieldName())
	switch {
	case access == "":
		return false
	case len(values) == 0:
		w.define(def{at: c.at})
	case step == shape.Element:
		for _, element := range values {
			w.visit(ref{element, rest}, c)
		}
	case i >= 0:
		w.visit(ref{values[i], rest}, c)
	default:
		return false
	}
	return true
}

// isMadeHere reports whether v is memory that no code has seen before.
func isMadeHere(v ir.Value) bool {
	_, ok := v.(*ir.Alloc)
	return ok
}

func isFunc(t types.Type) bool {
	_, ok := pointee(t).(*types.Signature)
	return ok
}
