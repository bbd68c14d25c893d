package provenance

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
)

// same reports whether the earlier and the later value are sure to be equal.
// tested is the call that looked at the earlier one; it is trusted not to
// change it.
func (f *Function) same(earlier, later ir.Value, tested *ir.Call) bool {
	const depth = 8
	return f.sameWithin(earlier, later, tested, depth)
}

func (f *Function) sameWithin(earlier, later ir.Value, tested *ir.Call, depth int) bool {
	earlier, later = f.resolve(earlier), f.resolve(later)
	if earlier == later {
		return true
	}
	if depth == 0 {
		return false
	}
	same := func(x, y ir.Value) bool { return f.sameWithin(x, y, tested, depth-1) }
	switch x := earlier.(type) {
	case *ir.Const:
		y, ok := later.(*ir.Const)
		return ok && x.Value != nil && y.Value != nil && x.Value.Kind() == y.Value.Kind() && constant.Compare(x.Value, token.EQL, y.Value)
	case *ir.Global:
		y, ok := later.(*ir.Global)
		return ok && x.Object() == y.Object()
	case *ir.BinOp:
		y, ok := later.(*ir.BinOp)
		return ok && x.Op == y.Op && same(x.X, y.X) && same(x.Y, y.Y)
	case *ir.Field:
		y, ok := later.(*ir.Field)
		return ok && x.Field == y.Field && same(x.X, y.X)
	case *ir.FieldAddr:
		y, ok := later.(*ir.FieldAddr)
		return ok && x.Field == y.Field && same(x.X, y.X)
	case *ir.IndexAddr:
		y, ok := later.(*ir.IndexAddr)
		return ok && same(x.X, y.X) && same(x.Index, y.Index)
	case *ir.Load:
		y, ok := later.(*ir.Load)
		return ok && same(x.X, y.X) && f.undisturbed(x, y, tested)
	case *ir.Call:
		y, ok := later.(*ir.Call)
		return ok && calleeOf(x) == calleeOf(y) && f.model(x, packs.Join, packs.Clean) != nil &&
			slices.EqualFunc(argumentsOf(x), argumentsOf(y), func(x, y ir.Value) bool { return flow.IsString(x.Type()) && same(x, y) })
	}
	return false
}

// undisturbed reports whether nothing between two loads of one address can
// write to it.
func (f *Function) undisturbed(first, second *ir.Load, tested *ir.Call) bool {
	if first.Parent() != second.Parent() || !precedes(first, second) {
		return false
	}
	for _, instr := range between(first, second) {
		switch instr := instr.(type) {
		case *ir.Store:
			if mayOverlap(instr, first) {
				return false
			}
		case *ir.Call:
			if instr != tested && !isPrivate(first.X) && !f.isInertCall(instr) {
				return false
			}
		case *ir.Go, *ir.Recv, *ir.Send, *ir.Select, *ir.RunDefers:
			if !isPrivate(first.X) {
				return false
			}
		}
	}
	return true
}

// between returns the instructions that can run after the latest run of first
// and before second, which first dominates.
func between(first, second ir.Instruction) []ir.Instruction {
	var found []ir.Instruction
	seen := make(map[*ir.BasicBlock]bool)
	var walk func(block *ir.BasicBlock, end int)
	walk = func(block *ir.BasicBlock, end int) {
		start := slices.Index(block.Instrs[:end], first)
		found = append(found, block.Instrs[start+1:end]...)
		if start >= 0 {
			return
		}
		for _, pred := range block.Preds {
			if !seen[pred] {
				seen[pred] = true
				walk(pred, len(pred.Instrs))
			}
		}
	}
	walk(second.Block(), indexOf(second))
	return found
}

// mayOverlap reports whether the store can change what the load reads.
func mayOverlap(store *ir.Store, load *ir.Load) bool {
	if element, ok := store.Addr.(*ir.IndexAddr); ok && isVarargs(element.X) {
		return false
	}
	switch store.Val.Type().Underlying().(type) {
	case *types.Struct, *types.Array:
		return true
	}
	return types.Identical(store.Val.Type().Underlying(), load.Type().Underlying())
}

// isPrivate reports whether the address lies in a variable that no other
// function can reach.
func isPrivate(address ir.Value) bool {
	for {
		switch a := address.(type) {
		case *ir.FieldAddr:
			address = a.X
		case *ir.Alloc:
			return !a.Heap
		default:
			return false
		}
	}
}

// isInertCall reports whether the call cannot write to the caller's variables.
func (f *Function) isInertCall(call *ir.Call) bool {
	if builtin, ok := call.Common().Value.(*ir.Builtin); ok {
		return builtin.Name() == "len" || builtin.Name() == "cap"
	}
	callee := flow.CalleeOf(call.Common())
	if callee == nil || call.Common().IsInvoke() || !f.isInert(callee) {
		return false
	}
	return !slices.ContainsFunc(call.Common().Args, func(arg ir.Value) bool {
		_, isCallback := arg.Type().Underlying().(*types.Signature)
		return isCallback
	})
}
