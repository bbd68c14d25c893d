package sim

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
)

// eval returns the values that e may have; none if it never returns.
func (f *frame) eval(e ast.Expr, st *state) []Value {
	var values []Value
	for _, results := range f.results(e, st) {
		values = append(values, results[0].from(Value{Notes: results[len(results)-1].Notes}))
	}
	return values
}

// results is eval for an expression that may have several results.
func (f *frame) results(e ast.Expr, st *state) []tuple {
	if f.steps++; f.steps > maxSteps {
		return nil
	}
	outcomes := f.compute(e, st)
	outcomes = outcomes[:min(len(outcomes), maxAlternatives)]
	for _, results := range outcomes {
		for i, v := range results {
			results[i] = st.refined(v)
		}
		if f.True != nil && f.True(f.b, e) {
			results[0] = truth(true).assumed()
		}
		f.record(e, results[len(results)-1], st)
	}
	return outcomes
}

// values returns each combination of the values of the expressions.
func (f *frame) values(exprs []ast.Expr, st *state) []tuple {
	if len(exprs) == 1 {
		return f.results(exprs[0], st)
	}
	combinations := []tuple{nil}
	for _, e := range exprs {
		var next []tuple
		for _, v := range f.eval(e, st) {
			for _, before := range combinations {
				next = append(next, append(slices.Clip(before), v))
			}
		}
		combinations = next[:min(len(next), maxAlternatives)]
	}
	return combinations
}

// refined returns v as the tests so far have shown it to be.
func (st *state) refined(v Value) Value {
	if known, ok := st.cells.lookup(cell{owner: v.Text}); ok && v.Kind == Unknown {
		return known.from(v)
	}
	return v
}

func each(values ...Value) []tuple {
	outcomes := make([]tuple, len(values))
	for i, v := range values {
		outcomes[i] = tuple{v}
	}
	return outcomes
}

// withSlash turns the separator of a Windows build into "/", as which the walk
// knows it. A backslash that e spells out stays.
func withSlash(v Value, e ast.Expr) Value {
	if v.Int != '\\' && !strings.Contains(v.Text, `\`) {
		return v
	}
	for n := range ast.Preorder(e) {
		if id, ok := n.(*ast.Ident); ok && strings.Contains(strings.ToLower(id.Name), "sep") {
			if v.Text = strings.ReplaceAll(v.Text, `\`, "/"); v.Kind == Number {
				v.Int = '/'
			}
			break
		}
	}
	return v
}

func (f *frame) compute(e ast.Expr, st *state) []tuple {
	if c := f.b.Info.Types[e].Value; c != nil {
		if v, ok := fromConstant(c); ok {
			return each(withSlash(v, e))
		}
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.results(e.X, st)
	case *ast.StarExpr:
		return f.results(e.X, st)
	case *ast.Ident:
		return each(f.name(e, e, st)...)
	case *ast.SelectorExpr:
		return each(f.selector(e, st)...)
	case *ast.CallExpr:
		return f.call(e, st)
	case *ast.UnaryExpr:
		return f.unary(e, st)
	case *ast.BinaryExpr:
		return f.binary(e, st)
	case *ast.IndexExpr:
		return f.index(e, st)
	case *ast.SliceExpr:
		return f.slice(e, st)
	case *ast.CompositeLit:
		return f.composite(e, st)
	case *ast.FuncLit:
		f.literal(e, nil, st)
	case *ast.TypeAssertExpr:
		return f.assertion(e, st)
	}
	return each(f.at(e, 0))
}

// at returns the value that is known only as a result of n.
func (f *frame) at(n ast.Node, index int) Value {
	return f.unknown(symbolKey{owner: f.calls, node: n, index: index}, Symbol{Node: n})
}

func (f *frame) name(e ast.Expr, id *ast.Ident, st *state) []Value {
	switch obj := f.b.Info.ObjectOf(id).(type) {
	case *types.Nil:
		return []Value{{Kind: Zero}}
	case *types.Var:
		v, ok := st.cells.lookup(cell{v: obj})
		switch {
		case !ok && flow.IsGlobal(obj):
			return f.global(e, obj)
		case !ok:
			v = f.unknown(symbolKey{owner: f.calls, object: obj}, Symbol{Label: obj.Name()})
		case v.Kind == Closure: // it is handed on, and may be called at once
			f.literal(f.closure(id, st), nil, st)
		}
		return []Value{v}
	}
	return []Value{f.at(e, 0)}
}

func (f *frame) selector(e *ast.SelectorExpr, st *state) (values []Value) {
	selection := f.b.Info.Selections[e]
	if selection == nil {
		return f.name(e, e.Sel, st)
	}
	field, isField := selection.Obj().(*types.Var)
	for _, owner := range f.eval(e.X, st) {
		switch {
		case !isField:
			values = append(values, f.at(e, 0))
		case owner.Kind == Zero:
			values = append(values, zeroOf(field.Type()).from(owner))
		default:
			values = append(values, f.field(e, owner, field.Origin(), st)...)
		}
	}
	return values
}

func (f *frame) unary(e *ast.UnaryExpr, st *state) []tuple {
	if e.Op == token.NOT {
		return f.decide(e, st)
	}
	values := f.eval(e.X, st)
	_, isLiteral := ast.Unparen(e.X).(*ast.CompositeLit)
	if e.Op == token.AND && isLiteral {
		return each(values...)
	}
	if e.Op == token.AND && len(values) > 0 && values[0].Kind == Unknown {
		return each(values...)
	}
	if e.Op == token.AND {
		f.store(e.X, f.at(e, 0), st) // whoever gets the address may write
	}
	return each(f.at(e, 0))
}

func (f *frame) binary(e *ast.BinaryExpr, st *state) (out []tuple) {
	if e.Op.Precedence() <= token.EQL.Precedence() {
		return f.decide(e, st)
	}
	for _, pair := range f.values([]ast.Expr{e.X, e.Y}, st) {
		x, y := pair[0], pair[1]
		switch {
		case e.Op == token.ADD && flow.IsString(f.b.Info.TypeOf(e.X)):
			out = append(out, tuple{f.concatenated(x.Text+y.Text, pair)})
		case y.Kind == Number && y.Int == 0 && (e.Op == token.ADD || e.Op == token.SUB):
			out = append(out, tuple{x})
		case e.Op == token.MUL && (x.Kind == Number && x.Int == 0 || y.Kind == Number && y.Int == 0):
			out = append(out, tuple{number(0).from(x, y)})
		default:
			out = append(out, tuple{f.at(e, 0).from(x, y)})
		}
	}
	return out
}

// built returns the text that is made of the parts, the first being its base.
func (f *frame) built(s string, parts []Value) Value {
	if slices.ContainsFunc(parts, Value.opaque) {
		return f.fresh().from(parts...)
	}
	v := text(s).from(parts...)
	if len(parts) > 0 {
		v.Blank = parts[0].Blank
	}
	return v
}

// concatenated is built for +, where an empty start is a base only if a
// separator follows it.
func (f *frame) concatenated(s string, parts []Value) Value {
	v := f.built(s, parts)
	if s != "" && !strings.HasPrefix(s, "/") && parts[0].Text == "" {
		v.Blank = ""
	}
	return v
}
