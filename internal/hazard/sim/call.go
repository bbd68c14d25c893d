package sim

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
)

// An invocation is a call with one combination of its arguments.
type invocation struct {
	*frame
	call   *ast.CallExpr
	callee types.Object
	name   string  // flow.Name of the callee
	args   []Value // the receiver first
	st     *state
}

func (f *frame) call(call *ast.CallExpr, st *state) (out []tuple) {
	if f.b.Info.Types[call.Fun].IsType() && len(call.Args) == 1 {
		return f.convert(call, st)
	}
	callee := f.b.Callee(call)
	if _, isFunc := callee.(*types.Func); !isFunc && f.closure(call.Fun, st) == nil {
		f.eval(call.Fun, st)
	}
	exprs := f.b.Arguments(call)
	for _, args := range f.values(exprs, st) {
		if len(exprs) == 1 && len(Results(f.b, exprs[0])) == 1 {
			args = args[:1]
		}
		c := invocation{f, call, callee, flow.Name(callee), args, st}
		for _, results := range c.invoke() {
			if len(results) == 0 { // the call has no type
				results = tuple{f.at(call, 0)}
			}
			if !slices.ContainsFunc(out, func(t tuple) bool { return slices.Equal(t, results) }) {
				out = append(out, results)
			}
		}
	}
	return out
}

func (f *frame) convert(call *ast.CallExpr, st *state) (out []tuple) {
	t := f.b.Info.TypeOf(call)
	for _, v := range f.eval(call.Args[0], st) {
		switch {
		case v.Kind == Zero && flow.IsString(t):
			v.Kind = Text
		case v.Kind == Number && flow.IsString(t):
			v = text(string(rune(v.Int))).from(v)
		}
		out = append(out, tuple{v})
	}
	return out
}

func (c invocation) invoke() []tuple {
	if c.call == c.Fails || c.probesFail && IsProbe(c.b, c.call) {
		return c.fail()
	}
	if literal := c.closure(c.call.Fun, c.st); literal != nil {
		return c.literal(literal, c.args, c.st)
	}
	if out := c.modelled(); out != nil {
		return out
	}
	if c.halts() {
		return nil
	}
	c.overwriteArguments()
	if out, ok := c.follow(); ok {
		return out
	}
	return c.unfollowed()
}

// halts reports whether the call never returns. Asking loads the callee, so only
// the last call of a block that is not the function's own is asked about.
func (c invocation) halts() bool {
	stmt, ok := c.b.Parent(c.call).(*ast.ExprStmt)
	if !ok {
		return false
	}
	block := c.b.Parent(stmt)
	list := flow.Statements(block)
	return len(list) > 0 && list[len(list)-1] == stmt && c.b.Halts(stmt)
}

// fail returns the results of a call that is assumed to fail.
func (c invocation) fail() []tuple {
	c.st.late = true
	for _, v := range append(Destinations(c.b, c.call), c.Unfilled...) {
		c.st.cells.set(cell{v: v}, zeroOf(v.Type()).assumed())
	}
	if !Fallible(c.b, c.call) {
		out := summarizeMasked(c.b.World(), c.callee).instantiate(c)
		for _, results := range out {
			v := &results[0]
			v.Assumed = v.Assumed || v.Kind == Bool || v.Kind == Zero || v.Kind != Unknown && v.Text == "" && v.Int == 0
		}
		return out
	}
	return []tuple{c.failure("")}
}

// failure returns zero results and an error. why explains an empty string.
func (c invocation) failure(why string) (results tuple) {
	for i, t := range Results(c.b, c.call) {
		v := zeroOf(t).assumed()
		if flow.IsError(t) {
			v.Kind, v.Text = Failure, c.at(c.call, i).Text
		} else if holdsText(t) {
			v.Blank = why
		}
		results = append(results, v)
	}
	return results
}

// orFailure adds to the outcome of a call that returns a path and an error the
// outcome in which the path is empty.
func (c invocation) orFailure(path Value) []tuple {
	if !c.attends(c.call) {
		return []tuple{{path, c.at(c.call, 1)}}
	}
	return []tuple{{path, {Kind: Zero}}, c.failure("the error of " + flow.Quote(c.call.Fun) + " does not stop it")}
}

// overwriteArguments forgets the variables that the callee can fill.
func (c invocation) overwriteArguments() {
	for _, v := range Destinations(c.b, c.call) {
		symbol := Symbol{Origin: Input, Label: v.Name(), Type: v.Type()}
		c.st.cells.set(cell{v: v}, c.unknown(symbolKey{owner: c.calls, node: c.call, object: v}, symbol))
	}
	for _, arg := range c.b.Arguments(c.call) {
		if v := c.local(arg); v != nil && c.st.cells.get(cell{v: v}) == (Value{Kind: Zero}) {
			if _, isMap := v.Type().Underlying().(*types.Map); isMap {
				c.store(arg, c.fresh(), c.st)
			}
		}
	}
}

// unfollowed returns what can be said of a call by its types.
func (c invocation) unfollowed() []tuple {
	resultTypes := Results(c.b, c.call)
	failed := slices.IndexFunc(c.args, func(v Value) bool { return v.Kind == Failure })
	assumed := slices.ContainsFunc(c.args, func(v Value) bool { return v.Assumed })
	if assumed && Asserts(c.callee) {
		return nil
	}
	if len(resultTypes) == 0 {
		return each(Value{Kind: Zero})
	}
	var results tuple
	for i, t := range resultTypes {
		v := c.result(i, t)
		switch {
		case failed >= 0 && flow.IsError(t):
			v = c.args[failed]
		case failed >= 0 && c.args[failed].Assumed && flow.IsBool(t):
			v = truth(false)
		}
		if !validatesNothing(c.callee) {
			v = v.from(c.args...)
		}
		v.Followed = false
		results = append(results, v)
	}
	if len(results) == 2 && holdsText(resultTypes[0]) && flow.IsError(resultTypes[1]) && !assumed {
		return append([]tuple{results}, c.orFailure(results[0])[1:]...)
	}
	return []tuple{results}
}

// result returns a result that is not known. A getter returns the same text
// each time.
func (c invocation) result(i int, t types.Type) Value {
	key := symbolKey{owner: c.calls, node: c.call, index: i}
	if flow.IsString(t) && !Fallible(c.b, c.call) {
		key = symbolKey{owner: strings.Join(texts(c.args), listEnd), object: c.callee, index: i}
	}
	symbol := Symbol{Node: c.call, Type: t}
	if i == 0 {
		symbol.Origin = c.origin()
	}
	if symbol.Origin != Other {
		symbol.Label = flow.Quote(c.call)
	}
	return c.unknown(key, symbol)
}

func holdsText(t types.Type) bool {
	return flow.IsString(t) || types.Identical(t, types.NewSlice(types.Typ[types.Byte]))
}
