package frozen

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
)

// A checklist gathers the checks of one site.
type checklist struct {
	*Pinner
	feeds  map[*types.Var]bool // what the target is made of
	checks []string
	count  map[string]int    // how often each digest has been met
	seen   map[ast.Node]bool // statements and calls that have been listed
}

// checks lists, outermost first, what can keep any of the places from running.
func (p *Pinner) checks(places []ast.Node, feeds map[*types.Var]bool) []string {
	c := checklist{Pinner: p, feeds: feeds, count: make(map[string]int), seen: make(map[ast.Node]bool)}
	for _, place := range places {
		type step struct{ parent, child ast.Node }
		var path []step
		for parent, child := range p.body.Ancestors(place) {
			path = append(path, step{parent, child})
		}
		for _, s := range slices.Backward(path) {
			c.addEarlier(s.parent, s.child)
			if !c.seen[s.child] {
				c.addTerms(p.skips(s.parent, s.child))
			}
		}
		for _, s := range path {
			c.seen[s.child] = true
		}
	}
	for _, place := range places { // RemoveAll(dirOf(name)), where dirOf returns "" for a bad name
		for _, call := range p.producers(atom{x: place.(ast.Expr)}) {
			if fn, ok := p.body.Callee(call).(*types.Func); ok && call != place && buildsPath(fn.Signature()) {
				c.addHelper(call, false)
			}
		}
	}
	return c.checks
}

// addEarlier adds the exits and the asserting calls of the statements before child.
func (c *checklist) addEarlier(parent, child ast.Node) {
	switch child.(type) {
	case *ast.CaseClause, *ast.CommClause:
		return
	}
	for _, stmt := range flow.Statements(parent) {
		if stmt.Pos() >= child.Pos() {
			break
		}
		if c.seen[stmt] {
			continue
		}
		c.seen[stmt] = true
		for _, x := range c.exits(stmt) {
			c.addTerms(x.terms)
		}
		if stmt, ok := stmt.(*ast.ExprStmt); ok { // mustOwn(dir)
			if call, ok := stmt.X.(*ast.CallExpr); ok && !returnsAnything(c.body.Info.TypeOf(call)) {
				c.addHelper(call, false)
			}
		}
	}
}

func returnsAnything(t types.Type) bool {
	tuple, ok := t.(*types.Tuple)
	return t != nil && (!ok || tuple.Len() > 0)
}

func (c *checklist) addTerms(terms []term) {
	for _, t := range terms {
		if c.isIncidental(t) {
			continue
		}
		c.add(c.label(t), c.digestOf(t))
		for _, a := range t {
			for _, call := range c.producers(a) {
				c.addHelper(call, skipsOnTrue(a))
			}
		}
	}
}

func skipsOnTrue(a atom) bool {
	if comparison, ok := a.x.(*ast.BinaryExpr); ok && types.ExprString(comparison.Y) == "false" {
		return a.negated == (comparison.Op == token.EQL)
	}
	return !a.negated
}

// addHelper adds the tests inside a first-party function that looks at the target.
func (c *checklist) addHelper(call *ast.CallExpr, skipsOnTrue bool) {
	fn, ok := c.body.Callee(call).(*types.Func)
	if !ok || c.seen[call.Fun] || c.givesWords(call, fn) || !c.concernsTarget(call, fn) {
		return
	}
	c.seen[call.Fun] = true
	h := helperOf(c.body.World(), fn)
	tests := h.Refusals
	if skipsOnTrue && isPredicate(fn.Signature()) {
		tests = h.Consents
	}
	if len(tests) > 0 {
		label := "the tests in " + flow.ShortName(fn)
		c.add(label, salted(tests, c.digestOf(term{{x: call}}))...)
	}
}

// givesWords reports whether the call is like git(dir, "status"). Such a runner
// is known by its words, and how it runs them is no test of the target.
func (c *checklist) givesWords(call *ast.CallExpr, fn *types.Func) bool {
	first := fn.Signature().Params().Len() - 1
	return fn.Signature().Variadic() && first < len(call.Args) && slices.ContainsFunc(call.Args[first:], func(arg ast.Expr) bool {
		_, isConstant := c.body.String(arg)
		return isConstant
	})
}

// salted ties a helper's tests to the call, so that they count for its arguments only.
func salted(tests []string, call string) []string {
	digests := make([]string, len(tests))
	for i, test := range tests {
		digests[i] = digest(checkLength, call, test)
	}
	return digests
}

// concernsTarget reports whether the call builds the target, or is given
// something that the target is made of.
func (c *checklist) concernsTarget(call *ast.CallExpr, fn *types.Func) bool {
	if buildsPath(fn.Signature()) && c.feedsTarget(call) {
		return true
	}
	args := c.body.Arguments(call)
	// Most methods of the struct that holds a path have nothing to do with it.
	if len(args) > len(call.Args) && len(call.Args) > 0 && !isPredicate(fn.Signature()) {
		args = call.Args
	}
	return slices.ContainsFunc(args, func(arg ast.Expr) bool {
		found := false
		ast.Inspect(arg, func(n ast.Node) bool {
			id, _ := n.(*ast.Ident)
			sel, isField := n.(*ast.SelectorExpr)
			if isField && c.body.Info.Selections[sel] != nil && c.body.Info.Selections[sel].Kind() == types.FieldVal {
				id = sel.Sel
			}
			v, _ := c.body.Info.Uses[id].(*types.Var)
			found = found || c.feeds[v]
			_, isLiteral := n.(*ast.FuncLit)
			return id == nil && !isLiteral
		})
		return found
	})
}

func (c *checklist) feedsTarget(call *ast.CallExpr) bool {
	assign, ok := c.body.Parent(call).(*ast.AssignStmt)
	if !ok {
		return true
	}
	return slices.ContainsFunc(assign.Lhs, func(lhs ast.Expr) bool {
		id, _ := lhs.(*ast.Ident)
		v, _ := c.body.Info.ObjectOf(id).(*types.Var)
		return c.feeds[v]
	})
}

// add lists a check. The same test made twice is two checks, since what it
// looks at may have changed in between.
func (c *checklist) add(label string, digests ...string) {
	var check strings.Builder
	check.WriteString(label)
	for _, d := range digests {
		n := c.count[d]
		c.count[d]++
		if n > 0 {
			d = digest(checkLength, d, strings.Repeat("+", n))
		}
		check.WriteString(" #" + d)
	}
	c.checks = append(c.checks, check.String())
}
