package hazard

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
)

// parentDir finds a recursive delete of the directory around a path.
//
//	os.RemoveAll(filepath.Dir(binary))
func parentDir(s *site) string {
	for _, target := range s.trees() {
		if slices.ContainsFunc(values(s.shaped(), target), s.isForeignParent) && !s.examines(target) {
			return fmt.Sprintf("%s is the directory around a path, so everything beside that path goes too, and for a bare name it is the working directory.", flow.Quote(target))
		}
	}
	return ""
}

func (s *site) isForeignParent(v sim.Value) bool {
	child, last := sim.Split(v.Text)
	if v.Kind != sim.Text || v.Assumed || last != sim.Up && last != ".." {
		return false
	}
	if made, _ := s.session.Symbol(child); made.Origin == sim.Made {
		call, _ := made.Node.(*ast.CallExpr)
		return call != nil && len(call.Args) == 2 && !s.session.Holds(made.Base, sim.Made)
	}
	return !s.session.Holds(child, sim.Made)
}

// examines reports whether a condition hands the target to a function, which may
// establish whose it is.
func (s *site) examines(target ast.Expr) bool {
	for _, guard := range s.guards() {
		for _, call := range s.callsBehind(guard) {
			if _, destroys := s.effectAt(call); destroys || sim.HasPrefix(s.b.Callee(call), "mkdir") {
				continue
			}
			isStat := sim.HasPrefix(s.b.Callee(call), "stat", "lstat")
			if slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
				return s.relate(arg, target, func(p, dir string) bool { return sim.Within(p, dir) && (p != dir || !isStat) })
			}) {
				return true
			}
		}
	}
	return false
}
