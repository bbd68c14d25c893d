package provenance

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
	loads  []*ir.Load
}

// cellAt returns the cell at an address, or nil if the address gets away.
func (f *Function) cellAt(address ir.Value) *cell {
	alloc, ok := outermost(address).(*ir.Alloc)
	if !ok {
		return nil
	}
	c, known := f.cells[alloc]
	if !known {
		if c = (&cell{alloc: alloc}); !c.gather(alloc) {
			c = nil
		}
		f.cells[alloc] = c
	}
	return c
}

func (c *cell) gather(address ir.Value) bool {
	for _, use := range *address.Referrers() {
		switch use := use.(type) {
		case *ir.Load:
			c.loads = append(c.loads, use)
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

// resolve looks through string conversions, and through a load whose value is
// that of one particular store.
func (f *Function) resolve(v ir.Value) ir.Value {
	switch v := v.(type) {
	case *ir.ChangeType:
		if flow.IsString(v.Type()) || flow.IsBool(v.Type()) {
			return f.resolve(v.X)
		}
	case *ir.Load:
		if _, known := f.resolved[v]; !known {
			f.resolved[v] = v
			if stored := f.cellAt(v.X).valueAt(v); stored != nil {
				f.resolved[v] = f.resolve(stored)
			}
		}
		return f.resolved[v]
	}
	return v
}

// valueAt returns the one value that the load can see, or nil.
func (c *cell) valueAt(load *ir.Load) ir.Value {
	if c == nil {
		return nil
	}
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
		for before := block.Instrs[:indexOf(instr)]; ; before = block.Instrs {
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

// indexOf returns the place of instr in its block.
func indexOf(instr ir.Instruction) int {
	i, _ := slices.BinarySearchFunc(instr.Block().Instrs, instr.ID(), func(other ir.Instruction, id ir.ID) int { return int(other.ID() - id) })
	return i
}
