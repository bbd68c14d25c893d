package stores

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/calls"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/sqltext"
)

func (q *query) scopeOfModel() sqltext.Scope {
	if q.model == nil || isList(q.Info.TypeOf(q.model)) {
		return sqltext.Many
	}
	return sqltext.One
}

// scopeOf reads the arguments of a method that adds a condition.
func (q *query) scopeOf(args []ast.Expr) sqltext.Scope {
	if len(args) == 0 {
		return sqltext.All
	}
	if text, ok := q.String(args[0]); ok { // Where("id = ?", id)
		scope, _ := sqltext.ReadCondition(text, q.table)
		return scope
	}
	narrowest := sqltext.All
	for _, arg := range args {
		narrowest = min(narrowest, q.scopeOfPredicate(arg))
		if flow.IsString(q.Info.TypeOf(arg)) {
			break // the rest are its values
		}
	}
	return narrowest
}

func (q *query) scopeOfPredicate(e ast.Expr) sqltext.Scope {
	if address, ok := e.(*ast.UnaryExpr); ok {
		e = address.X
	}
	isKey := false
	switch e := e.(type) {
	case *ast.CallExpr: // note.IDEQ(id)
		isKey = sqltext.IsKey(strings.TrimSuffix(calleeName(q.Body, e), "EQ"), q.table)
	case *ast.CompositeLit: // sq.Eq{"id": id}, Note{ID: id}
		if len(e.Elts) == 0 {
			return sqltext.All
		}
		name := namedType(q.Info.TypeOf(e))
		isEquality := name == nil || name.Name() == "Eq" || name.Pkg() != q.builder.Pkg()
		isKey = isEquality && slices.ContainsFunc(e.Elts, q.setsKey)
	}
	if isKey || flow.IsInteger(q.Info.TypeOf(e)) {
		return sqltext.One
	}
	return sqltext.Many
}

func (q *query) setsKey(element ast.Expr) bool {
	pair, ok := element.(*ast.KeyValueExpr)
	if !ok {
		return false
	}
	column, isConstant := q.String(pair.Key)
	if !isConstant {
		column = types.ExprString(pair.Key)
	}
	return sqltext.IsKey(column, q.table) && !isList(q.Info.TypeOf(pair.Value))
}

// isList reports whether t is a slice, other than of bytes, or points at one.
func isList(t types.Type) bool {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if t == nil {
		return false
	}
	slice, ok := t.Underlying().(*types.Slice)
	return ok && !types.Identical(slice.Elem(), types.Typ[types.Byte])
}

// assignedKeys returns what the body puts into the key of a model in a local variable.
//
//	note.ID = id
//	db.Delete(&note)
func (q *query) assignedKeys(model ast.Expr) []ast.Expr {
	if address, ok := model.(*ast.UnaryExpr); ok {
		model = address.X
	}
	v := calls.LocalVariable(q.Body, model)
	var keys []ast.Expr
	for n := range ast.Preorder(q.Syntax) {
		assign, ok := n.(*ast.AssignStmt)
		if !ok || v == nil || len(assign.Lhs) != len(assign.Rhs) || assign.Pos() > q.anchor.Pos() {
			continue
		}
		for i, lhs := range assign.Lhs {
			if field, ok := lhs.(*ast.SelectorExpr); ok && calls.LocalVariable(q.Body, field.X) == v && sqltext.IsKey(field.Sel.Name, "") {
				keys = append(keys, assign.Rhs[i])
			}
		}
	}
	return keys
}
