package sim

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// A cell is a variable, a field of a symbol, or with no variable, what a test
// has shown the symbol to be.
type cell struct {
	owner string
	v     *types.Var
}

// A state is what holds on one path, or on several that are alike.
type state struct {
	cells    map[cell]Value
	notes    Notes
	failed   string
	late     bool
	deferred []*ast.FuncLit
}

func newState() *state { return &state{cells: make(map[cell]Value)} }

func (st *state) clone() *state {
	c := *st
	c.cells, c.deferred = maps.Clone(st.cells), slices.Clip(st.deferred)
	return &c
}

// shared returns the state in which a callee starts: all but the caller's locals.
func (st *state) shared() *state {
	callee := newState()
	callee.late = st.late
	for c, v := range st.cells {
		if c.owner != "" || c.v != nil && flow.IsGlobal(c.v) {
			callee.cells[c] = v
		}
	}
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
	for c, v := range st.cells {
		if o, ok := other.cells[c]; ok && c.v != nil && v != o && (telling(v) || telling(o)) {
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
	for c, v := range st.cells {
		switch o, ok := other.cells[c]; {
		case v == o && ok:
		case !ok || c.v == nil:
			delete(st.cells, c)
		default:
			merged := w.fresh()
			merged.Assumed = v.Assumed || o.Assumed
			st.cells[c] = merged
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
		maps.DeleteFunc(st.cells, func(c cell, _ Value) bool {
			return c.owner == "" && c.v != nil && n.Pos() <= c.v.Pos() && c.v.Pos() < n.End()
		})
	}
	return states
}
