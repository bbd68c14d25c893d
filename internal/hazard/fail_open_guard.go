package hazard

import (
	"go/ast"
	"slices"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
	"github.com/destructlint/destructlint/internal/packs"
	"github.com/destructlint/destructlint/internal/rules"
)

// permits reports whether the failure settles every test of the probe's result
// in favour of the site.
func (s *site) permits(probe *ast.CallExpr) bool {
	tests := slices.DeleteFunc(slices.Clone(s.guards()), func(guard ast.Expr) bool {
		return !s.inputsOf(guard)[probe] || s.testsOnlyFailure(guard) || !s.protects(guard)
	})
	if len(tests) == 0 || s.isLargerJob() || !s.looksAtVictim(probe) || s.givesUp() || s.core.HasModel(probe, packs.Prompt) || s.isStale() || s.renews(probe) && !s.asksIfEmpty(tests, probe) {
		return false
	}
	trace := s.despite(probe, true)
	return trace != nil && !s.findsBroken(probe, trace) && !slices.ContainsFunc(tests, func(test ast.Expr) bool {
		return slices.ContainsFunc(trace[test], func(seen sim.Sighting) bool { return seen.Late && seen.Value.Kind == sim.Unknown })
	})
}

// looksAtVictim reports whether the site destroys in bulk, and the probe is handed what
// it destroys or a path within that. Any other probe only decides whether it is time to
// tidy up. Version 1 does not ask.
func (s *site) looksAtVictim(probe *ast.CallExpr) bool {
	victims := s.Targets
	if s.Command != nil && len(s.Command.Operands) > 0 && s.Rule != rules.ResetHard {
		victims = s.Command.Operands
	}
	return !s.byStructure || s.IsBulk() && (len(victims) == 0 && s.Inner == nil || slices.ContainsFunc(callsIn(probe), func(call *ast.CallExpr) bool {
		return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
			return slices.ContainsFunc(victims, func(victim ast.Expr) bool { return s.relate(arg, victim, sim.Within) })
		})
	}))
}

// isStale reports whether the site removes a socket, a lock or a pid file. Those hold no
// data, and that they cannot be read is the test for whether they are in use.
func (s *site) isStale() bool {
	return s.Rule == rules.Remove && len(s.Targets) == 1 && slices.ContainsFunc(pathsOf(s.shaped(), s.Targets[0]), func(path string) bool {
		_, name := sim.Split(path)
		return says(name, "pid lock lck sock socket")
	})
}

// protects reports whether a guard is there for the site's sake. One that only
// chooses other work, which may fail, is not, unless that work is all that stands
// before a whole tree or checkout goes.
func (s *site) protects(guard ast.Expr) bool {
	for parent := range s.b.Ancestors(guard) {
		stmt, ok := parent.(*ast.IfStmt)
		if !ok {
			continue
		}
		if flow.Contains(stmt, s.At) || !flow.Contains(stmt.Cond, guard) || stmt.Else == nil && (s.Recursive || s.Rule.Family() == rules.Git) {
			return true
		}
		return slices.ContainsFunc(s.exitsIn(stmt), func(exit ast.Node) bool {
			return !slices.ContainsFunc(s.enclosing(exit, stmt), s.testsOnlyFailure)
		})
	}
	return true
}

// renews reports whether the site is part of writing its target anew: a write, a
// file's removal ahead of one, or the rebuilding of a directory that the code
// has found unreadable.
func (s *site) renews(probe *ast.CallExpr) bool {
	isTarget := func(e ast.Expr) bool {
		return slices.ContainsFunc(s.Targets, func(target ast.Expr) bool { return s.samePath(e, target) })
	}
	if s.Recursive {
		_, dropped := s.errorVariable(probe)
		return !dropped && sim.Fallible(s.b, probe) && slices.ContainsFunc(s.calls, func(call *ast.CallExpr) bool {
			return call.Pos() > s.At.End() && sim.HasPrefix(s.b.Callee(call), "mkdir") && slices.ContainsFunc(call.Args, isTarget)
		})
	}
	return writes(s.Effect) || slices.ContainsFunc(s.effects, func(e effect.Effect) bool {
		return e.At != nil && e.At.Pos() >= s.At.Pos() && destination(e) != nil && isTarget(destination(e))
	})
}

// findsBroken reports whether the probe is a predicate such as isValid, for which
// false is the right answer to a failure.
func (s *site) findsBroken(probe *ast.CallExpr, trace sim.Trace) bool {
	ofSameFile := s.callsOwn(probe) && s.Rule == rules.Remove && len(s.Targets) == 1 && s.takes(probe, s.core.Operand(s.Targets[0], s.At))
	return flow.IsBool(s.b.Info.TypeOf(probe)) && (ofSameFile || s.spells(lastName(probe.Fun), "valid ok clean healthy intact complete fresh")) &&
		slices.ContainsFunc(trace[probe], func(seen sim.Sighting) bool { return seen.Value.Int == 0 })
}

// asksIfEmpty reports whether a write waits for its own file to be empty. Any
// other test before a write, such as for equal content, only saves work.
func (s *site) asksIfEmpty(tests []ast.Expr, probe *ast.CallExpr) bool {
	return s.readsDestination(probe) && !slices.ContainsFunc(tests, func(test ast.Expr) bool {
		comparison, ok := test.(*ast.BinaryExpr)
		return !ok || s.b.Info.Types[comparison.Y].Value == nil || !s.spells(comparison.X, "len")
	})
}
