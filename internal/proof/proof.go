// Package proof shows that an effect needs no approval: that this code created
// what it destroys, or that a check of the policy has passed on it. Any doubt
// is not proof.
package proof

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/rules"
)

// Prove reports whether this code created every target of e. why names the
// proof, or the doubt.
func Prove(b *flow.Body, e effect.Effect) (why string, proven bool) {
	switch family := e.Rule.Family(); {
	case family != rules.FS && family != rules.Shell:
		// git acts on whichever repository encloses its directory, and what a
		// custom sink does with a path is unknown.
		return "", false
	case e.At == nil && e.Command == nil:
		return "the function can be called with any path", false
	case e.Partial || len(e.Targets) == 0:
		return "not every path that it touches can be seen here", false
	}
	var proofs []string
	for _, target := range e.Targets {
		why, ok := ProveTarget(b, e, target)
		if !ok {
			return why, false
		}
		proofs = append(proofs, why)
	}
	return strings.Join(slices.Compact(proofs), "; "), true
}

// ProveTarget is Prove for one target of e.
func ProveTarget(b *flow.Body, e effect.Effect, target ast.Expr) (why string, proven bool) {
	value, at := b.Value(target), b.Instruction(e.At)
	if value == nil || at == nil {
		return flow.Quote(target) + " cannot be followed", false
	}
	c := newTracer(b).trace(value, point{instr: at})
	emptyIsHarmless := !e.Normalized && e.Command == nil
	switch {
	case c.Level == unowned:
		return flow.Quote(target) + " " + c.Why, false
	case len(c.Needs) > 0:
		return flow.Quote(target) + " comes from a parameter", false
	case c.Why == "":
		return flow.Quote(target) + " is never given a value", false
	case c.Level == ownedOrEmpty && !emptyIsHarmless:
		return flow.Quote(target) + " may be empty, which here means the working directory", false
	}
	return c.describe(), true
}

// Summarize computes what other packages may ask about fn.
func Summarize(w *flow.World, fn *types.Func) {
	w.NoReturn(fn)
	creatorOf(w, fn)
}

// Route returns the checks that have passed on every target of e whenever it
// runs. isCheck tells the functions that count for e's rule.
func Route(b *flow.Body, e effect.Effect, isCheck func(types.Object) bool) (checks []types.Object, routed bool) {
	if e.Partial || len(e.Targets) == 0 || b.Instruction(e.At) == nil {
		return nil, false
	}
	t := newTracer(b)
	passed := t.passed(point{instr: b.Instruction(e.At)})
	for _, target := range e.Targets {
		value := b.Value(target)
		if value == nil || !flow.IsString(value.Type()) {
			return nil, false
		}
		i := slices.IndexFunc(passed, func(call *ir.Call) bool {
			return isCheck(flow.CalleeOf(call.Common())) &&
				slices.ContainsFunc(t.arguments(call), func(arg ir.Value) bool { return t.same(arg, value, call) })
		})
		if i < 0 {
			return nil, false
		}
		checks = append(checks, flow.CalleeOf(passed[i].Common()))
	}
	return slices.Compact(checks), true
}

// WasUseful reports whether a proof so far may have rested on what fn does.
func WasUseful(w *flow.World, fn types.Object) bool {
	return len(flow.Published[creator](w, fn).OnSuccess) > 0 || w.NoReturn(fn)
}
