package sim

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// Sources returns the variables and fields that the expressions are computed
// from, by any assignment in b, and every node of those computations.
func Sources(b *flow.Body, exprs ...ast.Expr) (map[*types.Var]bool, map[ast.Node]bool) {
	vars, nodes := make(map[*types.Var]bool), make(map[ast.Node]bool)
	for pending := slices.Clone(exprs); len(pending) > 0; pending = pending[1:] {
		ast.Inspect(pending[0], func(n ast.Node) bool {
			if _, isLiteral := n.(*ast.FuncLit); n == nil || nodes[n] || isLiteral && n != pending[0] {
				return false
			}
			nodes[n] = true
			id, _ := n.(*ast.Ident)
			if v, ok := b.Info.Uses[id].(*types.Var); ok && !vars[v] {
				vars[v] = true
				pending = append(pending, assignedTo(b, v)...)
			}
			return true
		})
	}
	return vars, nodes
}

func assignedTo(b *flow.Body, v *types.Var) []ast.Expr {
	if v.IsField() {
		return usesIn(b, v).stored
	}
	var values []ast.Expr
	for _, def := range b.Defs(v) {
		if def.Value != nil {
			values = append(values, def.Value)
		}
	}
	return values
}

// focusOn returns the nodes that build the paths, and the calls and comparisons
// that are given text which they are built from or which is built from them.
func focusOn(b *flow.Body, paths []ast.Expr) map[ast.Node]bool {
	vars, nodes := Sources(b, paths...)
	if len(paths) == 0 {
		return nodes
	}
	for n := range ast.Preorder(b.Syntax) {
		id, _ := n.(*ast.Ident)
		v, ok := b.Info.Uses[id].(*types.Var)
		if !ok || !vars[v] || !flow.IsString(v.Type()) {
			continue
		}
		for parent := range b.Ancestors(id) {
			if assign, ok := parent.(*ast.AssignStmt); ok {
				name, _ := assign.Lhs[0].(*ast.Ident)
				if derived, ok := b.Info.ObjectOf(name).(*types.Var); ok {
					vars[derived] = true
				}
			}
			if _, ok := parent.(ast.Expr); !ok {
				break
			}
			nodes[parent] = true
		}
	}
	return nodes
}
