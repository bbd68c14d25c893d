package stores

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/calls"
	"github.com/destructlint/destructlint/internal/flow"
)

// A chain is the method calls that build one query.
//
//	q := sq.Delete("notes")
//	if owner != "" {
//		q = q.Where(sq.Eq{"owner": owner}) // an optional link
//	}
//	q.RunWith(db).Exec()
type chain struct {
	*flow.Body
	anchor  *ast.CallExpr // the call that says what the query does
	builder *types.TypeName

	links []link // in the order of the source, with the anchor
	open  bool   // code out of sight may add links
	seen  map[*types.Var]bool
}

type link struct {
	*ast.CallExpr
	name     string
	optional bool
}

// chainOf follows the query back from the anchor, or on from it if the anchor
// only starts the query.
func chainOf(b *flow.Body, anchor *ast.CallExpr, isLast bool) *chain {
	c := &chain{Body: b, anchor: anchor, builder: namedType(b.Info.TypeOf(anchor)), seen: make(map[*types.Var]bool)}
	if args := b.Arguments(anchor); isLast && len(args) > len(anchor.Args) {
		c.builder = namedType(b.Info.TypeOf(args[0]))
		c.back(anchor)
	} else {
		c.add(anchor)
		c.forward(anchor)
	}
	slices.SortFunc(c.links, func(x, y link) int { return cmp.Compare(x.Lparen, y.Lparen) })
	return c
}

func (c *chain) add(call *ast.CallExpr) {
	l := link{CallExpr: call, name: calleeName(c.Body, call)}
	for parent := range c.Ancestors(call) {
		switch parent.(type) {
		case *ast.BlockStmt, *ast.CaseClause:
			l.optional = l.optional || !flow.Contains(parent, c.anchor)
		}
	}
	c.links = append(c.links, l)
}

func (c *chain) back(e ast.Expr) {
	if v := calls.LocalVariable(c.Body, e); v != nil {
		for _, def := range c.Reaching(v, e) {
			if def.Kind == flow.Assigned && !slices.ContainsFunc(c.links, func(l link) bool { return l.CallExpr == def.Value }) && !c.seen[calls.LocalVariable(c.Body, def.Value)] {
				c.seen[v] = true
				c.back(def.Value)
			}
		}
		return
	}
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if !ok {
		return
	}
	c.add(call)
	if callee := c.Callee(call); call != c.anchor && (callee == nil || c.builder == nil || callee.Pkg() != c.builder.Pkg()) {
		c.open = true
	}
	if args := c.Arguments(call); len(args) > len(call.Args) {
		c.back(args[0])
	}
}

func (c *chain) forward(e ast.Expr) {
	if namedType(c.Info.TypeOf(e)) != c.builder {
		return
	}
	switch parent := c.Parent(e).(type) {
	case *ast.ExprStmt:
	case *ast.SelectorExpr:
		if call, ok := c.Parent(parent).(*ast.CallExpr); ok && call.Fun == parent {
			c.add(call)
			c.forward(call)
		}
	case *ast.AssignStmt:
		if i := slices.Index(parent.Rhs, e); i >= 0 {
			c.forwardUses(calls.LocalVariable(c.Body, parent.Lhs[i]))
		}
	case *ast.ValueSpec:
		c.forwardUses(calls.LocalVariable(c.Body, parent.Names[max(slices.Index(parent.Values, e), 0)]))
	default:
		c.open = true
	}
}

// forwardUses follows the uses of v that see this query, and no other.
func (c *chain) forwardUses(v *types.Var) {
	if c.open = c.open || v == nil; v == nil || c.seen[v] {
		return
	}
	c.seen[v] = true
	isOurs := func(def *flow.Def) bool {
		return slices.ContainsFunc(c.links, func(l link) bool { return flow.Contains(def.Node, l) && def.Kind == flow.Assigned })
	}
	for n := range ast.Preorder(c.Syntax) {
		if id, ok := n.(*ast.Ident); ok && c.Info.Uses[id] == v && id.Pos() > c.anchor.Pos() && slices.ContainsFunc(c.Reaching(v, id), isOurs) {
			c.forward(id)
		}
	}
}

// named returns the links with one of the names.
func (c *chain) named(names ...string) []link {
	return slices.DeleteFunc(slices.Clone(c.links), func(l link) bool { return !slices.Contains(names, l.name) })
}
