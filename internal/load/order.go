package load

import (
	"fmt"
	"slices"
	"strings"
)

// schedule returns the added nodes, each after those that it needs.
func schedule(added []*node) []*node {
	deferTests(added)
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
