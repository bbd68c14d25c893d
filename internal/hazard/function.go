package hazard

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
	"github.com/destructlint/destructlint/internal/provenance"
)

// A function is a declaration under study, with the walks that its sites share.
type function struct {
	finder  *Finder
	b       *flow.Body
	core    *provenance.Function
	all     []effect.Effect
	effects []effect.Effect // those of all that are direct
	calls   []*ast.CallExpr // in source order
	session *sim.Session

	// byStructure is set from policy version 2 on. The names that the program has chosen
	// are then no evidence. Version 1 goes by them, and must go on doing so to stay green.
	byStructure bool

	failures map[*ast.CallExpr]sim.Trace // by the call that fails; nil for none
	dry      *preview
	byCall   map[ast.Expr]effect.Effect
	sources  map[ast.Expr]map[ast.Node]bool
	filled   map[*types.Var][]ast.Expr
}

func (f *Finder) function(b *flow.Body, effects []effect.Effect) *function {
	return &function{
		finder: f, b: b, core: f.decisions.Analysis.Of(b), all: effects, calls: callsIn(b.Syntax),
		effects: slices.DeleteFunc(slices.Clone(effects), func(e effect.Effect) bool { return !isDirect(e) }),
		session: sim.NewSession(), failures: make(map[*ast.CallExpr]sim.Trace),
		sources: make(map[ast.Expr]map[ast.Node]bool),
	}
}

func callsIn(n ast.Node) (calls []*ast.CallExpr) {
	for n := range ast.Preorder(n) {
		if call, ok := n.(*ast.CallExpr); ok {
			calls = append(calls, call)
		}
	}
	return calls
}

// plain returns the walk that assumes nothing and follows no helper.
func (fn *function) plain() sim.Trace { return fn.failing(nil) }

// failing returns the walk in which the call fails.
func (fn *function) failing(call *ast.CallExpr) sim.Trace {
	trace, ok := fn.failures[call]
	if !ok {
		trace = fn.session.Walk(fn.b, sim.Scenario{Fails: call, Unfilled: fn.outputBuffers(call)})
		fn.failures[call] = trace
	}
	return trace
}

// pathsOf returns the clean paths that e may hold in a trace.
func pathsOf(trace sim.Trace, e ast.Expr) (paths []string) {
	for _, seen := range trace[e] {
		for _, v := range seen.Value.Elements() {
			if (v.Kind == sim.Text || v.Kind == sim.Unknown) && v.Text != "" && !v.Assumed && !slices.Contains(paths, sim.Clean(v.Text)) {
				paths = append(paths, sim.Clean(v.Text))
			}
		}
	}
	return paths
}

// relate reports whether the relation can hold between the paths of x and y.
func (fn *function) relate(x, y ast.Expr, relation func(x, y string) bool) bool {
	ys := pathsOf(fn.plain(), y)
	return slices.ContainsFunc(pathsOf(fn.plain(), x), func(p string) bool {
		return slices.ContainsFunc(ys, func(q string) bool { return relation(p, q) })
	})
}

func (fn *function) samePath(x, y ast.Expr) bool {
	return fn.relate(x, y, func(p, q string) bool { return p == q })
}

// effectAt returns the effect that the call has, if any.
func (fn *function) effectAt(call *ast.CallExpr) (effect.Effect, bool) {
	if fn.byCall == nil {
		fn.byCall = make(map[ast.Expr]effect.Effect)
		for _, e := range slices.Backward(fn.effects) {
			if fn.byCall[e.Node] = e; e.At != nil {
				fn.byCall[e.At], fn.byCall[fn.outcomeOf(e.At)] = e, e
			}
		}
	}
	e, ok := fn.byCall[call]
	return e, ok
}

// deferred reports whether n runs when its function returns.
func (fn *function) deferred(n ast.Node) bool {
	for parent := range fn.b.Ancestors(n) {
		switch parent := parent.(type) {
		case *ast.DeferStmt:
			return true
		case *ast.CallExpr:
			if sim.HasPrefix(fn.b.Callee(parent), "cleanup") {
				return true
			}
		}
	}
	return false
}

// outcomeOf returns the call that yields the outcome of an operation which is
// handed on at the given call: that call itself, or the Run of what it builds.
func (fn *function) outcomeOf(at *ast.CallExpr) *ast.CallExpr {
	if sim.Fallible(fn.b, at) || len(sim.Results(fn.b, at)) != 1 {
		return at
	}
	for _, call := range fn.calls {
		if call.End() > at.End() && sim.Fallible(fn.b, call) && sim.HasPrefix(fn.b.Callee(call), "run", "output", "combinedoutput") {
			if args := fn.b.Arguments(call); len(args) > 0 && fn.inputsOf(args[0])[at] {
				return call
			}
		}
	}
	return at
}
