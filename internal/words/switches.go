package words

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
)

// switches says which boolean parameters of a function turn its words on.
//
//	func (b *Builder) ArgIf(on bool, word string) { if on { b.Arg(word) } }
type switches []wordSwitch

// A wordSwitch says that a parameter's value, or a literal of the summary, is
// used only while a boolean parameter has some value.
type wordSwitch struct {
	Word    int `json:",omitempty"` // one more than the number of the parameter
	Literal id  `json:",omitempty"`
	Param   int
	Value   bool
}

func switchesOf(w *flow.World, obj types.Object) switches {
	fn, ok := obj.(*types.Func)
	if !ok || !slices.ContainsFunc(flow.Params(fn.Signature()), func(v *types.Var) bool { return flow.IsBool(v.Type()) }) {
		return nil
	}
	return flow.Summarize(w, obj, func(d *flow.Decl) switches {
		b := d.Body()
		var all switches
		for i, v := range b.Params() {
			if flow.IsString(v.Type()) || isWordList(v.Type()) {
				all = append(all, parameterSwitches(b, v).about(i+1, 0)...)
			}
		}
		_, literals := summarize(interpreted(d), obj)
		for _, lit := range literals {
			if lit.expr != nil {
				all = append(all, onParameters(b, append(conditions(b, lit.expr), switchesOn(b, lit)...)).about(0, lit.id)...)
			}
		}
		return all
	})
}

func (s switches) about(word int, literal id) switches {
	for i := range s {
		s[i].Word, s[i].Literal = word, literal
	}
	return s
}

// parameterSwitches returns the switches that all uses of v have in common.
func parameterSwitches(b *flow.Body, v *types.Var) switches {
	var common switches
	isFirst := true
	for n := range ast.Preorder(b.Syntax) {
		use, ok := n.(*ast.Ident)
		if !ok || b.Info.Uses[use] != v {
			continue
		}
		here := onParameters(b, append(conditions(b, use), argumentSwitches(b, use)...))
		if isFirst {
			common, isFirst = here, false
		}
		common = slices.DeleteFunc(slices.Clone(common), func(s wordSwitch) bool { return !slices.Contains(here, s) })
	}
	return common
}

// onParameters keeps what the conditions say about parameters that never change.
func onParameters(b *flow.Body, conditions []effect.Switch) switches {
	var found switches
	for _, whole := range conditions {
		for _, c := range implied(whole) {
			name, _ := c.Expr.(*ast.Ident)
			v, _ := b.Info.Uses[name].(*types.Var)
			if i := slices.Index(b.Params(), v); i >= 0 && len(b.Defs(v)) == 1 {
				found = append(found, wordSwitch{Param: i, Value: c.Value})
			}
		}
	}
	return found
}

// conditions returns those of the if statements that enclose n, or that return
// before it.
func conditions(b *flow.Body, n ast.Node) []effect.Switch {
	var found []effect.Switch
	for parent, child := range b.Ancestors(n) {
		if s, ok := parent.(*ast.IfStmt); ok && (child == s.Body || child == s.Else) {
			found = append(found, effect.Switch{Expr: s.Cond, Value: child == s.Body})
		}
		for _, earlier := range flow.Statements(parent) {
			if earlier.End() > child.Pos() {
				break
			}
			if s, ok := earlier.(*ast.IfStmt); ok && endsInReturn(s.Body) {
				found = append(found, effect.Switch{Expr: s.Cond, Value: false})
			}
		}
	}
	return found
}

func endsInReturn(block *ast.BlockStmt) bool {
	if len(block.List) == 0 {
		return false
	}
	_, returns := block.List[len(block.List)-1].(*ast.ReturnStmt)
	return returns
}

// switchesOn returns the arguments that turn a literal on: those of the call that
// it comes out of, and of the call that it is passed to.
func switchesOn(b *flow.Body, lit *term) []effect.Switch {
	found := argumentSwitches(b, lit.expr)
	if call, ok := lit.expr.(*ast.CallExpr); ok && lit.from != nil && b.Callee(call) == lit.from.obj {
		found = append(found, switchesAt(b, call, func(s wordSwitch) bool { return s.Literal == lit.from.id })...)
	}
	return found
}

// argumentSwitches returns the other arguments that turn word on, if it is an
// argument of a call or a part of one.
func argumentSwitches(b *flow.Body, word ast.Expr) []effect.Switch {
	for parent, child := range b.Ancestors(word) {
		switch parent := parent.(type) {
		case *ast.BinaryExpr, *ast.ParenExpr:
		case *ast.CallExpr:
			fn, ok := b.Callee(parent).(*types.Func)
			place := slices.Index(b.Arguments(parent), child.(ast.Expr))
			if !ok || place < 0 {
				return nil
			}
			place = min(place, len(flow.Params(fn.Signature()))-1) // a variadic parameter takes the rest
			return switchesAt(b, parent, func(s wordSwitch) bool { return s.Word == place+1 })
		default:
			return nil
		}
	}
	return nil
}

// switchesAt returns the arguments of call for the callee's switches that fit.
func switchesAt(b *flow.Body, call *ast.CallExpr, fits func(wordSwitch) bool) []effect.Switch {
	var found []effect.Switch
	args := b.Arguments(call)
	for _, s := range switchesOf(b.World(), b.Callee(call)) {
		if fits(s) && s.Param < len(args) && flow.IsBool(b.Info.TypeOf(args[s.Param])) {
			found = append(found, effect.Switch{Expr: args[s.Param], Value: s.Value})
		}
	}
	return found
}
