package frozen

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
)

// A write changes a field, or part of a variable, without assigning the variable.
type write struct {
	node          ast.Node
	path          string     // from the variable to the part, such as ".Dir" or "[]"
	values        []ast.Expr // indexes, and what is written
	setsDirectory bool       // of an exec.Cmd
}

// writes indexes the body's writes by each variable and field that they go through.
func (p *Pinner) writes() map[*types.Var][]write {
	if p.written != nil {
		return p.written
	}
	p.written = make(map[*types.Var][]write)
	for n := range ast.Preorder(p.body.Syntax) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for i, lhs := range n.Lhs {
				if _, whole := ast.Unparen(lhs).(*ast.Ident); !whole {
					p.addWrite(lhs, write{node: n, path: n.Tok.String(), values: []ast.Expr{n.Rhs[min(i, len(n.Rhs)-1)]}})
				}
			}
		case *ast.SendStmt:
			p.addWrite(n.Chan, write{node: n, path: "<-", values: []ast.Expr{n.Value}})
		case *ast.CallExpr:
			p.addCallWrites(n)
		}
	}
	return p.written
}

func (p *Pinner) addCallWrites(call *ast.CallExpr) {
	name, args := flow.Name(p.body.Callee(call)), p.body.Arguments(call)
	isBuffer := strings.HasPrefix(name, "strings.(*Builder).Write") || strings.HasPrefix(name, "bytes.(*Buffer).Write")
	if len(args) > 0 && (isBuffer || name == "copy" || name == "delete") {
		p.addWrite(args[0], write{node: call, path: name, values: args[1:]})
	}
	for _, arg := range call.Args { // flag.StringVar(&opts.dir, ...)
		if address, ok := arg.(*ast.UnaryExpr); ok && address.Op == token.AND {
			if field, ok := address.X.(*ast.SelectorExpr); ok {
				p.addWrite(field, write{node: call, path: "&", values: []ast.Expr{call}})
			}
		}
	}
}

// addWrite files w under the innermost field of the target, and under the
// variable that it starts from.
func (p *Pinner) addWrite(target ast.Expr, w write) {
	file := func(id *ast.Ident) {
		if v, ok := p.body.Info.Uses[id].(*types.Var); ok {
			p.written[v.Origin()] = append(p.written[v.Origin()], w)
		}
	}
	for filed := false; ; {
		switch x := ast.Unparen(target).(type) {
		case *ast.Ident:
			file(x)
			return
		case *ast.SelectorExpr:
			if !filed {
				file(x.Sel)
			}
			w.setsDirectory = x.Sel.Name == "Dir" && flow.TypeName(p.body.Info.TypeOf(x.X)) == "os/exec.Cmd"
			target, w.path, filed = x.X, "."+x.Sel.Name+w.path, true
		case *ast.IndexExpr:
			target, w.path, w.values = x.X, "[]"+w.path, append([]ast.Expr{x.Index}, w.values...)
		case *ast.StarExpr:
			target = x.X
		default:
			return
		}
	}
}
