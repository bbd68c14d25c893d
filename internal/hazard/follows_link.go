package hazard

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
	"github.com/destructlint/destructlint/internal/shape"
)

// followsLink finds a link that is mistaken for what it leads to.
//
//	if _, err := os.Stat(to); os.IsNotExist(err) { os.Rename(from, to) }
func followsLink(s *site) string {
	if moves(s.Effect) && len(s.rooted()) == 2 && s.statFindsFree(s.Targets[1]) && !s.installsOwn() && !s.invented(s.Targets[1]) {
		return fmt.Sprintf("Stat reports a dangling link as absent, so this replaces a link at %s.", flow.Quote(s.Targets[1]))
	}
	for _, target := range s.files() {
		if slices.ContainsFunc(values(s.shaped(), target), func(v sim.Value) bool { return v.Followed }) && !s.examines(target) {
			return fmt.Sprintf("%s is where a listed link leads, so files outside the tree are lost.", flow.Quote(target))
		}
	}
	if len(s.files()) > 0 && s.descendsByStat() {
		return "This walk asks Stat what is a directory, so it descends through links and destroys files outside the tree."
	}
	return ""
}

func (s *site) statFindsFree(to ast.Expr) bool {
	for _, path := range pathsOf(s.shaped(), to) {
		if s.noted(sim.Absent, path) && !s.noted(sim.Present, path) && !s.noted(sim.Resolved, path) {
			return true
		}
	}
	return false
}

// invented reports whether a helper made the name up by looking for a free one.
// Nobody puts a link at such a name, nor at one that the program has put together or keeps in a field.
func (s *site) invented(to ast.Expr) bool {
	if s.byStructure && slices.ContainsFunc(s.core.Operand(to, s.At).Shape(), func(p shape.Path) bool {
		hole, _ := p.Hole()
		return hole.Kind != shape.Input && (hole.Kind != shape.Param || hole.Slot().Access != "")
	}) {
		return true
	}
	return mentions(s.inputsOf(to), func(n ast.Node) bool {
		call, ok := n.(*ast.CallExpr)
		return ok && (s.spells(lastName(call.Fun), "next unique unused free available") || s.callsOwn(call))
	})
}

// descendsByStat reports whether the function lists a directory and calls itself,
// guided by Stat and blind to links.
func (s *site) descendsByStat() bool {
	if s.b.Func() == nil || s.spells(s.b.Func(), "lstat symlink symlinks readlink") {
		return false
	}
	lists := slices.ContainsFunc(s.calls, func(call *ast.CallExpr) bool { return sim.HasPrefix(s.b.Callee(call), "readdir") })
	return lists && s.Callee != s.b.Objects[0] && slices.ContainsFunc(s.calls, func(call *ast.CallExpr) bool {
		if s.b.Callee(call) != s.b.Objects[0] {
			return false
		}
		asked := false
		for _, guard := range s.guardsOf(call) {
			if test, ok := guard.(*ast.CallExpr); ok && sim.HasPrefix(s.b.Callee(test), "isdir") {
				if !slices.ContainsFunc(s.callsBehind(test), func(c *ast.CallExpr) bool { return flow.Name(s.b.Callee(c)) == "os.Stat" }) {
					return false
				}
				asked = true
			}
		}
		return asked && s.firstRemoval()
	})
}

// firstRemoval reports whether the site is the first of its function's own, so
// that a fault of the whole walk is told once.
func (s *site) firstRemoval() bool {
	i := slices.IndexFunc(s.effects, func(e effect.Effect) bool { return !writes(e) && !e.Proven && e.Callee != s.b.Objects[0] })
	return i >= 0 && s.effects[i].Node == s.Node
}
