package hazard

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/hazard/sim"
	"github.com/destructlint/destructlint/internal/provenance"
)

// An argument is what one call gives a parameter.
type argument struct {
	caller *function
	call   *ast.CallExpr
	expr   ast.Expr
}

// arguments returns what the function's own package passes for a parameter. all
// says that there are such calls, and that there can be no others.
func (fn *function) arguments(param int) (args []argument, all bool) {
	self, ok := fn.b.Objects[0].(*types.Func)
	if !ok {
		return nil, false
	}
	bodies, ok := sim.Mentioning(fn.b, self.Name())
	if !ok {
		return nil, true // too many to judge
	}
	references := 0
	for _, b := range bodies {
		if b == fn.b {
			continue
		}
		caller := fn.finder.function(b, nil)
		for n := range ast.Preorder(b.Syntax) {
			switch n := n.(type) {
			case *ast.Ident:
				if used, ok := b.Info.Uses[n].(*types.Func); ok && used.Origin() == self {
					references++
				}
			case *ast.CallExpr:
				if given := b.Arguments(n); b.Callee(n) == self && param < len(given) {
					args = append(args, argument{caller, n, given[param]})
				}
			}
		}
	}
	private := !self.Exported() || fn.b.File.Test || self.Pkg().Name() == "main"
	return args, private && len(args) > 0 && len(args) == references
}

func (a argument) walk(scenario sim.Scenario) sim.Trace {
	scenario.Focus = []ast.Expr{a.expr}
	return a.caller.session.Walk(a.caller.b, scenario)
}

// isOfKeptLiteral reports whether the argument is an untested parameter of a function
// literal whose calls are out of sight.
//
//	register(func(name string) { drop(name) })
func (a argument) isOfKeptLiteral() bool {
	o := a.caller.core.Operand(a.expr, a.call)
	return a.caller.core.Timing(a.call) == provenance.Later && o.UntestedInput() != nil && slices.ContainsFunc(o.Handed().Params, provenance.OfLiteral)
}
