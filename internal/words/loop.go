package words

import (
	"go/ast"
	"go/types"
	"maps"
)

func (in *interpreter) forStatement(s *ast.ForStmt, label string) {
	in.statement(s.Init, "")
	t := in.enter(label, true)
	in.repeatedly(func() {
		in.eval(s.Cond)
		in.turn(t, s.Body)
		in.statement(s.Post, "")
	})
	in.leave()
	in.store = joinStores(in.store, t.broken)
}

// rangeStatement runs the body once for each known element, which keeps the
// rows of a table apart.
func (in *interpreter) rangeStatement(s *ast.RangeStmt, label string) {
	over := in.load(in.eval(s.X))
	if over.bare().op == opFunc {
		in.callBack(over.bare().fn)
	}
	variable, other := s.Value, s.Key
	switch underlying(in.Info.TypeOf(s.X)).(type) {
	case *types.Signature:
		if s.Value == nil {
			variable, other = s.Key, nil
		}
	case *types.Basic, *types.Chan:
		over = in.hole(s.X)
	}
	elements := members(over)
	if len(elements) == 0 || len(elements) > in.fuel/16 || !over.has(hasLit|hasRef) || variable == nil {
		elements = []member{{first(nonEmpty(anyMember(over)), in.hole(s.X)), true}}
	}
	t := in.enter(label, true)
	for _, m := range elements {
		turn := func() {
			if other != nil {
				in.assign(other, in.hole(other))
			}
			if variable != nil {
				in.assign(variable, m.value)
			}
			in.turn(t, s.Body)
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
	before := maps.Clone(in.store)
	turn()
	changed := false
	for c, value := range in.store {
		changed = changed || before[c] != nil && !before[c].same(value) && value.has(hasLit|hasParam)
	}
	in.store = mergeStores(maps.Clone(before), in.store, widen)
	if !changed || in.loops > maxDepth || in.fuel <= 0 {
		return
	}
	widened := maps.Clone(in.store)
	turn()
	for c, value := range in.store {
		if old := before[c]; old == nil || old.same(widened[c]) {
			widened[c] = join(widened[c], value)
		}
	}
	in.store = widened
}
