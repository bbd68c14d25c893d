package provenance

import (
	"go/token"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
	"github.com/destructlint/destructlint/internal/shape"
)

// An atom is one condition in a normal form, so that its idioms compare equal:
// len(s) == 0 and s == "", a switch and an if, a > b and b < a.
type atom struct {
	form   form
	value  ir.Value
	others []ir.Value // what value is compared with
	holds  bool
	instr  ir.Instruction // the branch or return that depends on it
}

type form uint8

const (
	isTrue  form = iota
	isEmpty      // nil, "" or without elements
	isOneOf
	isLess
)

func (f *Function) atomOf(condition ir.Value, holds bool, instr ir.Instruction) atom {
	known := f.plain(condition, holds)
	if v, zero := f.zeroTest(known); v != nil {
		return atom{isEmpty, f.resolve(v), nil, zero, instr}
	}
	test, ok := known.condition.(*ir.BinOp)
	if !ok {
		return atom{isTrue, known.condition, nil, known.holds, instr}
	}
	x, y := test.X, test.Y
	_, startsWithConstant := x.(*ir.Const)
	switch test.Op {
	case token.EQL, token.NEQ:
		if startsWithConstant {
			x, y = y, x
		}
		return atom{isOneOf, x, []ir.Value{y}, known.holds == (test.Op == token.EQL), instr}
	case token.GTR, token.LEQ:
		x, y = y, x
	}
	return atom{isLess, x, []ir.Value{y}, known.holds == (test.Op == token.LSS || test.Op == token.GTR), instr}
}

func (a atom) negated() atom {
	a.holds = !a.holds
	return a
}

// outcome returns the condition under which a block goes on along one of the edges
// for which taken is true. It returns false for a block that makes no decision.
func (f *Function) outcome(block *ir.BasicBlock, taken func(to *ir.BasicBlock) bool) (a atom, ok bool) {
	switch branch := block.Control().(type) {
	case *ir.If:
		a = f.atomOf(branch.Cond, taken(block.Succs[0]), branch)
		return a, branch.Source() != nil && !isRange(branch) && !f.isIncidental(a)
	case *ir.ConstantSwitch:
		// The default stands for all other values, so the atom lists the side that lacks it.
		a = atom{form: isOneOf, value: branch.Tag, holds: true, instr: branch}
		if i := slices.Index(branch.Conds, nil); i >= 0 {
			a.holds = !taken(block.Succs[i])
		}
		for i, c := range branch.Conds {
			if c != nil && taken(block.Succs[i]) == a.holds {
				a.others = append(a.others, c)
			}
		}
		return a, !f.isIncidental(a)
	}
	return a, false
}

// isIncidental reports whether an atom decides nothing about data: it ends a loop over
// all elements, picks a case of a select, or notices a cancelled context.
func (f *Function) isIncidental(a atom) bool {
	if extract, ok := a.value.(*ir.Extract); ok {
		if _, isSelect := extract.Tuple.(*ir.Select); isSelect {
			return true
		}
	}
	if a.form == isLess && f.countsUp(a.value) {
		bound, ok := f.resolve(a.others[0]).(*ir.Call)
		return ok && isBuiltin(bound, "len")
	}
	call := callOf(a.value)
	return call != nil && f.model(call, packs.Cancelled) != nil
}

func (f *Function) atomMeaning(a atom, depth int) shape.Meaning {
	of := func(v ir.Value) shape.Meaning { return f.meaning(ref{value: v}, point{instr: a.instr}, depth) }
	op := []string{"true", "empty", "one of", "less"}[a.form]
	if !a.holds {
		op = "not " + op
	}
	if typeSwitch := typeSwitchOf(a.value); typeSwitch != nil {
		operands := []shape.Meaning{of(typeSwitch.Tag)}
		for _, other := range a.others {
			if i, _ := constantInt(other); i >= 0 && int(i) < len(typeSwitch.Conds) {
				operands = append(operands, shape.Constant(types.TypeString(typeSwitch.Conds[i], flow.ImportPath)))
			}
		}
		return shape.Operation(op, shape.Either(operands...))
	}
	operands := []shape.Meaning{of(a.value)}
	for _, other := range a.others {
		operands = append(operands, of(other))
	}
	if a.form == isOneOf {
		return shape.Operation(op, shape.Either(operands...))
	}
	return shape.Operation(op, operands...)
}

func typeSwitchOf(v ir.Value) *ir.TypeSwitch {
	if extract, ok := v.(*ir.Extract); ok && extract.Index == 0 {
		typeSwitch, _ := extract.Tuple.(*ir.TypeSwitch)
		return typeSwitch
	}
	return nil
}

// isAboutError reports whether the atom asks whether an error is nil.
func (a atom) isAboutError() bool { return a.form == isEmpty && flow.IsError(a.value.Type()) }

// decided returns the outcome of the atom if its value is a constant that no build changes.
func (f *Function) decided(a atom, at point) (holds, known bool) {
	if c, ok := a.value.(*ir.Const); ok && a.form <= isEmpty && !f.varies(c) {
		return isZero(c) == (a.form == isEmpty) == a.holds, true
	}
	if a.isAboutError() && f.isFailure(a.value, at) && callOf(a.value) != nil && f.model(callOf(a.value), packs.MakesError) != nil {
		return !a.holds, true
	}
	return false, false
}
