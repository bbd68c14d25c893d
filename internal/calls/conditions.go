package calls

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
)

// An answer says whether a call is destructive.
type answer int

const (
	no answer = iota
	maybe
	yes
)

// A condition decides by the arguments whether a call of fn is destructive.
type condition func(b *flow.Body, fn *types.Func, call *ast.CallExpr) answer

// Applies reports whether a call of fn meets the conditions of the sink, and
// whether that is certain.
func Applies(sink *packs.Sink, b *flow.Body, fn *types.Func, call *ast.CallExpr) (applies, certain bool) {
	verdict := yes
	if when := conditionOf(sink); when != nil {
		verdict = when(b, fn, call)
	}
	return verdict != no, verdict == yes
}

// conditionOf returns the condition of a sink, or nil if it has none.
func conditionOf(sink *packs.Sink) condition {
	if len(sink.When)+len(sink.Unless) == 0 {
		return nil
	}
	return func(b *flow.Body, fn *types.Func, call *ast.CallExpr) answer {
		anyOf := func(conditions []packs.Condition) (result answer) {
			for _, c := range conditions {
				result = max(result, predicate(c)(b, fn, call))
			}
			return result
		}
		switch {
		case anyOf(sink.Unless) == yes:
			return no
		case len(sink.When) == 0:
			return yes
		}
		return anyOf(sink.When)
	}
}

func predicate(c packs.Condition) condition {
	switch {
	case c.Flag != "":
		return mayHaveFlag(c.Flag)
	case c.WithoutFlag != "":
		return lacksFlag(c.WithoutFlag)
	case c.RefSpec != "":
		return hasRefSpec(c.RefSpec)
	case c.ForcedInto != "":
		return isForcedInto(c.ForcedInto)
	case c.Mentions != "":
		return mentions(c.Mentions)
	case c.Kind != "":
		return isOfKind(c.Kind)
	case c.Spread:
		return isSpread
	case c.Empty != nil:
		return mayBeEmpty(*c.Empty)
	}
	return mayHaveOption(c.Option, c.Is)
}

// mayHaveFlag holds if the call's flags may include the named constant.
func mayHaveFlag(name string) condition {
	return func(b *flow.Body, fn *types.Func, call *ast.CallExpr) answer {
		possible, sure := flagState(b, fn, call, name)
		if sure {
			return yes
		}
		return possible
	}
}

// lacksFlag holds unless the call's flags are sure to include the named constant.
func lacksFlag(name string) condition {
	return func(b *flow.Body, fn *types.Func, call *ast.CallExpr) answer {
		if _, sure := flagState(b, fn, call, name); sure {
			return no
		}
		return yes
	}
}

// flagState looks at the first integer argument after the last path.
func flagState(b *flow.Body, fn *types.Func, call *ast.CallExpr, name string) (possible answer, sure bool) {
	params := flow.Params(fn.Signature())
	paths := pathParams(fn.Signature())
	if len(paths) == 0 {
		return maybe, false
	}
	index, args := paths[len(paths)-1]+1, b.Arguments(call)
	if index >= len(params) {
		return yes, false // this system's variant has no flags
	}
	mask, known := findConstant(fn.Pkg(), b.Package.Types, name)
	if !known || index >= len(args) {
		return maybe, false
	}
	return bits{b, mask, map[*flow.Def]bool{}}.of(args[index])
}

// findConstant looks in the callee's package, and then in os as either package
// imports it.
func findConstant(callee, caller *types.Package, name string) (constant.Value, bool) {
	for _, pkg := range slices.Concat([]*types.Package{callee}, callee.Imports(), caller.Imports()) {
		if pkg == callee || pkg.Path() == "os" || pkg.Path() == "syscall" {
			if c, ok := pkg.Scope().Lookup(name).(*types.Const); ok {
				return c.Val(), true
			}
		}
	}
	return nil, false
}

// bits follows one flag through an integer expression.
type bits struct {
	body *flow.Body
	mask constant.Value
	seen map[*flow.Def]bool
}

func (f bits) of(e ast.Expr) (possible answer, sure bool) {
	if v := f.body.Info.Types[e].Value; v != nil && v.Kind() == constant.Int {
		if constant.Sign(constant.BinaryOp(v, token.AND, f.mask)) != 0 {
			return yes, true
		}
		return no, false
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		x, xSure := f.of(e.X)
		y, ySure := f.of(e.Y)
		switch {
		case e.Op == token.OR:
			return max(x, y), xSure || ySure
		case e.Op == token.AND:
			return min(x, y), xSure && ySure
		case e.Op == token.AND_NOT && ySure:
			return no, false
		case e.Op == token.AND_NOT:
			return x, false
		}
	case *ast.CallExpr:
		if len(e.Args) == 1 && f.body.Info.Types[e.Fun].IsType() {
			return f.of(e.Args[0])
		}
	case *ast.Ident:
		if v, ok := f.body.Info.Uses[e].(*types.Var); ok && !flow.IsGlobal(v) {
			return f.ofLocal(v)
		}
	}
	return maybe, false
}

func (f bits) ofLocal(v *types.Var) (possible answer, sure bool) {
	defs := f.body.Defs(v)
	for _, def := range defs {
		assign, _ := def.Node.(*ast.AssignStmt)
		switch {
		case f.seen[def], def.Kind == flow.Zero, assign != nil && assign.Tok == token.AND_NOT_ASSIGN:
		case def.Kind == flow.Assigned && def.Index < 0, assign != nil && assign.Tok == token.OR_ASSIGN:
			f.seen[def] = true
			p, s := f.of(def.Value)
			possible, sure = max(possible, p), s && len(defs) == 1
		default:
			possible = max(possible, maybe)
		}
	}
	return possible, sure
}
