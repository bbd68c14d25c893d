package provenance

import (
	"go/ast"
	"slices"

	"honnef.co/go/tools/go/ir"
)

func closureOf(literal *ir.Function) *ir.MakeClosure {
	if literal.Parent() != nil {
		for _, use := range *literal.Referrers() {
			if closure, ok := use.(*ir.MakeClosure); ok && closure.Fn == literal {
				return closure
			}
		}
	}
	return nil
}

// creationOf returns the instruction that makes a function literal, or nil.
func creationOf(literal *ir.Function) ir.Instruction {
	if closure := closureOf(literal); closure != nil {
		return closure
	}
	return nil
}

// literalOf returns the function literal that v is, or nil.
func literalOf(v ir.Value) *ir.Function {
	if converted, ok := v.(*ir.ChangeType); ok {
		v = converted.X
	}
	if closure, ok := v.(*ir.MakeClosure); ok {
		v = closure.Fn
	}
	if fn, ok := v.(*ir.Function); ok && fn.Parent() != nil {
		return fn
	}
	return nil
}

// outermost follows a captured variable to the function that declares it.
func outermost(address ir.Value) ir.Value {
	for {
		free, ok := address.(*ir.FreeVar)
		if !ok || closureOf(free.Parent()) == nil {
			return address
		}
		address = closureOf(free.Parent()).Bindings[slices.Index(free.Parent().FreeVars, free)]
	}
}

// literalUses are the places where a function literal goes.
type literalUses struct {
	calls  []ir.CallInstruction // that call it
	others []ir.Instruction     // that pass it on or store it
}

func (f *Function) usesOf(literal *ir.Function) (uses literalUses) {
	var value ir.Value = literal
	if closure := closureOf(literal); closure != nil {
		value = closure
	}
	for pending := []ir.Value{value}; len(pending) > 0; pending = pending[1:] {
		for _, use := range *pending[0].Referrers() {
			call, isCall := use.(ir.CallInstruction)
			switch copies := f.copiesBy(use); {
			case isCall && call.Common().Value == pending[0] && !slices.Contains(call.Common().Args, pending[0]):
				uses.calls = append(uses.calls, call)
			case len(copies) > 0:
				pending = append(pending, copies...)
			default:
				uses.others = append(uses.others, use)
			}
		}
	}
	return uses
}

// copiesBy returns the values that are sure to be the function that use converts, or
// stores in a variable that holds nothing else.
func (f *Function) copiesBy(use ir.Instruction) (copies []ir.Value) {
	switch use := use.(type) {
	case *ir.ChangeType:
		return []ir.Value{use}
	case *ir.Store:
		if c := f.cellAt(use.Addr); c != nil && len(c.stores) == 1 {
			for _, load := range c.loads {
				copies = append(copies, load)
			}
		}
	}
	return copies
}

// isLoopBody reports whether fn stands for the body of a loop over an iterator.
func isLoopBody(fn *ir.Function) bool {
	_, ok := fn.Source().(*ast.RangeStmt)
	return ok
}

// takerOf returns the call that is handed the literal, if that is all that happens to it.
func (f *Function) takerOf(literal *ir.Function) ir.CallInstruction {
	if uses := f.usesOf(literal); len(uses.calls) == 0 && len(uses.others) == 1 {
		call, _ := uses.others[0].(ir.CallInstruction)
		return call
	}
	return nil
}

// Literal returns the function literal that a Slot speaks of, or nil.
func (f *Function) Literal(number int) *ast.FuncLit {
	literal, _ := f.body.Functions()[number].Source().(*ast.FuncLit)
	return literal
}
