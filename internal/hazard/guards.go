package hazard

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// guards returns the simple conditions that enclose the site or can skip it.
func (s *site) guards() []ast.Expr {
	if s.checked == nil {
		s.checked = s.guardsOf(s.Node)
		if s.Node != s.At {
			s.checked = append(s.checked, s.guardsOf(s.At)...)
		}
	}
	return s.checked
}

func (fn *function) guardsOf(n ast.Node) []ast.Expr {
	conditions := fn.enclosing(n, nil)
	for parent, child := range fn.b.Ancestors(n) {
		for _, stmt := range flow.Statements(parent) {
			if stmt == child {
				break
			}
			for _, exit := range fn.exitsIn(stmt) {
				conditions = append(conditions, fn.enclosing(exit, parent)...)
			}
		}
	}
	return conditions
}

// enclosing returns the simple conditions on the way from top down to n.
func (fn *function) enclosing(n, top ast.Node) (conditions []ast.Expr) {
	for parent, child := range fn.b.Ancestors(n) {
		if parent == top {
			break
		}
		switch p := parent.(type) {
		case *ast.IfStmt:
			if child == p.Body || child == p.Else {
				conditions = append(conditions, leaves(p.Cond)...)
			}
		case *ast.ForStmt:
			if child == p.Body && p.Cond != nil {
				conditions = append(conditions, leaves(p.Cond)...)
			}
		case *ast.RangeStmt:
			if slice, ok := p.X.(*ast.SliceExpr); ok && child == p.Body && slice.Low != nil {
				conditions = append(conditions, slice.Low)
			}
		case *ast.SwitchStmt:
			if child == p.Body {
				conditions = append(conditions, caseConditions(p, n)...)
			}
		}
	}
	return conditions
}

func caseConditions(s *ast.SwitchStmt, n ast.Node) (conditions []ast.Expr) {
	if s.Tag != nil {
		return []ast.Expr{s.Tag}
	}
	for _, clause := range s.Body.List {
		if clause.Pos() <= n.Pos() {
			for _, label := range clause.(*ast.CaseClause).List {
				conditions = append(conditions, leaves(label)...)
			}
		}
	}
	return conditions
}

// leaves takes a condition apart at !, && and ||.
func leaves(cond ast.Expr) []ast.Expr {
	switch e := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return leaves(e.X)
		}
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			return append(leaves(e.X), leaves(e.Y)...)
		}
	}
	return []ast.Expr{ast.Unparen(cond)}
}

// exitsIn returns the statements by which control may skip what follows stmt.
func (fn *function) exitsIn(stmt ast.Stmt) (exits []ast.Node) {
	ast.PreorderStack(stmt, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.ReturnStmt:
			exits = append(exits, n)
		case *ast.BranchStmt:
			if n.Label != nil || !slices.ContainsFunc(stack, isLoop) {
				exits = append(exits, n)
			}
		case *ast.BlockStmt:
			if len(n.List) > 0 && fn.b.Halts(n.List[len(n.List)-1]) {
				exits = append(exits, n.List[len(n.List)-1])
			}
		}
		return true
	})
	return exits
}

func isLoop(n ast.Node) bool {
	switch n.(type) {
	case *ast.ForStmt, *ast.RangeStmt:
		return true
	}
	return false
}
