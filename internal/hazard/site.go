package hazard

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/decision"
	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
	"github.com/destructlint/destructlint/internal/rules"
)

// A site is one effect of a function.
type site struct {
	*function
	effect.Effect

	witness
	decided *decision.Decision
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
	scenario.Focus, scenario.Until = s.subjects(), s.horizon()
	return s.session.Walk(s.b, scenario)
}

// horizon returns the position past which no code can run before the site does,
// or none if any code may.
func (s *site) horizon() token.Pos {
	if s.At == nil || slices.Contains(s.b.Text.Identifiers(), "goto") {
		return token.NoPos
	}
	end := s.At.End()
	for _, subject := range s.subjects() {
		end = max(end, subject.End())
	}
	for n := range s.b.Ancestors(s.At) {
		switch n.(type) {
		case *ast.FuncLit, *ast.DeferStmt:
			return token.NoPos
		case *ast.ForStmt, *ast.RangeStmt:
			end = max(end, n.End())
		}
	}
	return end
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

// noted reports whether some path to the site has learnt the fact.
func (s *site) noted(fact sim.Fact, path string) bool {
	return slices.ContainsFunc(s.shaped()[s.At], func(seen sim.Sighting) bool { return seen.Notes.Has(fact, path) })
}
