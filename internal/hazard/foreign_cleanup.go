package hazard

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
	"github.com/destructlint/destructlint/internal/provenance"
	"github.com/destructlint/destructlint/internal/rules"
)

// foreignCleanup finds a failure that takes with it a directory which may have
// been there before.
//
//	os.MkdirAll(dir, 0o755)
//	if err := clone(dir); err != nil { os.RemoveAll(dir) }
func foreignCleanup(s *site) string {
	if len(s.trees()) == 0 || !s.givesUp() || s.refused() != nil {
		return ""
	}
	for _, target := range s.trees() {
		for _, path := range pathsOf(s.shaped(), target) {
			if s.mayPreexist(path) && !s.clearedEarlier(target) && !s.disposable(target) && !s.restores(target, nil) && !s.asksOwnership(target) && !s.wasClaimed(target) {
				return fmt.Sprintf("%s may have held files before this function ran, and a failure deletes them with the unfinished work.", flow.Quote(target))
			}
		}
	}
	return ""
}

// mayPreexist reports whether the path is a parameter or was given to MkdirAll,
// and nothing has shown it to be new.
func (s *site) mayPreexist(path string) bool {
	if s.noted(sim.Claimed, path) || s.noted(sim.Absent, path) && !s.noted(sim.Present, path) || s.isUnique(path) {
		return false
	}
	if symbol, _ := s.session.Symbol(path); symbol.Origin == sim.Param {
		args, all := s.arguments(symbol.Index)
		return !all || slices.ContainsFunc(args, argument.mayPreexist)
	}
	return s.noted(sim.Ensured, path) && slices.ContainsFunc(s.calls, func(call *ast.CallExpr) bool {
		return slices.ContainsFunc(s.shaped()[call], func(seen sim.Sighting) bool { return seen.Value.Notes.Has(sim.Ensured, path) }) &&
			slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return slices.Contains(pathsOf(s.shaped(), arg), path) })
	})
}

func (a argument) mayPreexist() bool {
	trace := a.walk(sim.Scenario{})
	return slices.ContainsFunc(trace[a.expr], func(seen sim.Sighting) bool {
		path := sim.Clean(seen.Value.Text)
		return !seen.Value.Assumed && !a.caller.isUnique(path) && !seen.Notes.Has(sim.Claimed, path) && !seen.Notes.Has(sim.Absent, path)
	})
}

// isUnique reports whether the path is temporary, or has a part that is made up anew.
func (fn *function) isUnique(path string) bool {
	return strings.ContainsFunc(path, func(r rune) bool {
		symbol, _ := fn.session.Symbol(string(r))
		if call, ok := symbol.Node.(*ast.CallExpr); ok && symbol.Origin == sim.Other {
			return mentions(fn.inputs(call), func(n ast.Node) bool {
				id, ok := n.(*ast.Ident)
				return ok && says(id.Name, "uuid ulid rand random now unique generate getpid nonce")
			})
		}
		return symbol.Origin == sim.Made
	})
}

// clearedEarlier reports whether the function had already removed the target, or
// moved it away.
func (s *site) clearedEarlier(target ast.Expr) bool {
	return slices.ContainsFunc(s.effects, func(e effect.Effect) bool {
		if e.At == nil || e.At.End() > s.At.Pos() || len(e.Targets) == 0 || e.Rule == rules.Overwrite || s.deferred(e.At) {
			return false
		}
		return s.b.MayPrecede(e.At, s.At, nil) && slices.ContainsFunc(e.Targets, func(t ast.Expr) bool { return s.relate(target, t, sim.Within) })
	})
}

// restores reports whether something is moved to the target afterwards, other
// than the given source.
func (s *site) restores(target, except ast.Expr) bool {
	return slices.ContainsFunc(s.effects, func(e effect.Effect) bool {
		return moves(e) && e.At != nil && e.At.Pos() > s.At.End() && destination(e) != nil &&
			s.samePath(destination(e), target) && !s.samePath(e.Targets[0], except) && s.b.MayPrecede(s.At, e.At, nil)
	})
}

// asksOwnership reports whether a condition of the site may say whose the
// directory is: a flag such as "created", or a look inside it.
func (s *site) asksOwnership(target ast.Expr) bool {
	for _, guard := range s.guards() {
		if s.spells(guard, "created made existed preexisting fresh own owned owns") || s.byStructure && s.isToldByCaller(guard) {
			return true
		}
		for _, call := range s.callsBehind(guard) {
			looks := s.spells(lastName(call.Fun), "empty absent owned ours managed marker missing exist exists") ||
				s.callsOwn(call) && slices.ContainsFunc(sim.Results(s.b, call), flow.IsBool)
			if !looks || !slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return s.relate(arg, target, sim.Within) }) || s.sawPresent(target) {
				continue
			}
			// That one file in it is absent says nothing of the others.
			if !slices.Contains(s.core.Looks(s.At), provenance.Look{Call: call}) {
				return true
			}
			s.wider = true
		}
	}
	return false
}

// isToldByCaller reports whether the condition is a parameter or a field, and so is
// not the function's own record of how far it has come.
func (s *site) isToldByCaller(condition ast.Expr) bool {
	v := s.variable(lastName(condition))
	return v != nil && flow.IsBool(v.Type()) && (v.IsField() || slices.Contains(s.b.Params(), v))
}

func (s *site) sawPresent(target ast.Expr) bool {
	return slices.ContainsFunc(pathsOf(s.shaped(), target), func(path string) bool {
		return s.noted(sim.Present, path)
	})
}
