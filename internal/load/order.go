package load

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// schedule returns the added nodes, each after those that it needs.
func schedule(fset *token.FileSet, added []*node) []*node {
	deferTests(added)
	for _, n := range added {
		// go/types cannot add a method to a generic type that has been instantiated.
		if n.lateTests && n.testsExtendGenerics(fset) {
			n.lateTests = false
			n.lateTests = n.reaches(n, make(map[*node]bool))
		}
	}
	var order, stack []*node
	var visit func(*node)
	visit = func(n *node) {
		n.done, stack = make(chan struct{}), append(stack, n)
		for _, path := range n.needs(!n.lateTests) {
			if imported := n.imports[path]; imported.done == nil {
				visit(imported)
			} else if i := slices.Index(stack, imported); i >= 0 {
				n.cut(path, stack[i:])
			}
		}
		order, stack = append(order, n), stack[:len(stack)-1]
	}
	for _, n := range added {
		if n.done == nil && !n.external {
			visit(n)
		}
	}
	for _, n := range added {
		if n.done == nil {
			visit(n)
		}
	}
	return order
}

func (n *node) testsExtendGenerics(fset *token.FileSet) bool {
	for _, s := range n.tests {
		for d := range declarations(s.parseSkeleton(fset, true).file) {
			if fn, ok := d.node.(*ast.FuncDecl); ok && fn.Recv != nil {
				for part := range ast.Preorder(fn.Recv) {
					switch part.(type) {
					case *ast.IndexExpr, *ast.IndexListExpr:
						return true
					}
				}
			}
		}
	}
	return false
}

func (n *node) reaches(target *node, seen map[*node]bool) bool {
	seen[n] = true
	return slices.ContainsFunc(n.prerequisites(), func(next *node) bool {
		return next == target || !seen[next] && next.reaches(target, seen)
	})
}

func (n *node) cut(path string, cycle []*node) {
	var names []string
	for _, member := range cycle {
		names = append(names, member.path)
	}
	if n.cycles == nil {
		n.cycles = make(map[string]error)
	}
	n.cycles[path] = fmt.Errorf("import cycle: %s imports %s", strings.Join(names, " imports "), names[0])
}

// deferTests marks the packages whose tests cannot be checked along with them.
// Go allows the tests of p to import q while those of q import p. Such packages
// form the strongly connected components of the graph with test imports.
func deferTests(added []*node) {
	index, low := make(map[*node]int), make(map[*node]int)
	var stack []*node
	var visit func(*node)
	visit = func(n *node) {
		index[n], low[n] = len(stack), len(stack)
		stack = append(stack, n)
		for _, imported := range n.imports {
			if _, seen := index[imported]; !seen && imported.done == nil {
				visit(imported)
			}
			if l, open := low[imported]; open {
				low[n] = min(low[n], l)
			}
		}
		if low[n] == index[n] {
			component := stack[index[n]:]
			stack = stack[:index[n]]
			for _, member := range component {
				delete(low, member)
				member.lateTests = len(component) > 1 && len(member.tests) > 0
			}
		}
	}
	for _, n := range added {
		if _, seen := index[n]; !seen {
			visit(n)
		}
	}
}
