package frozen

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/destructlint/destructlint/internal/flow"
)

// variable writes a variable as the values that it may hold at the use.
func (e *encoder) variable(v *types.Var, use ast.Node, field *types.Var, d depth) {
	if d == inFull {
		e.feeds[v] = true
	}
	defs := e.body.Reaching(v, use)
	switch {
	case v.IsField(): // the key of a struct literal
		e.write(v.Name())
		return
	case flow.IsGlobal(v):
		e.write(flow.Name(v))
		if d == inFull && !e.shallow {
			e.write(string(initialValueOf(e.body.World(), v)))
		}
	case d == bySpelling:
		e.declaration(v)
		return
	}
	e.write("{")
	for _, def := range defs {
		if e.first(visit{def.Node, v, field, d}) {
			e.definition(v, def, field, d)
		}
		if len(defs) > 1 && def.Kind != flow.Addressed {
			e.choice(def.Node, use)
		}
	}
	if d > bySpelling && field == nil {
		e.writesTo(v, use, d)
	}
	e.write("}")
}

// declaration writes a local by the kind of thing that it starts out as.
func (e *encoder) declaration(v *types.Var) {
	defs := e.body.Defs(v)
	if len(defs) == 0 {
		return
	}
	if defs[0].Kind == flow.Parameter {
		e.parameter(v, defs[0].Node, bySpelling)
	} else if call, ok := defs[0].Value.(*ast.CallExpr); ok && !e.isC(call) {
		e.write("from", flow.Name(globalOrNil(e.body.Callee(call))))
	} else if defs[0].Value != nil && e.body.Info.Types[defs[0].Value].Value != nil {
		e.expr(defs[0].Value, bySpelling)
	} else {
		e.write("local")
	}
}

func globalOrNil(obj types.Object) types.Object {
	if v, ok := obj.(*types.Var); ok && !flow.IsGlobal(v) {
		return nil
	}
	return obj
}

func (e *encoder) definition(v *types.Var, def *flow.Def, field *types.Var, d depth) {
	switch def.Kind {
	case flow.Parameter:
		e.parameter(v, def.Node, d)
	case flow.Zero:
		e.write("zero")
	case flow.Assigned:
		if value, ok := e.fieldOfLiteral(def.Value, field); ok {
			e.expr(value, d)
		} else if def.Index >= 0 {
			e.node("result"+strconv.Itoa(def.Index), d, def.Value)
		} else {
			e.expr(def.Value, d)
		}
	case flow.Updated:
		if assign, ok := def.Node.(*ast.AssignStmt); ok {
			e.node(assign.Tok.String(), d, def.Value)
		} else {
			e.write(def.Node.(*ast.IncDecStmt).Tok.String())
		}
	case flow.RangeKey:
		e.node("key", d, def.Value)
	case flow.RangeValue:
		e.node("element", d, def.Value)
	case flow.Addressed:
		e.node("filled", min(d, byOrigin), def.Value)
	}
}

// fieldOfLiteral returns the value that a keyed struct literal gives the field.
func (e *encoder) fieldOfLiteral(x ast.Expr, field *types.Var) (value ast.Expr, ok bool) {
	if unary, ok := x.(*ast.UnaryExpr); ok && unary.Op == token.AND {
		x = unary.X
	}
	literal, ok := x.(*ast.CompositeLit)
	if !ok || field == nil {
		return nil, false
	}
	for _, element := range literal.Elts {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok {
			return nil, false
		}
		key, _ := pair.Key.(*ast.Ident)
		keyed, _ := e.body.Info.Uses[key].(*types.Var)
		if keyed == nil || keyed.Embedded() {
			return nil, false
		}
		if keyed.Origin() == field.Origin() {
			value = pair.Value
		}
	}
	return value, true
}

// parameter knows a parameter by its type and its place among those of that
// type, so that adding a context or a logger changes nothing.
func (e *encoder) parameter(v *types.Var, fn ast.Node, d depth) {
	params := e.body.Params()
	literal, isLiteral := fn.(*ast.FuncLit)
	if isLiteral {
		params = e.body.LiteralParams(literal)
	} else if fn.(*ast.FuncDecl).Recv != nil && len(params) > 0 {
		if params[0] == v {
			e.write("receiver")
			return
		}
		params = params[1:]
	}
	index, place := slices.Index(params, v), 0
	for _, earlier := range params[:max(index, 0)] {
		if typeName(earlier.Type()) == typeName(v.Type()) {
			place++
		}
	}
	e.write("parameter", typeName(v.Type()), strconv.Itoa(place))
	if isLiteral {
		e.supplier(literal, index, d)
	}
}

// supplier writes the call that feeds a literal's parameter, such as the walk
// that it is the callback of.
func (e *encoder) supplier(literal *ast.FuncLit, index int, d depth) {
	call, ok := e.body.Parent(literal).(*ast.CallExpr)
	switch {
	case !ok:
		e.write("of-literal")
	case call.Fun != literal:
		others := slices.DeleteFunc(slices.Clone(call.Args), func(arg ast.Expr) bool { return arg == literal })
		e.node("callback", d, append([]ast.Expr{call.Fun}, others...)...)
	case 0 <= index && index < len(call.Args):
		e.expr(call.Args[index], d)
	}
}

// choice writes the conditions under which one of several values is the one
// that the use sees.
func (e *encoder) choice(def, use ast.Node) {
	if !e.first(visit{node: def, depth: -1}) {
		return
	}
	for parent, child := range e.body.Ancestors(def) {
		_, isBlock := parent.(*ast.BlockStmt)
		if flow.Contains(parent, use) && !isBlock {
			break
		}
		for _, t := range e.skips(parent, child) {
			e.write("unless")
			for _, a := range t {
				e.atom(a)
			}
		}
		if flow.Contains(parent, use) {
			break
		}
	}
}

// writesTo writes the statements that change part of a variable, or a field
// through any variable, and that may run before the use.
func (e *encoder) writesTo(v *types.Var, use ast.Node, d depth) {
	if d == inFull {
		e.feeds[v] = true
	}
	for _, w := range e.writes()[v.Origin()] {
		// A check is known by the call that produced its value, not by all that
		// went into the call's arguments. A command's directory is its subject.
		if d != inFull && !v.IsField() && !w.setsDirectory || !e.mayRunBefore(w.node, use) {
			continue
		}
		if e.first(visit{node: w.node, v: v, depth: d}) {
			e.node("written"+w.path, d, w.values...)
			e.choice(w.node, use)
		}
	}
}

func (e *encoder) mayRunBefore(write, use ast.Node) bool {
	if flow.Contains(write, use) {
		return false
	}
	if write.End() <= use.Pos() && e.body.MayPrecede(write, use, nil) {
		return true
	}
	for n := range e.body.Ancestors(use) {
		switch n.(type) {
		case *ast.FuncLit:
			if !flow.Contains(n, write) {
				return true
			}
		case *ast.ForStmt, *ast.RangeStmt:
			if flow.Contains(n, write) {
				return true
			}
		}
	}
	return false
}
