package hazard

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
	"github.com/destructlint/destructlint/internal/rules"
)

// failOpen finds a destruction that goes ahead on the zero result of a call that
// failed.
//
//	out, _ := exec.Command("git", "status", "--porcelain").Output()
//	if len(out) == 0 { exec.Command("git", "reset", "--hard").Run() }
func failOpen(s *site) string {
	if s.b.File.Test && !s.Recursive && s.Rule.Family() != rules.Git {
		return ""
	}
	for _, probe := range s.calls {
		if probe.End() > s.At.Pos() || !s.dependsOn(probe) || !s.mayGoUnheeded(probe) {
			continue
		}
		s.before = nil
		s.because(probe, "can fail, and the code goes on")
		switch {
		case s.permits(probe):
			return fmt.Sprintf("If %s fails, its empty result passes the test that should protect the data, which is then destroyed.", flow.Quote(probe))
		case s.shortens(probe):
			return fmt.Sprintf("If %s fails, the name is empty, and the directory that holds every other name is deleted.", flow.Quote(probe))
		case s.writesBack(probe):
			return fmt.Sprintf("If %s fails, the file is replaced by one that lacks all it held.", flow.Quote(probe))
		}
	}
	s.before = nil
	if loader := s.savesMaskedLoad(); loader != "" {
		return fmt.Sprintf("%s hides a failure to read or parse, so this replaces the file with defaults, and all it held is lost.", loader)
	}
	return ""
}

// dependsOn reports whether a result of the call guards or feeds the site.
func (s *site) dependsOn(call *ast.CallExpr) bool {
	from := func(e ast.Expr) bool { return s.inputsOf(e)[call] }
	return slices.ContainsFunc(s.guards(), from) || slices.ContainsFunc(s.trees(), from) || writes(s.Effect) && s.content()[call]
}

// mayGoUnheeded reports whether the call is a probe whose error does not at once
// end the work, or may be a helper that hides such an error.
func (s *site) mayGoUnheeded(call *ast.CallExpr) bool {
	if !sim.Fallible(s.b, call) {
		_, isFunc := s.b.Callee(call).(*types.Func)
		return isFunc && len(sim.Results(s.b, call)) == 1
	}
	if !sim.IsProbe(s.b, call) && len(s.outputBuffers(call)) == 0 {
		return false
	}
	err, dropped := s.errorVariable(call)
	if dropped || err == nil {
		return true
	}
	if s.stopsAtOnce(call, err) {
		return false
	}
	// Within a branch that names the error, the destruction is a decision.
	return !slices.ContainsFunc(s.enclosing(s.At, nil), func(cond ast.Expr) bool {
		return s.uses(cond, err) && slices.Contains(s.callsBehind(cond), call)
	})
}

// stopsAtOnce reports whether "if err != nil" and a return follow the call.
func (s *site) stopsAtOnce(call *ast.CallExpr, err *types.Var) bool {
	assign := s.b.Parent(call)
	test, ok := s.b.Parent(assign).(*ast.IfStmt)
	if list := flow.Statements(s.b.Parent(assign)); !ok {
		if i := slices.Index(list, assign.(ast.Stmt)); i >= 0 && i+1 < len(list) {
			test, _ = list[i+1].(*ast.IfStmt)
		}
	}
	if test == nil || len(test.Body.List) == 0 || flow.Contains(test, s.At) {
		return false
	}
	cond, ok := test.Cond.(*ast.BinaryExpr)
	_, returns := test.Body.List[len(test.Body.List)-1].(*ast.ReturnStmt)
	return ok && returns && cond.Op == token.NEQ && s.variable(cond.X) == err && s.b.Info.Types[cond.Y].IsNil()
}

// despite returns the walk in which the probe fails, if the site is reached after that.
func (s *site) despite(probe *ast.CallExpr, sure bool) sim.Trace {
	if !sim.Fallible(s.b, probe) && !sim.Masks(s.b.World(), s.b.Callee(probe)) {
		return nil
	}
	trace := s.failing(probe)
	for _, n := range []ast.Expr{s.Node, s.At} {
		if !slices.ContainsFunc(trace[n], func(seen sim.Sighting) bool {
			return (seen.Late || n.Pos() < probe.Pos()) && !(sure && seen.Doubtful())
		}) {
			return nil
		}
	}
	return trace
}

// shortens reports whether the failure takes the last element off a tree's path.
func (s *site) shortens(probe *ast.CallExpr) bool {
	return slices.ContainsFunc(s.trees(), func(target ast.Expr) bool {
		if !s.inputsOf(target)[probe] {
			return false
		}
		return slices.ContainsFunc(values(s.despite(probe, true), target), func(v sim.Value) bool {
			return v.Assumed && v.Kind == sim.Text && slices.ContainsFunc(pathsOf(s.plain(), target), func(p string) bool {
				dir, _ := sim.Split(p)
				return dir != "" && dir == sim.Clean(v.Text)
			})
		})
	})
}
