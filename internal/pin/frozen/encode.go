package frozen

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
)

// A depth says how far an expression's variables are followed.
type depth int

const (
	// bySpelling knows a local only by how it is declared. It is for arguments
	// that are not targets, such as the bytes to write.
	bySpelling depth = iota

	// byOrigin follows assignments. It is for checks.
	byOrigin

	// inFull also follows writes to fields and elements, and takes in what
	// helpers build. It is for targets.
	inFull
)

// An encoder writes expressions in a form that survives renaming and layout.
type encoder struct {
	*Pinner
	out strings.Builder

	// visited numbers what has been written, so that meeting it again costs a
	// back-reference. That ends cycles and keeps the size linear.
	visited map[visit]int

	feeds map[*types.Var]bool // the variables and fields met at depth inFull
}

type visit struct {
	node  ast.Node
	v     *types.Var
	field *types.Var
	depth depth
}

func (p *Pinner) encoder() *encoder {
	return &encoder{Pinner: p, visited: make(map[visit]int), feeds: make(map[*types.Var]bool)}
}

func (e *encoder) write(words ...string) {
	for _, word := range words {
		e.out.WriteString(word)
		e.out.WriteByte(' ')
	}
}

// first reports whether v is new, and writes a back-reference if it is not.
func (e *encoder) first(v visit) bool {
	if n, ok := e.visited[v]; ok {
		e.write("^" + strconv.Itoa(n))
		return false
	}
	e.visited[v] = len(e.visited)
	return true
}

func (e *encoder) node(kind string, d depth, children ...ast.Expr) {
	e.write("(", kind)
	for _, child := range children {
		e.expr(child, d)
	}
	e.write(")")
}

func (e *encoder) command(c *effect.Command) {
	e.write(strconv.Quote(c.Text))
	e.node("inputs", inFull, c.Inputs...)
	e.node("dirs", inFull, c.Dirs...)
}

func (e *encoder) destructiveCall(call *ast.CallExpr, targets []ast.Expr) {
	e.expr(call.Fun, inFull)
	for _, arg := range call.Args {
		// Flags and options choose what is destroyed as much as a path does.
		t := e.body.Info.TypeOf(arg)
		if slices.Contains(targets, arg) || len(targets) == 0 || flow.IsInteger(t) || flow.IsBool(t) {
			e.expr(arg, inFull)
		} else {
			e.expr(arg, bySpelling)
		}
	}
}

func (e *encoder) expr(x ast.Expr, d depth) {
	if x == nil {
		e.write("_")
		return
	}
	x = ast.Unparen(x)
	tv := e.body.Info.Types[x]
	switch {
	case e.isC(x):
		e.write("C")
	case tv.Value != nil && !e.body.Varies(x):
		e.write(tv.Value.ExactString())
	case tv.IsType():
		e.write(typeName(tv.Type))
	case tv.Type != nil && flow.TypeName(tv.Type) == "context.Context":
		e.write("context")
	default:
		e.structure(x, d)
	}
}

func (e *encoder) structure(x ast.Expr, d depth) {
	switch x := x.(type) {
	case *ast.BasicLit:
		e.write(x.Value)
	case *ast.Ident:
		e.ident(x, nil, d)
	case *ast.SelectorExpr:
		e.selector(x, d)
	case *ast.CallExpr:
		e.call(x, d)
	case *ast.BinaryExpr:
		e.node(x.Op.String(), d, x.X, x.Y)
	case *ast.UnaryExpr:
		e.node(x.Op.String(), d, x.X)
	case *ast.StarExpr:
		e.node("*", d, x.X)
	case *ast.IndexExpr:
		e.node("index", d, x.X, x.Index)
	case *ast.IndexListExpr:
		e.expr(x.X, d)
	case *ast.SliceExpr:
		e.node("slice", d, x.X, x.Low, x.High)
	case *ast.TypeAssertExpr:
		e.node("assert", d, x.X, x.Type)
	case *ast.CompositeLit:
		e.node(typeName(e.body.Info.TypeOf(x)), d, x.Elts...)
	case *ast.KeyValueExpr:
		e.node(":", d, x.Key, x.Value)
	case *ast.FuncLit:
		e.literal(x, d)
	default:
		e.write("?")
	}
}

func (e *encoder) call(call *ast.CallExpr, d depth) {
	callee := e.body.Callee(call)
	if makesError(callee) {
		e.write("error")
		return
	}
	e.write("(", "call")
	e.expr(call.Fun, d)
	for _, arg := range call.Args {
		e.expr(arg, d)
	}
	if fn, ok := callee.(*types.Func); ok && d == inFull && !e.shallow && buildsPath(fn.Signature()) {
		e.write(helperOf(e.body.World(), fn).Builds...)
	}
	e.write(")")
}

// makesError reports whether fn only words an error, which no pin depends on.
func makesError(fn types.Object) bool {
	switch flow.Name(fn) {
	case "errors.New", "fmt.Errorf", "github.com/pkg/errors.New", "github.com/pkg/errors.Errorf":
		return true
	}
	return false
}

func (e *encoder) selector(sel *ast.SelectorExpr, d depth) {
	if id, ok := sel.X.(*ast.Ident); ok {
		if _, qualified := e.body.Info.Uses[id].(*types.PkgName); qualified {
			e.ident(sel.Sel, nil, d)
			return
		}
	}
	field, _ := e.body.Info.Uses[sel.Sel].(*types.Var)
	e.write("(", "."+sel.Sel.Name)
	if id, ok := ast.Unparen(sel.X).(*ast.Ident); ok && field != nil {
		e.ident(id, field, d)
	} else {
		e.expr(sel.X, d)
	}
	if field != nil && d > bySpelling {
		e.writesTo(field, sel, d)
	}
	e.write(")")
}

// ident writes a name. If field is not nil, only that part of its value matters.
func (e *encoder) ident(id *ast.Ident, field *types.Var, d depth) {
	switch obj := e.body.Info.ObjectOf(id).(type) {
	case nil:
		e.write("?" + id.Name)
	case *types.Var:
		e.variable(obj, id, field, d)
	case *types.Const:
		e.varyingConstant(obj, d)
	case *types.Func:
		e.write(flow.Name(obj.Origin()))
	default:
		e.write(obj.Name())
	}
}

// literal writes a function literal by what it returns. The body of a callback
// that only reports errors says nothing about a target or a check.
func (e *encoder) literal(literal *ast.FuncLit, d depth) {
	sig, ok := e.body.Info.TypeOf(literal).(*types.Signature)
	_, isArgument := e.body.Parent(literal).(*ast.CallExpr)
	e.write("func")
	if !ok || d == bySpelling || e.inside[literal] || isArgument && !buildsPath(sig) && !isPredicate(sig) {
		return
	}
	e.inside[literal] = true
	defer delete(e.inside, literal)
	h := e.summarize(literal.Body, sig)
	e.write(slices.Concat(h.Builds, h.Refusals, h.Consents)...)
}

// isC reports whether x is a use of cgo, before or after cgo has rewritten it.
func (e *encoder) isC(x ast.Expr) bool {
	switch x := ast.Unparen(x).(type) {
	case *ast.CallExpr:
		return e.isC(x.Fun)
	case *ast.SelectorExpr:
		id, _ := x.X.(*ast.Ident)
		pkg, ok := e.body.Info.Uses[id].(*types.PkgName)
		return ok && pkg.Imported().Path() == "C"
	case *ast.StarExpr:
		return e.isC(x.X)
	case *ast.Ident:
		return e.body.File.Rewritten && strings.HasPrefix(x.Name, "_C")
	case *ast.FuncLit: // cgo wraps a call that passes pointers
		if e.body.File.Rewritten && len(x.Body.List) > 0 {
			first, ok := x.Body.List[0].(*ast.AssignStmt)
			return ok && first.Tok == token.DEFINE && strings.HasPrefix(types.ExprString(first.Lhs[0]), "_cgo")
		}
	}
	return false
}

// typeName spells a type without the names of parameters, and without anything
// that differs between Go releases.
func typeName(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		if t.Kind() == types.Invalid {
			return "C"
		}
		return types.Typ[t.Kind()].Name()
	case *types.Named:
		if strings.HasPrefix(t.Obj().Name(), "_Ctype_") {
			return "C"
		}
		return flow.TypeName(t)
	case *types.Pointer:
		return "*" + typeName(t.Elem())
	case *types.Map:
		return "map[" + typeName(t.Key()) + "]" + typeName(t.Elem())
	case interface{ Elem() types.Type }:
		return "[]" + typeName(t.Elem())
	case *types.Signature:
		return "func"
	}
	return "type"
}
