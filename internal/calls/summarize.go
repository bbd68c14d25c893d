package calls

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
)

// A holder is something that can be called or passed on: an object itself, or
// a parameter of a function.
type holder struct {
	obj   types.Object
	param int
}

const itself = -1

// summaryOf returns what h destroys, as far as b may know.
func (f *Finder) summaryOf(b *flow.Body, h holder) summary {
	if h.obj == nil {
		return nil
	}
	h.obj = b.Declared(h.obj)
	var all summary
	if h.param == itself && h.obj.Pkg() != f.pkg.Types {
		all = flow.Published[summary](f.pkg.World, h.obj)
	}
	more := f.known[h]
	if b.File.Test {
		more = slices.Concat(more, f.knownInTests[h])
	}
	for _, a := range more {
		all, _ = all.with(a)
	}
	return all
}

// A Change says that the summary of an object has grown, so that its declaration and
// its users are to be summarised again.
type Change struct {
	Object types.Object

	// Indirect says that it matters only to the calls that decide.
	Indirect bool

	// Summary spells out what it has grown to, for comparing two builds.
	Summary string
}

// Summarize records what b leaves to its callers, and the variables and fields that it
// gives a destructive function. others are its effects that are no calls of functions.
func (f *Finder) Summarize(b *flow.Body, others []effect.Effect) []Change {
	z := summarizer{Finder: f, body: b, literals: make(map[*ast.FuncLit]summary), isPlainTest: isPlainTest(b)}
	for _, u := range f.uses(b) {
		z.wrap(u)
	}
	for _, e := range others {
		z.wrap(use{Effect: e})
	}
	for n := range ast.Preorder(b.Syntax) {
		z.assignments(n)
	}
	return z.changes
}

// A summarizer reads one body once.
type summarizer struct {
	*Finder
	body     *flow.Body
	literals map[*ast.FuncLit]summary
	changes  []Change

	isPlainTest bool
}

// isPlainTest reports whether b is test code in which no function takes anything but
// a *testing.T or the like, so that none can be handed a target.
func isPlainTest(b *flow.Body) bool {
	takesMore := func(params []*types.Var) bool {
		return slices.ContainsFunc(params, func(v *types.Var) bool { return !strings.HasPrefix(flow.TypeName(v.Type()), "testing.") })
	}
	if !b.File.Test || takesMore(b.Params()) {
		return false
	}
	for n := range ast.Preorder(b.Syntax) {
		if literal, ok := n.(*ast.FuncLit); ok && takesMore(b.LiteralParams(literal)) {
			return false
		}
	}
	return true
}

func (z *summarizer) record(h holder, a action) {
	store := z.known
	if z.body.File.Test {
		store = z.knownInTests
	}
	joined, changed := store[h].with(a)
	if !changed {
		return
	}
	store[h] = joined
	spelt, _ := json.Marshal(joined) // as for a fact
	z.changes = append(z.changes, Change{h.obj, a.Indirect, fmt.Sprint(h.param, string(spelt))})
	decl := z.pkg.World.DeclOf(h.obj)
	if h.param == itself && h.obj.Pkg() == z.pkg.Types && (!z.body.File.Test || decl != nil && decl.File.Test) {
		flow.Publish(z.pkg.World, h.obj, joined)
	}
}

// Export computes what other packages may ask about the functions that destroy.
func (f *Finder) Export() {
	for h, s := range f.known {
		for _, a := range s {
			if fn, ok := h.obj.(*types.Func); ok && fn.Exported() && f.policy.Version >= 2 {
				f.decisions.VictimOf(fn, a.Rule)
			}
		}
	}
}
