package proof

import (
	"iter"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
)

// A cell is a local variable that lives in memory, mostly because a function
// literal captures it, and whose every use is in plain sight.
type cell struct {
	alloc  *ir.Alloc
	stores []*ir.Store
}

// cellOf returns the cell at an address, or false if the address gets away.
func cellOf(address ir.Value) (cell, bool) {
	alloc, ok := outermost(address).(*ir.Alloc)
	if !ok {
		return cell{}, false
	}
	c := cell{alloc: alloc}
	ok = c.gather(alloc)
	return c, ok
}

func (c *cell) gather(address ir.Value) bool {
	for _, use := range *address.Referrers() {
		switch use := use.(type) {
		case *ir.Load:
		case *ir.Store:
			if use.Val == address {
				return false
			}
			c.stores = append(c.stores, use)
		case *ir.MakeClosure:
			literal := use.Fn.(*ir.Function)
			if literal.Parent() == nil || !c.gather(literal.FreeVars[slices.Index(use.Bindings, address)]) {
				return false
			}
		default:
			return false
		}
	}
	return true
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

// resolve looks through string conversions, and through a load whose value is
// that of one particular store.
func (t *tracer) resolve(v ir.Value) ir.Value {
	for {
		var next ir.Value
		switch v := v.(type) {
		case *ir.ChangeType:
			if flow.IsString(v.Type()) || flow.IsBool(v.Type()) {
				next = v.X
			}
		case *ir.Load:
			if c, ok := cellOf(v.X); ok {
				next = c.valueAt(v)
			}
		}
		if next == nil {
			return v
		}
		v = next
	}
}

// valueAt returns the one value that the load can see, or nil.
func (c cell) valueAt(load *ir.Load) ir.Value {
	if len(c.stores) == 1 {
		// A store that runs again on the same cell would change it under a
		// literal that captured it earlier.
		store := c.stores[0]
		once := store.Parent() == c.alloc.Parent() && (store.Block() == c.alloc.Block() || !inLoop(store.Block()))
		if once && precedes(store, load) {
			return store.Val
		}
	}
	shared := slices.ContainsFunc(c.stores, func(s *ir.Store) bool { return s.Parent() != load.Parent() })
	for instr := range straightBefore(load) {
		switch instr := instr.(type) {
		case *ir.Store:
			if instr.Addr == load.X {
				return instr.Val
			}
		case *ir.Call, *ir.RunDefers, *ir.Go, *ir.Recv, *ir.Select, *ir.Send:
			if shared {
				return nil
			}
		}
	}
	return nil
}

// straightBefore yields the instructions that lead up to instr, the latest
// first, as far back as there is only one way.
func straightBefore(instr ir.Instruction) iter.Seq[ir.Instruction] {
	return func(yield func(ir.Instruction) bool) {
		block := instr.Block()
		for before := block.Instrs[:slices.Index(block.Instrs, instr)]; ; before = block.Instrs {
			for _, earlier := range slices.Backward(before) {
				if !yield(earlier) {
					return
				}
			}
			if len(block.Preds) != 1 {
				return
			}
			block = block.Preds[0]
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
	if block := first.Block(); block == second.Block() {
		return slices.Index(block.Instrs, first) < slices.Index(block.Instrs, second)
	}
	return first.Block().Dominates(second.Block())
}

func inLoop(block *ir.BasicBlock) bool {
	return slices.ContainsFunc(block.Succs, func(next *ir.BasicBlock) bool { return next == block || next.Reaches(block) })
}

func instructions(fn *ir.Function) iter.Seq[ir.Instruction] {
	return func(yield func(ir.Instruction) bool) {
		for _, block := range fn.Blocks {
			for _, instr := range block.Instrs {
				if !yield(instr) {
					return
				}
			}
		}
	}
}
