package sim

import (
	"go/ast"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// A state is what holds on one path, or on several that are alike.
type state struct {
	cells    cells
	notes    Notes
	failed   string
	late     bool
	deferred []*ast.FuncLit
}

func newState() *state { return &state{cells: newCells()} }

func (st *state) clone() *state {
	c := *st
	c.cells, c.deferred = st.cells.clone(), slices.Clip(st.deferred)
	return &c
}

// shared returns the state in which a callee starts: all but the caller's locals.
func (st *state) shared() *state {
	callee := &state{cells: st.cells.clone(), late: st.late}
	callee.cells.deleteFunc(func(c cell) bool { return c.owner == "" && (c.v == nil || !flow.IsGlobal(c.v)) })
	return callee
}

// absorb moves the notes of v to the state.
func (st *state) absorb(v Value) Value {
	st.notes, v.Notes = st.notes.plus(v.Notes), ""
	return v
}

func (st *state) doubt() { st.notes = st.notes.plus(Note{Fact: doubted}.encode()) }

// alike reports whether little is lost by merging two states.
func (st *state) alike(other *state) bool {
	if st.notes != other.notes || st.late != other.late || !slices.Equal(st.deferred, other.deferred) {
		return false
	}
	for n, v := range st.cells.all() {
		if o := other.cells.at(n); o != nil && o != v && st.cells.keys[n].v != nil && *v != *o && (telling(*v) || telling(*o)) {
			return false
		}
	}
	return true
}

func telling(v Value) bool {
	return v.Assumed || v.Kind == Text || v.Kind == Bool || v.Kind == List || v.Kind == Failure
}

// merge forgets in st what does not also hold in other.
func (w *walk) merge(st, other *state) {
	for n, v := range st.cells.all() {
		switch o := other.cells.at(n); {
		case o == v || o != nil && *o == *v:
		case o == nil || st.cells.keys[n].v == nil:
			st.cells.unset(n)
		default:
			merged := w.fresh()
			merged.Assumed = v.Assumed || o.Assumed
			st.cells.values[n] = &merged
		}
	}
	if other.failed == "" {
		st.failed = ""
	}
	st.notes = st.notes.plus(other.notes)
}

// join merges the states that are alike, and others too if there are too many.
func (w *walk) join(states []*state) []*state {
	var kept []*state
	for _, st := range states {
		switch i := slices.IndexFunc(kept, st.alike); {
		case i >= 0:
			w.merge(kept[i], st)
		case len(kept) == maxStates:
			w.merge(kept[maxStates-1], st)
		default:
			kept = append(kept, st)
		}
	}
	return kept
}

// leave drops the variables that are declared within n.
func leave(n ast.Node, states []*state) []*state {
	for _, st := range states {
		if len(st.deferred) > 0 && st.deferred[len(st.deferred)-1].Pos() > n.Pos() {
			continue // the literal may use them
		}
		st.cells.deleteFunc(func(c cell) bool {
			return c.owner == "" && c.v != nil && n.Pos() <= c.v.Pos() && c.v.Pos() < n.End()
		})
	}
	return states
}
