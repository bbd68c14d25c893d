package calls

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
)

// mayHaveOption holds if a field of the call's options struct may be set: to
// the named constant of the callee's package, or else to anything but zero.
func mayHaveOption(field, constantName string) condition {
	return func(b *flow.Body, fn *types.Func, call *ast.CallExpr) answer {
		values, visible := optionValues(b, call, field)
		result := no
		if !visible {
			result = maybe
		}
		for _, e := range values {
			result = max(result, isOption(b.Info.Types[e], fn.Pkg().Scope().Lookup(constantName)))
		}
		return result
	}
}

func isOption(tv types.TypeAndValue, want types.Object) answer {
	named, _ := want.(*types.Const)
	switch {
	case tv.IsNil():
		return no
	case tv.Value == nil:
		return maybe
	case named != nil && constant.Compare(tv.Value, token.EQL, named.Val()),
		tv.Value.Kind() == constant.Bool && constant.BoolVal(tv.Value):
		return yes
	}
	return no
}

// hasRefSpec holds if the call's RefSpecs option has text that starts with prefix.
func hasRefSpec(prefix string) condition {
	return func(b *flow.Body, _ *types.Func, call *ast.CallExpr) answer {
		values, _ := optionValues(b, call, "RefSpecs")
		seen := make(map[*flow.Def]bool)
		if slices.ContainsFunc(values, func(e ast.Expr) bool { return mayStartWith(b, e, prefix, seen) }) {
			return yes
		}
		return no
	}
}

// isForcedInto holds for a fetch such as "+refs/heads/*:refs/heads/*", whose
// destination starts with prefix.
func isForcedInto(prefix string) condition {
	return func(b *flow.Body, fn *types.Func, call *ast.CallExpr) answer {
		refSpecs, _ := optionValues(b, call, "RefSpecs")
		if !slices.ContainsFunc(refSpecs, func(e ast.Expr) bool { return holdsText(b, e, ":"+prefix, make(map[*flow.Def]bool)) }) {
			return no
		}
		return max(hasRefSpec("+")(b, fn, call), mayHaveOption("Force", "")(b, fn, call), mayHaveOption("Prune", "")(b, fn, call))
	}
}

// holdsText reports whether a constant in e, or in a local that e uses, contains text.
func holdsText(b *flow.Body, e ast.Expr, text string, seen map[*flow.Def]bool) bool {
	for n := range ast.Preorder(e) {
		part, _ := n.(ast.Expr)
		if constant, _ := b.String(part); strings.Contains(constant, text) {
			return true
		}
		for _, def := range b.Defs(LocalVariable(b, part)) {
			if def.Kind == flow.Assigned && !seen[def] {
				if seen[def] = true; holdsText(b, def.Value, text, seen) {
					return true
				}
			}
		}
	}
	return false
}

func mayStartWith(b *flow.Body, e ast.Expr, prefix string, seen map[*flow.Def]bool) bool {
	if text, ok := b.String(e); ok {
		return strings.HasPrefix(text, prefix)
	}
	var leading []ast.Expr
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		leading = []ast.Expr{e.X}
	case *ast.CompositeLit:
		leading = e.Elts
	case *ast.CallExpr:
		if leading = e.Args; flow.Name(b.Callee(e)) != "append" {
			leading = leading[:min(1, len(leading))]
		}
	case *ast.Ident:
		v, _ := b.Info.Uses[e].(*types.Var)
		for _, def := range b.Defs(v) {
			if def.Kind == flow.Assigned && !seen[def] {
				seen[def] = true
				leading = append(leading, def.Value)
			}
		}
	}
	return slices.ContainsFunc(leading, func(e ast.Expr) bool { return mayStartWith(b, e, prefix, seen) })
}

// optionValues returns what the body puts into a field of the struct that the
// call gets a pointer to, and whether that struct is made in plain sight.
func optionValues(b *flow.Body, call *ast.CallExpr, field string) (values []ast.Expr, visible bool) {
	i := slices.IndexFunc(call.Args, func(e ast.Expr) bool {
		return strings.HasSuffix(flow.TypeName(b.Info.TypeOf(e)), "Options")
	})
	if i < 0 {
		return nil, len(call.Args) > 0 && b.Info.Types[call.Args[len(call.Args)-1]].IsNil()
	}
	id, ok := withoutAddress(call.Args[i]).(*ast.Ident)
	if !ok {
		return literalField(call.Args[i], field)
	}
	v, _ := b.Info.Uses[id].(*types.Var)
	visible = v != nil && !flow.IsGlobal(v)
	for _, def := range b.Defs(v) {
		if def.Kind == flow.Assigned {
			more, plain := literalField(def.Value, field)
			values, visible = append(values, more...), visible && plain
		} else if def.Kind != flow.Zero && def.Kind != flow.Addressed {
			visible = false
		}
	}
	for n := range ast.Preorder(b.Syntax) {
		use, ok := n.(*ast.Ident)
		if !ok || use == id || b.Info.Uses[use] != v {
			continue
		}
		sel, isField := b.Parent(use).(*ast.SelectorExpr)
		_, isSet := b.Parent(use).(*ast.AssignStmt)
		visible = visible && (isField || isSet) // any other use may hand it to code that sets the field
		if assign, ok := b.Parent(sel).(*ast.AssignStmt); ok && isField && sel.Sel.Name == field {
			values = append(values, assign.Rhs...)
		}
	}
	return values, visible
}

func literalField(e ast.Expr, field string) (values []ast.Expr, visible bool) {
	literal, ok := withoutAddress(e).(*ast.CompositeLit)
	if !ok {
		return nil, false
	}
	for _, element := range literal.Elts {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok {
			return nil, false
		}
		if key, ok := pair.Key.(*ast.Ident); ok && key.Name == field {
			values = append(values, pair.Value)
		}
	}
	return values, true
}

func withoutAddress(e ast.Expr) ast.Expr {
	if unary, ok := ast.Unparen(e).(*ast.UnaryExpr); ok && unary.Op == token.AND {
		return ast.Unparen(unary.X)
	}
	return ast.Unparen(e)
}
