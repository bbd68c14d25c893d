package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"iter"
	"sync"

	"golang.org/x/tools/go/types/typeutil"
)

// A Body is a declaration with its syntax and types. If it has Errors, or calls
// C, some of its expressions have no type.
type Body struct {
	*Decl
	Source

	parents map[ast.Node]ast.Node
	uses    map[types.Object][]*ast.Ident
	quotes  map[ast.Node]string
	defs    *definitions
	lowered *lowered
}

// Body loads the declaration. It returns nil for a constant.
func (d *Decl) Body() *Body {
	if d.File.Constrained {
		d.Package.dependOn(d.Objects[0].Name())
	}
	if d.body == nil && d.Kind != token.CONST {
		d.body = &Body{Decl: d, Source: d.load()}
	}
	return d.body
}

// load is safe for concurrent use.
func (d *Decl) load() Source {
	d.loading.Lock()
	defer d.loading.Unlock()
	if d.source == nil {
		d.source = new(d.Load())
	}
	return *d.source
}

// LoadAhead loads the declarations on a second processor, while the caller analyses those that
// are ready. The result waits until that has ended.
func LoadAhead(decls []*Decl) (wait func()) {
	var group sync.WaitGroup
	group.Go(func() {
		defer func() { _ = recover() }() // Load panics again for the caller, who can report it
		for _, d := range decls {
			d.load()
		}
	})
	return group.Wait
}

// World returns the world that b belongs to.
func (b *Body) World() *World { return b.Package.World }

// Func returns the function's syntax, or nil if b is a variable. The Body of
// the result is nil for a function that is written in assembly.
func (b *Body) Func() *ast.FuncDecl {
	decl, _ := b.Syntax.(*ast.FuncDecl)
	return decl
}

// Params returns the receiver, if there is one, and then the parameters, as the
// body refers to them. Arguments lines a call's arguments up with them.
func (b *Body) Params() []*types.Var {
	if b.Func() == nil {
		return nil
	}
	fn, ok := b.Info.Defs[b.Func().Name].(*types.Func)
	if !ok {
		return nil
	}
	return Params(fn.Signature())
}

// LiteralParams returns the parameters of a function literal.
func (b *Body) LiteralParams(literal *ast.FuncLit) []*types.Var {
	if sig, ok := b.Info.TypeOf(literal).(*types.Signature); ok {
		return Params(sig)
	}
	return nil
}

// Params returns the receiver, if there is one, and then the parameters.
func Params(sig *types.Signature) []*types.Var {
	var params []*types.Var
	if sig.Recv() != nil {
		params = append(params, sig.Recv())
	}
	for v := range sig.Params().Variables() {
		params = append(params, v)
	}
	return params
}

// Callee returns the function, interface method, variable, field or builtin
// that call names, or nil. A generic function is given as declared.
func (b *Body) Callee(call *ast.CallExpr) types.Object {
	return Origin(typeutil.Callee(b.Info, call))
}

// Arguments returns the receiver of a method call, and then the arguments.
func (b *Body) Arguments(call *ast.CallExpr) []ast.Expr {
	if sel, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		if s := b.Info.Selections[sel]; s != nil && s.Kind() == types.MethodVal {
			return append([]ast.Expr{sel.X}, call.Args...)
		}
	}
	return call.Args
}

// String returns the value of e if it is a string constant.
func (b *Body) String(e ast.Expr) (string, bool) {
	if v := b.Info.Types[e].Value; v != nil && v.Kind() == constant.String {
		return constant.StringVal(v), true
	}
	return "", false
}

// Parent returns the node that holds n, or nil for the declaration itself.
func (b *Body) Parent(n ast.Node) ast.Node {
	if b.parents == nil {
		b.parents = make(map[ast.Node]ast.Node)
		ast.PreorderStack(b.Syntax, nil, func(n ast.Node, stack []ast.Node) bool {
			if len(stack) > 0 {
				b.parents[n] = stack[len(stack)-1]
			}
			return true
		})
	}
	return b.parents[n]
}

// Uses returns the identifiers that refer to obj, in source order.
func (b *Body) Uses(obj types.Object) []*ast.Ident {
	if b.uses == nil {
		b.uses = make(map[types.Object][]*ast.Ident)
		for n := range ast.Preorder(b.Syntax) {
			if id, ok := n.(*ast.Ident); ok {
				b.uses[b.Info.Uses[id]] = append(b.uses[b.Info.Uses[id]], id)
			}
		}
	}
	return b.uses[obj]
}

// Ancestors yields each node that encloses n, innermost first, with its child
// on the way to n.
func (b *Body) Ancestors(n ast.Node) iter.Seq2[ast.Node, ast.Node] {
	return func(yield func(parent, child ast.Node) bool) {
		for child := n; ; {
			parent := b.Parent(child)
			if parent == nil || !yield(parent, child) {
				return
			}
			child = parent
		}
	}
}

// Position returns where pos stands in the file that the user wrote.
func (b *Body) Position(pos token.Pos) token.Position {
	p := b.World().Fset.PositionFor(pos, b.File.Rewritten)
	p.Filename = b.File.Path
	return p
}

// Contains reports whether inner lies within outer.
func Contains(outer, inner ast.Node) bool {
	return outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}
