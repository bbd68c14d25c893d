package fix

import (
	"go/ast"
	"go/types"

	"github.com/destructlint/destructlint/internal/outline"
)

// code is a declaration or an expression, with its file.
type code struct {
	ast.Node
	file *outline.File
}

// A reach is the code of one package that some of it leads to. It goes by names,
// so it errs toward holding too much.
type reach struct {
	files            []*outline.File
	globals, methods map[string][]code // functions and variables; methods of any type
	static           map[string]bool   // functions and types: a call of one runs no function value
	fields, abstract map[string]bool   // fields of structs; methods of interfaces

	reached     []code
	seen        map[ast.Node]bool
	selected    map[string]bool // y of each x.y that is reached, unless x is a package
	callsValues bool            // reached code calls a variable or a field
}

func newReach(files []*outline.File) *reach {
	r := &reach{
		files: files, globals: make(map[string][]code), methods: make(map[string][]code), static: make(map[string]bool),
		fields: make(map[string]bool), abstract: make(map[string]bool), seen: make(map[ast.Node]bool), selected: make(map[string]bool),
	}
	for _, file := range files {
		ast.Inspect(file.Syntax, func(n ast.Node) bool { return r.index(n, file) })
	}
	return r
}

func (r *reach) index(n ast.Node, file *outline.File) (descend bool) {
	switch n := n.(type) {
	case *ast.FuncDecl:
		if name := n.Name.Name; n.Recv != nil {
			r.methods[name] = append(r.methods[name], code{n, file})
		} else {
			r.globals[name], r.static[name] = append(r.globals[name], code{n, file}), true
		}
		return false
	case *ast.ValueSpec:
		for _, name := range n.Names {
			r.globals[name.Name] = append(r.globals[name.Name], code{n, file})
		}
	case *ast.TypeSpec:
		r.static[n.Name.Name] = true
	case *ast.StructType:
		addNames(r.fields, n.Fields)
	case *ast.InterfaceType:
		addNames(r.abstract, n.Methods)
	}
	_, isLiteral := n.(*ast.FuncLit)
	return !isLiteral
}

func addNames(set map[string]bool, list *ast.FieldList) {
	for _, field := range list.List {
		for _, name := range field.Names {
			set[name.Name] = true
		}
	}
}

// follow adds the code, and all that it names.
func (r *reach) follow(roots ...code) {
	for _, c := range roots {
		if r.seen[c.Node] {
			continue
		}
		r.seen[c.Node], r.reached = true, append(r.reached, c)
		ast.PreorderStack(c.Node, nil, func(n ast.Node, stack []ast.Node) bool {
			switch n := n.(type) {
			case *ast.CallExpr:
				r.callsValues = r.callsValues || r.isValue(n.Fun)
			case *ast.SelectorExpr:
				if qualifiedBy(n, c.file) != "" {
					return false
				}
				r.selected[n.Sel.Name] = true
				r.follow(r.methods[n.Sel.Name]...)
			case *ast.Ident:
				if len(stack) == 0 || !isMemberName(n, stack[len(stack)-1]) {
					r.follow(r.globals[n.Name]...)
				}
			}
			return true
		})
	}
}

// isMemberName reports whether id is the y of x.y, or the name in a function's declaration.
func isMemberName(id *ast.Ident, parent ast.Node) bool {
	sel, _ := parent.(*ast.SelectorExpr)
	fn, _ := parent.(*ast.FuncDecl)
	return sel != nil && sel.Sel == id || fn != nil && fn.Name == id
}

// qualifiedBy returns the import path of the package x if n is x.y, or else "".
func qualifiedBy(n ast.Node, file *outline.File) string {
	for _, spec := range file.Syntax.Imports {
		if x := qualifier(n); x != nil && x.Name == importName(spec) {
			return importPath(spec)
		}
	}
	return ""
}

func (r *reach) isValue(callee ast.Expr) bool {
	switch callee := ast.Unparen(callee).(type) {
	case *ast.Ident:
		return !r.static[callee.Name] && types.Universe.Lookup(callee.Name) == nil
	case *ast.SelectorExpr:
		return r.fields[callee.Sel.Name]
	case *ast.IndexExpr:
		return r.isValue(callee.X)
	case *ast.CallExpr, *ast.StarExpr, *ast.TypeAssertExpr:
		return true
	}
	return false
}
