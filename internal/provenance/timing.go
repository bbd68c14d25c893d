package provenance

import (
	"go/ast"

	"honnef.co/go/tools/go/ir"
)

// Timing says when a call runs.
type Timing int

// The timings.
const (
	InOrder  Timing = iota
	Deferred        // when its function returns
	Later           // in a function literal that is handed on, or in a goroutine
)

// Timing says when the call runs.
func (f *Function) Timing(call *ast.CallExpr) Timing {
	return f.timing(f.body.Instruction(call))
}

func (f *Function) timing(instr ir.Instruction) Timing {
	switch instr.(type) {
	case nil:
		return InOrder
	case *ir.Defer:
		return Deferred
	case *ir.Go:
		return Later
	}
	literal := instr.Parent()
	if literal.Parent() == nil || isLoopBody(literal) {
		return InOrder
	}
	if uses := f.usesOf(literal); len(uses.calls) > 0 && len(uses.others) == 0 && !isWithin(uses.calls[0].Parent(), literal) {
		return f.timing(uses.calls[0])
	}
	return Later
}
