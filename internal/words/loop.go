package words

import (
	"go/ast"
	"go/token"
	"go/types"
)

// costPerTurn is what one turn of a loop is taken to cost.
const costPerTurn = 16

// A cursor is an index that walks a list, with the element that it is at.
type cursor struct {
	list  string // as the source spells it
	value *term
}

// A traversal is a loop over a list or a map.
type traversal struct {
	over         *term
	list         ast.Expr
	index, value ast.Expr // either may be nil
	body         *ast.BlockStmt
}

func (in *interpreter) forStatement(s *ast.ForStmt, label string) {
	in.statement(s.Init, "")
	if index, list, from := in.countsThrough(s); list != nil {
		in.traverse(traversal{over: slice(in.load(in.eval(list)), from), list: list, index: index, body: s.Body}, label)
		return
	}
	t := in.enter(label, true)
	in.repeatedly(func() {
		in.perform(s.Cond)
		in.turn(t, s.Body)
		in.statement(s.Post, "")
	})
	in.leave()
	in.store = joinStores(in.store, t.broken)
}

// countsThrough recognises
//
//	for index := from; index < len(list); index++
func (in *interpreter) countsThrough(s *ast.ForStmt) (index, list ast.Expr, from int) {
	init, _ := s.Init.(*ast.AssignStmt)
	cond, _ := s.Cond.(*ast.BinaryExpr)
	post, _ := s.Post.(*ast.IncDecStmt)
	if init == nil || cond == nil || post == nil || cond.Op != token.LSS || post.Tok != token.INC || in.number(init.Rhs[0]) < 0 {
		return nil, nil, 0
	}
	length, _ := cond.Y.(*ast.CallExpr)
	if length == nil || len(length.Args) != 1 || holderName(length.Fun) != "len" || elementType(in.Info.TypeOf(length.Args[0])) == nil {
		return nil, nil, 0
	}
	return init.Lhs[0], length.Args[0], in.number(init.Rhs[0])
}

func (in *interpreter) rangeStatement(s *ast.RangeStmt, label string) {
	t := traversal{over: in.load(in.eval(s.X)), list: s.X, index: s.Key, value: s.Value, body: s.Body}
	if fn := t.over.bare().fn; fn != nil {
		in.callBack(fn, nil)
	}
	switch u := underlying(in.Info.TypeOf(s.X)).(type) {
	case *types.Signature:
		if s.Value == nil {
			t.index, t.value = nil, s.Key
		}
	case *types.Map:
		if keys := field(t.over, keysField); keys.has(hasLit) && (s.Value == nil || !mayHoldWords(u.Elem())) {
			t.over, t.index, t.value = repeat(keys), nil, s.Key
		}
	case *types.Basic, *types.Chan:
		t.over = in.hole(s.X)
	}
	in.traverse(t, label)
}

// traverse runs the body once for each known element, which keeps the rows of a
// table apart.
func (in *interpreter) traverse(loop traversal, label string) {
	elements := members(loop.over)
	if len(elements) == 0 || !in.canUnroll(loop.body, loop.over, len(elements)) || !loop.over.has(hasLit|hasRef) {
		elements = []member{{first(nonEmpty(anyMember(loop.over)), in.hole(loop.list)), true}}
	}
	index := in.variableOf(loop.index)
	defer delete(in.cursors, index)
	t := in.enter(label, true)
	for _, m := range elements {
		turn := func() {
			if index != nil {
				in.assign(loop.index, in.keyOf(loop))
				in.cursors[index] = cursor{types.ExprString(loop.list), m.value}
			}
			if loop.value != nil {
				in.assign(loop.value, m.value)
			}
			in.turn(t, loop.body)
		}
		if m.optional {
			in.repeatedly(turn)
		} else if in.store != nil {
			turn()
		}
	}
	in.leave()
	in.store = joinStores(in.store, t.broken)
}

// canUnroll reports whether body may run once for each row of a table. A table of
// commands brings its own budget, once for each loop in the source.
func (in *interpreter) canUnroll(body *ast.BlockStmt, table *term, rows int) bool {
	if rows > in.budget/costPerTurn && table.has(hasClue) && !in.unrolled[body] {
		in.budget, in.unrolled[body] = rows*costPerTurn, true
	}
	return rows <= in.budget/costPerTurn
}

func (in *interpreter) keyOf(loop traversal) *term {
	if !isMap(in.Info.TypeOf(loop.list)) {
		return in.hole(loop.index)
	}
	if keys := field(loop.over, keysField); keys.has(hasLit) {
		return alt(anyMember(keys), in.hole(loop.index))
	}
	return in.hole(loop.index)
}

func (in *interpreter) variableOf(e ast.Expr) *types.Var {
	name, ok := e.(*ast.Ident)
	if !ok {
		return nil
	}
	v, _ := in.Info.ObjectOf(name).(*types.Var)
	return v
}

// cursorIn returns the cursor of i in an index such as i or i+1.
func (in *interpreter) cursorIn(index ast.Expr) (cursor, bool) {
	if sum, ok := index.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
		if c, found := in.cursorIn(sum.X); found {
			return c, true
		}
		return in.cursorIn(sum.Y)
	}
	c, found := in.cursors[in.variableOf(index)]
	return c, found
}

func nonEmpty(t *term) *term {
	if t.isEmpty() {
		return nil
	}
	return t
}

func (in *interpreter) turn(t *target, body *ast.BlockStmt) {
	in.block(body.List)
	in.store, t.continued = joinStores(in.store, t.continued), nil
}

// repeatedly runs turn any number of times. If one turn changes some words, a
// second shows what the body does with them, as in a retry that adds --force.
func (in *interpreter) repeatedly(turn func()) {
	const maxDepth = 3
	if in.store == nil {
		return
	}
	in.loops++
	defer func() { in.loops-- }()
	before := in.store.clone()
	turn()
	var changed []*cell
	for _, serial := range in.store.differing(before) {
		c := in.cells[serial]
		if old, value := before.get(c), in.store.get(c); old != nil && !old.same(value) && value.has(hasLit|hasParam) {
			changed = append(changed, c)
		}
	}
	in.store = mergeStores(before.clone(), in.store, widen)
	if len(changed) == 0 {
		return
	}
	if in.loops > maxDepth || in.budget <= 0 { // so a later turn counts as a runner out of sight
		for _, c := range changed {
			if value := in.store.get(c); value.has(hasClue) && value.has(isList) {
				in.leaves(exit{way: handed, value: value, private: true})
			}
		}
		return
	}
	widened := in.store.clone()
	turn()
	for _, serial := range in.store.differing(widened) {
		c := in.cells[serial]
		if old := before.get(c); old == nil || old.same(widened.get(c)) {
			widened.put(c, join(widened.get(c), in.store.get(c)))
		}
	}
	in.store = widened
}
