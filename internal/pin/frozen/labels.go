package frozen

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
)

// label words a term as what must be so for the call to run.
func (p *Pinner) label(t term) string {
	var parts []string
	for _, a := range t {
		if a.kind != ranging && a.kind != bypassed {
			a.negated = !a.negated
			parts = append(parts, p.phrase(a))
		}
	}
	if len(parts) == 0 {
		return "no early exit"
	}
	return strings.Join(parts, " || ")
}

func (p *Pinner) phrase(a atom) string {
	x, y, op := a.x, a.y, token.EQL
	comparison, isBinary := x.(*ast.BinaryExpr)
	switch {
	case a.kind == hasType:
		return negate(flow.Quote(x)+".("+flow.Quote(y)+")", a.negated)
	case a.kind == selected && x == nil:
		return negate("select default", a.negated)
	case a.kind == selected:
		return negate("select "+flow.Quote(x), a.negated)
	case a.kind == holds && isBinary:
		x, y, op = comparison.X, comparison.Y, comparison.Op
	case a.kind == holds:
		return negate(flow.Quote(x), a.negated) + p.source(x)
	}
	if a.negated {
		opposite, ok := map[token.Token]token.Token{
			token.EQL: token.NEQ, token.NEQ: token.EQL, token.LSS: token.GEQ, token.GEQ: token.LSS, token.GTR: token.LEQ, token.LEQ: token.GTR,
		}[op]
		if !ok {
			return "!(" + flow.Quote(a.x) + ")"
		}
		op = opposite
	}
	if id, ok := x.(*ast.Ident); ok && flow.IsError(p.body.Info.TypeOf(x)) && len(p.assignedCalls(id)) == 1 {
		x = p.assignedCalls(id)[0]
	}
	if _, isCall := x.(*ast.CallExpr); isCall && p.body.Info.Types[y].IsNil() && returnsError(p.body.Info.TypeOf(x)) {
		return flow.Quote(x) + map[token.Token]string{token.EQL: " succeeds", token.NEQ: " fails"}[op]
	}
	return flow.Quote(x) + " " + op.String() + " " + flow.Quote(y)
}

// source names the call behind a bare variable.
func (p *Pinner) source(x ast.Expr) string {
	if id, ok := x.(*ast.Ident); ok && len(p.assignedCalls(id)) == 1 {
		return " from " + flow.Quote(p.assignedCalls(id)[0])
	}
	return ""
}

func negate(text string, negated bool) string {
	if negated {
		return "!" + text
	}
	return text
}

func returnsError(t types.Type) bool {
	if tuple, ok := t.(*types.Tuple); ok && tuple.Len() > 0 {
		t = tuple.At(tuple.Len() - 1).Type()
	}
	return flow.IsError(t)
}
