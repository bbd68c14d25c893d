package provenance

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/shape"
)

// Takers returns a step for each call that is handed a function literal around n, and
// that may decide not to run it: by its own tests, by a bool argument, or by asking.
//
//	ui.ConfirmIf(dirty, func() { os.RemoveAll(dir) })
func (f *Function) Takers(n ast.Node) []Step {
	var steps []Step
	inLiteral := false
	for parent, child := range f.body.Ancestors(n) {
		_, isLiteral := parent.(*ast.FuncLit)
		call, _ := parent.(*ast.CallExpr)
		if inLiteral = inLiteral || isLiteral; !inLiteral || call == nil || child == call.Fun || f.body.Instruction(call) == nil {
			continue
		}
		if m := f.takerMeaning(f.body.Instruction(call), slices.Index(f.body.Arguments(call), child.(ast.Expr))); !m.IsZero() {
			label := "test in `" + flow.Quote(call.Fun) + "`"
			steps = append(steps, Step{Label: label, Meaning: m, Place: f.Step(call, "the "+label)})
		}
	}
	return steps
}

func (f *Function) takerMeaning(call ir.CallInstruction, param int) (m shape.Meaning) {
	at := point{instr: call}
	for _, arg := range call.Common().Args {
		if _, isConstant := arg.(*ir.Const); flow.IsBool(arg.Type()) && !isConstant {
			m = m.Plus(f.meaning(ref{value: arg}, at, helperDepth))
		}
	}
	callee, _ := calleeOf(call).(*types.Func)
	if callee == nil {
		return m
	}
	if params := flow.Params(callee.Signature()); f.isFirstParty(callee) && param < len(params) && isFunc(params[param].Type()) {
		m = m.Plus(f.testsBeforeCallback(callee, param).Closed())
	}
	if NamesConsent(callee.Name()) {
		m = m.Plus(shape.Meaning{Digest: shape.Word("asks"), Traits: shape.Consent})
	}
	return m
}

// testsBeforeCallback identifies the tests, other than for failure, under which fn calls
// the function that it is given.
func (a *Analysis) testsBeforeCallback(fn *types.Func, param int) shape.Meaning {
	return a.meaningSummaries.Get(fn, fmt.Sprint("/callback/", param), func() shape.Meaning {
		f := a.followed(fn, likely)
		if f == nil {
			return shape.Meaning{}
		}
		var tests []shape.Meaning
		for _, call := range f.indexed().calls {
			if f.resolve(call.Common().Value) != f.body.IR().Params[param] {
				continue
			}
			for _, t := range f.testsAt(point{instr: call}) {
				if !t.OnFailure() && !t.IsForNil() {
					tests = append(tests, t.meaning(1).Closed())
				}
			}
		}
		return shape.Either(tests...)
	})
}
