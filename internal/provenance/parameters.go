package provenance

import (
	"go/ast"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
	"github.com/destructlint/destructlint/internal/shape"
)

// Handed says which parameters a value may be, unchanged but for Clean or Abs. That
// is what makes a function a thin wrapper.
type Handed struct {
	Params     []shape.Slot // each of a variadic parameter counts as that parameter
	Other      bool         // it may also be something else
	Normalized bool
}

// Handed follows o through the variables of its function.
func (o Operand) Handed() Handed {
	var h Handed
	if !o.isKnown() {
		h.spelled(o.f.body, o.expr)
		return h
	}
	h.trace(o.f, o.elements(), o.at, make(map[ir.Value]bool))
	return h
}

func (h *Handed) trace(f *Function, r ref, at point, seen map[ir.Value]bool) {
	for _, d := range f.walk(r, at, local).defs {
		if p, ok := d.value.(*ir.Parameter); ok && isHandedWhole(p, d.access) {
			h.Params = shape.UnionSlots(h.Params, []shape.Slot{f.slotOf(p, "")})
			continue
		}
		call := callOf(d.value)
		if call == nil || d.writer != nil || resultIndex(d.value) > 0 || len(operandsOf(call)) != 1 {
			h.Other = true
			continue
		}
		arg := operandsOf(call)[0]
		switch {
		case f.model(call, packs.Clean, packs.Absolute) != nil:
			h.Normalized = true
		case calleeOf(call) != nil && calleeOf(call).Name() == "String" && flow.IsString(arg.Type()):
			h.Other = true // a conversion by custom, but the method could return anything
		case f.model(call, packs.Same) == nil || !flow.IsString(arg.Type()) || isText(d.value.Type()) && !flow.IsString(d.value.Type()):
			h.Other = true
			continue
		}
		if !seen[call] {
			seen[call] = true
			h.trace(f, ref{value: arg}, point{instr: call}, seen)
		}
	}
}

func isHandedWhole(p *ir.Parameter, access shape.Access) bool {
	fn := p.Parent()
	if isLoopBody(fn) {
		return false
	}
	if fn.Signature.Variadic() && p == fn.Params[len(fn.Params)-1] {
		return access == shape.Element
	}
	_, hasElements := p.Type().Underlying().(interface{ Elem() types.Type })
	return access == "" && (!hasElements || isPointer(p))
}

// spelled stands in where there is no IR: any parameter that the expression names may be handed on.
func (h *Handed) spelled(b *flow.Body, e ast.Expr) {
	h.Other = true
	if id, ok := ast.Unparen(e).(*ast.Ident); ok {
		if v, ok := b.Info.Uses[id].(*types.Var); ok && slices.Contains(b.Params(), v) {
			h.Params = []shape.Slot{{Param: slices.Index(b.Params(), v)}}
		}
	}
}
