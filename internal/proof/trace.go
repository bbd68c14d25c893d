package proof

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
)

// A tracer follows values of one body back to where they were made.
type tracer struct {
	body    *flow.Body
	assumed map[ir.Value]claim // phis and cells that are being traced
	steps   int
}

// maxSteps bounds one proof. Hitting it is a doubt like any other.
const maxSteps = 5000

func newTracer(b *flow.Body) *tracer {
	return &tracer{body: b, assumed: make(map[ir.Value]claim)}
}

// trace returns what is known about v when control is at the point.
func (t *tracer) trace(v ir.Value, at point) claim {
	if t.steps++; t.steps > maxSteps {
		return doubt("has too many sources to follow")
	}
	c := t.source(v, at)
	if c.Level == ownedOrEmpty && t.isNonEmpty(v, at) {
		c.Level = owned
	}
	if c.Level != owned || len(c.Needs) > 0 {
		if maker := t.exclusiveMaker(v, at); maker != "" {
			return createdBy(maker)
		}
	}
	return c
}

func (t *tracer) source(v ir.Value, at point) claim {
	switch v := t.resolve(v).(type) {
	case *ir.Const:
		if text, ok := constantString(v); ok && text != "" {
			return doubt("is a fixed path")
		}
		return claim{Level: ownedOrEmpty}
	case *ir.Parameter:
		return t.parameter(v)
	case *ir.Phi:
		return t.assuming(v, func() claim { return t.edges(v) })
	case *ir.Load:
		return t.loaded(v)
	case *ir.Field:
		return t.field(v.X.Type(), v.Field)
	case *ir.BinOp:
		if v.Op == token.ADD {
			return t.concatenated(t.pieces(v), at)
		}
	case *ir.Extract:
		if call, ok := v.Tuple.(*ir.Call); ok {
			return t.result(call, v.Index, at)
		}
	case *ir.Call:
		return t.result(v, 0, at)
	}
	return doubt("is not something that this code created")
}

// assuming computes the claim of a value that may depend on itself. It starts
// from the best claim and weakens it until it bears itself out.
func (t *tracer) assuming(v ir.Value, compute func() claim) claim {
	if c, ok := t.assumed[v]; ok {
		return c
	}
	defer delete(t.assumed, v)
	t.assumed[v] = claim{Level: owned}
	c := compute()
	if c.Level == ownedOrEmpty {
		t.assumed[v] = claim{Level: ownedOrEmpty}
		c = c.meet(compute())
	}
	return c
}

func (t *tracer) edges(phi *ir.Phi) claim {
	c := claim{Level: owned}
	for i, edge := range phi.Edges {
		at := point{instr: phi.Block().Preds[i].Control(), toward: phi.Block()}
		if c = c.meet(t.trace(edge, at)); c.Level == unowned {
			break
		}
	}
	return c
}

func (t *tracer) parameter(p *ir.Parameter) claim {
	fn := p.Parent()
	index := slices.Index(fn.Params, p)
	if fn.Parent() == nil {
		return claim{Level: owned, Needs: []int{index}}
	}
	if call := onlyCall(fn); call != nil {
		return t.trace(call.Common().Args[index], point{instr: call})
	}
	return doubt("comes from a parameter")
}

// onlyCall returns the call of a function literal that is used for nothing else.
func onlyCall(literal *ir.Function) ir.CallInstruction {
	var value ir.Value = literal
	if closure := closureOf(literal); closure != nil {
		value = closure
	}
	if uses := *value.Referrers(); len(uses) == 1 {
		if call, ok := uses[0].(ir.CallInstruction); ok && call.Common().Value == value && !slices.Contains(call.Common().Args, value) {
			return call
		}
	}
	return nil
}

func (t *tracer) loaded(load *ir.Load) claim {
	switch address := load.X.(type) {
	case *ir.FieldAddr:
		return t.field(address.X.Type(), address.Field)
	case *ir.Global:
		if v, ok := address.Object().(*types.Var); ok {
			return t.global(v)
		}
	case *ir.Alloc, *ir.FreeVar:
		cell, ok := cellOf(address)
		if !ok {
			return doubt("has its address taken, so other code can change it")
		}
		return t.assuming(cell.alloc, func() claim { return t.stored(cell, load) })
	}
	return doubt("is not something that this code created")
}

// stored covers every value that a local variable is ever given.
func (t *tracer) stored(cell cell, load *ir.Load) claim {
	c := claim{Level: ownedOrEmpty}
	for _, store := range cell.stores {
		if precedes(store, load) {
			c.Level = owned
		}
	}
	for _, store := range cell.stores {
		c = c.meet(t.trace(store.Val, point{instr: store}))
	}
	return c
}

func constantString(v ir.Value) (string, bool) {
	if c, ok := v.(*ir.Const); ok && c.Value != nil && c.Value.Kind() == constant.String {
		return constant.StringVal(c.Value), true
	}
	return "", false
}
