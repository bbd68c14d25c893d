package provenance

import (
	"go/ast"
	"go/constant"
	"go/types"
	"iter"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/shape"
)

func instructions(fns ...*ir.Function) iter.Seq[ir.Instruction] {
	return func(yield func(ir.Instruction) bool) {
		for _, fn := range fns {
			for _, block := range fn.Blocks {
				for _, instr := range block.Instrs {
					if !yield(instr) {
						return
					}
				}
			}
		}
	}
}

// precedes reports whether first has always run when second does.
func precedes(first, second ir.Instruction) bool {
	for second != nil && second.Parent() != first.Parent() {
		second = creationOf(second.Parent())
	}
	if second == nil {
		return false
	}
	if first.Block() == second.Block() {
		return first.ID() < second.ID()
	}
	return first.Block().Dominates(second.Block())
}

// mayPrecede reports whether first can have run when second does.
func mayPrecede(first, second ir.Instruction) bool {
	if _, isCall := second.(*ir.Call); first.Parent() != second.Parent() || isCallInstruction(second) && !isCall {
		return true // a function literal, defer or go can run at any time
	}
	if first.Block() == second.Block() {
		return first.ID() < second.ID() || inLoop(first.Block())
	}
	return reaches(first.Block(), second.Block())
}

// reaches reports whether control can go from one block to another. IR does not say so for
// the block that runs after a recovered panic, which can follow any.
func reaches(from, to *ir.BasicBlock) bool {
	return to.SCC == nil || from.SCC != nil && from.Reaches(to)
}

func isCallInstruction(instr ir.Instruction) bool {
	_, ok := instr.(ir.CallInstruction)
	return ok
}

func inLoop(block *ir.BasicBlock) bool {
	return slices.ContainsFunc(block.Succs, func(next *ir.BasicBlock) bool { return next == block || reaches(next, block) })
}

// callOf returns the call that v is a result of, or nil.
func callOf(v ir.Value) *ir.Call {
	if extract, ok := v.(*ir.Extract); ok {
		v = extract.Tuple
	}
	call, _ := v.(*ir.Call)
	return call
}

// resultIndex returns which result of its call v is.
func resultIndex(v ir.Value) int {
	if extract, ok := v.(*ir.Extract); ok {
		return extract.Index
	}
	return 0
}

func calleeOf(call ir.CallInstruction) types.Object { return flow.CalleeOf(call.Common()) }

func isBuiltin(call ir.CallInstruction, names ...string) bool {
	builtin, ok := call.Common().Value.(*ir.Builtin)
	return ok && slices.Contains(names, builtin.Name())
}

// operandsOf returns the receiver of a method call, and then the arguments.
func operandsOf(call ir.CallInstruction) []ir.Value {
	common := call.Common()
	if common.IsInvoke() {
		return slices.Concat([]ir.Value{common.Value}, common.Args)
	}
	return common.Args
}

// supplied returns what a call passes for a slot of its callee.
func supplied(call ir.CallInstruction, slot shape.Slot) ref {
	if args := operandsOf(call); slot.Param < len(args) {
		return ref{args[slot.Param], slot.Access}
	}
	return ref{}
}

// spelledOut is operandsOf with each variadic argument on its own, if the source
// lists them.
func spelledOut(call ir.CallInstruction) (args []ir.Value, complete bool) {
	args = operandsOf(call)
	if !call.Common().Signature().Variadic() {
		return args, true
	}
	fixed := args[: len(args)-1 : len(args)-1]
	if none, ok := args[len(args)-1].(*ir.Const); ok && none.IsNil() {
		return fixed, true
	}
	slice, ok := args[len(args)-1].(*ir.Slice)
	if !ok || !isVarargs(slice.X) {
		return args, false
	}
	for _, use := range *slice.X.Referrers() {
		if element, ok := use.(*ir.IndexAddr); ok { // the builder fills them in order
			fixed = append(fixed, (*element.Referrers())[0].(*ir.Store).Val)
		}
	}
	return fixed, true
}

func argumentsOf(call ir.CallInstruction) []ir.Value {
	args, _ := spelledOut(call)
	return args
}

func isVarargs(v ir.Value) bool {
	array, ok := v.(*ir.Alloc)
	return ok && array.Comment() == "varargs"
}

func unboxed(v ir.Value) ir.Value {
	if boxed, ok := v.(*ir.MakeInterface); ok {
		return boxed.X
	}
	return v
}

func constantString(v ir.Value) (string, bool) {
	if c, ok := v.(*ir.Const); ok && c.Value != nil && c.Value.Kind() == constant.String {
		return constant.StringVal(c.Value), true
	}
	return "", false
}

func constantBool(v ir.Value) (value, ok bool) {
	c, ok := v.(*ir.Const)
	if !ok || c.Value == nil || c.Value.Kind() != constant.Bool {
		return false, false
	}
	return constant.BoolVal(c.Value), true
}

func constantInt(v ir.Value) (int64, bool) {
	if c, ok := v.(*ir.Const); ok && c.Value != nil && c.Value.Kind() == constant.Int {
		return constant.Int64Val(c.Value)
	}
	return 0, false
}

// isZero reports whether v is the constant zero value of its type.
func isZero(v ir.Value) bool {
	switch c := v.(type) {
	case *ir.AggregateConst:
		return !slices.ContainsFunc(c.Values, func(v ir.Value) bool { return !isZero(v) })
	case *ir.Const:
		return c.Value == nil || slices.Contains([]string{`""`, "0", "false"}, c.Value.ExactString())
	}
	return false
}

// sourceOf returns the syntax that v stems from, or nil.
func sourceOf(v ir.Value) ast.Node {
	if extract, ok := v.(*ir.Extract); ok {
		v = extract.Tuple
	}
	return v.Source()
}

// isRange reports whether the instruction belongs to the head of a range loop.
func isRange(instr ir.Instruction) bool {
	_, ok := instr.Source().(*ast.RangeStmt)
	return ok
}
