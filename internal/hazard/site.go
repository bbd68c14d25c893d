package hazard

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
	"github.com/destructlint/destructlint/internal/rules"
)

// A function is a declaration under study, with the walks that its sites share.
type function struct {
	finder  *Finder
	b       *flow.Body
	effects []effect.Effect
	calls   []*ast.CallExpr // in source order
	session *sim.Session

	failures map[*ast.CallExpr]sim.Trace // by the call that fails; nil for none
	dry      *preview
	byCall   map[ast.Expr]effect.Effect
	sources  map[ast.Expr]map[ast.Node]bool
	filled   map[*types.Var][]ast.Expr
}

func (f *Finder) function(b *flow.Body, effects []effect.Effect) *function {
	return &function{
		finder: f, b: b, effects: effects, calls: callsIn(b.Syntax),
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

// A site is one effect of a function.
type site struct {
	*function
	effect.Effect

	focused sim.Trace
	checked []ast.Expr
	written map[ast.Node]bool
}

// shaped returns the walk that follows how the targets are built and tested.
func (s *site) shaped() sim.Trace {
	if s.focused == nil {
		s.focused = s.walk(sim.Scenario{})
	}
	return s.focused
}

func (s *site) walk(scenario sim.Scenario) sim.Trace {
	scenario.Focus = s.subjects()
	return s.session.Walk(s.b, scenario)
}

// runs reports whether the operation surely happens on some path of the trace.
// It does not if its callee always refuses.
func (s *site) runs(trace sim.Trace) bool {
	return slices.ContainsFunc(trace[s.At], func(seen sim.Sighting) bool {
		return !seen.Doubtful() && seen.Value.Kind != sim.Failure
	})
}

// rooted returns the targets, unless they are names within a handle such as
// os.Root, which refuses those that lead to itself or out of it.
func (s *site) rooted() []ast.Expr {
	inRoot := len(s.Via) > 0 && strings.HasPrefix(s.Via[len(s.Via)-1], "os.(*Root).")
	if s.Partial && (s.Guarded || inRoot) {
		return nil
	}
	return s.Targets
}

// trees returns the directories that the site deletes with all their content.
func (s *site) trees() []ast.Expr {
	if !s.Recursive || s.Rule.Family() == rules.Git {
		return nil
	}
	return s.rooted()
}

// files returns the paths that the site deletes or moves.
func (s *site) files() []ast.Expr {
	if s.Rule == rules.Overwrite || s.Rule.Family() == rules.Git || s.Rule.Family() == rules.Custom {
		return nil
	}
	return s.rooted()
}

func moves(e effect.Effect) bool { return e.Rule == rules.Rename || e.Rule == rules.Mv }

// writes reports whether e puts new content in the place of the old.
func writes(e effect.Effect) bool { return moves(e) || e.Rule == rules.Overwrite }

// destination returns the path that a writing effect replaces, or nil.
func destination(e effect.Effect) ast.Expr {
	if !writes(e) || len(e.Targets) == 0 {
		return nil
	}
	return e.Targets[len(e.Targets)-1]
}

// values returns the values that reach the target on paths without doubt.
func values(trace sim.Trace, target ast.Expr) (all []sim.Value) {
	for _, seen := range trace[target] {
		if !seen.Doubtful() {
			all = append(all, seen.Value.Elements()...)
		}
	}
	return all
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

// installsOwn reports whether the site moves into place what the function has
// just written.
func (s *site) installsOwn() bool {
	if !moves(s.Effect) || len(s.Targets) != 2 {
		return false
	}
	if call, ok := s.Targets[0].(*ast.CallExpr); ok && flow.Name(s.b.Callee(call)) == "os.(*File).Name" {
		return true
	}
	return slices.ContainsFunc(pathsOf(s.shaped(), s.Targets[0]), func(p string) bool { return s.session.Holds(p, sim.Made) })
}

// subjects returns the expressions that say what is destroyed.
func (s *site) subjects() []ast.Expr {
	if s.Command != nil {
		return slices.Concat(s.Targets, s.Command.Inputs)
	}
	return s.Targets
}
