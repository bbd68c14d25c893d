package fix

import (
	"go/ast"
	"maps"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/outline"
	"github.com/destructlint/destructlint/internal/site"
)

// mayRunWithinGuard reports whether a replacement may come to run the code at an
// offset in the file of s. A fix there would make it call itself, or make the
// initialization of a variable depend on itself.
//
//	func RemoveAll(path string) error { return wipe(path) }
//	func wipe(path string) error      { return os.RemoveAll(path) }
func (r *router) mayRunWithinGuard(s *site.Site, offset int) bool {
	if r.withinGuard[s.Package] == nil {
		r.withinGuard[s.Package] = r.reachOfGuard(s.Package)
	}
	return slices.ContainsFunc(r.withinGuard[s.Package].reached, func(c code) bool {
		start := c.file.Syntax.FileStart
		return c.file.Path == s.File && int(c.Pos()-start) <= offset && offset < int(c.End()-start)
	})
}

// reachOfGuard returns the code of a package that some replacement may run.
func (r *router) reachOfGuard(importPath string) *reach {
	here := newReach(r.files(importPath))
	for _, from := range slices.Sorted(maps.Keys(r.replacements)) {
		to, guard := r.replacements[from], here
		if to.path != importPath {
			guard = newReach(r.files(to.path))
		}
		guard.follow(guard.globals[to.name]...)
		for _, method := range guard.dispatched(from[strings.LastIndex(from, ".")+1:]) {
			here.follow(here.methods[method]...)
		}
		if guard.callsValues {
			here.followValues(to, guard == here)
		}
	}
	return here
}

// dispatched returns the methods that reached code may call through an interface:
// one of its own package, or any with a method named as the replaced function.
//
//	func RemoveAll(path string) error { return Backend.RemoveAll(path) }
func (r *reach) dispatched(replaced string) []string {
	var methods []string
	for name := range r.selected {
		if r.abstract[name] || name == replaced {
			methods = append(methods, name)
		}
	}
	return methods
}

// followValues adds the function values that may be handed to the package of the
// replacement. Within that package, that is any of them.
//
//	safefs.Backend = func(path string) error { return os.RemoveAll(path) }
func (r *reach) followValues(to *replacement, all bool) {
	for _, file := range r.files {
		handsOver := func(n ast.Node) bool { return mentionsPackage(receivers(n), to, file) }
		ast.PreorderStack(file.Syntax, nil, func(n ast.Node, stack []ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncLit, *ast.SelectorExpr, *ast.Ident:
				id, _ := n.(*ast.Ident)
				call, _ := stack[len(stack)-1].(*ast.CallExpr)
				isValue := (call == nil || call.Fun != n) && (id == nil || r.globals[id.Name] != nil && !isMemberName(id, stack[len(stack)-1]))
				if isValue && (all || slices.ContainsFunc(stack, handsOver)) {
					r.follow(code{n, file})
				}
			}
			return true
		})
	}
}

// receivers returns the parts of n that say where its values go.
func receivers(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs
	case *ast.CallExpr:
		return []ast.Expr{n.Fun}
	case *ast.CompositeLit:
		if n.Type != nil {
			return []ast.Expr{n.Type}
		}
	}
	return nil
}

func mentionsPackage(list []ast.Expr, of *replacement, file *outline.File) bool {
	for _, e := range list {
		for n := range ast.Preorder(e) {
			if x := qualifier(n); x != nil && (x.Name == of.packageName || qualifiedBy(n, file) == of.path) {
				return true
			}
		}
	}
	return false
}
