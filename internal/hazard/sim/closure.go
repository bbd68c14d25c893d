package sim

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// closure returns the function literal that e is or holds, if it is known.
func (f *frame) closure(e ast.Expr, st *state) *ast.FuncLit {
	if literal, ok := ast.Unparen(e).(*ast.FuncLit); ok {
		return literal
	}
	if v := st.cells.get(cell{v: f.variable(e)}); v.Kind == Closure {
		symbol, _ := f.Symbol(v.Text)
		literal, _ := symbol.Node.(*ast.FuncLit)
		return literal
	}
	return nil
}

// literal runs a function literal, with unknown arguments if args is nil.
func (f *frame) literal(literal *ast.FuncLit, args []Value, st *state) []tuple {
	sig, ok := f.b.Info.TypeOf(literal).(*types.Signature)
	if !ok || slices.Contains(f.running, literal) {
		return each(f.fresh())
	}
	f.running = append(f.running, literal)
	defer func() { f.running = f.running[:len(f.running)-1] }()
	for _, v := range flow.Params(sig)[min(len(args), sig.Params().Len()):] {
		symbol := Symbol{Label: v.Name(), Type: v.Type()}
		if isWalkFunc(sig) {
			symbol.Origin = Listed
		} else if isRequest(v.Type()) || isStrings(v.Type()) && v.Name() == "args" && !sig.Variadic() {
			symbol.Origin = Input
		}
		args = append(slices.Clip(args), f.unknown(symbolKey{owner: f.calls, object: v}, symbol))
	}
	inner := st.clone()
	out := f.activate(sig, literal.Body, args, inner)
	f.forget(literal, st, func(Value) bool { return true })
	st.late = st.late || f.Fails != nil && flow.Contains(literal, f.Fails)
	return out
}
