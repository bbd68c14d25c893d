package words

import (
	"go/ast"
	"go/token"
	"go/types"
)

// Each branch copies the store, so in a function with thousands of variables and
// branches the time would grow with their product. Between the statements of such
// a body, the cells that the rest of it cannot reach are set aside.

// topLevel runs the body of the declaration.
func (in *interpreter) topLevel(list []ast.Stmt) {
	const few = 128 // statements, and cells
	var lastUses map[*types.Var]token.Pos
	if len(list) > few {
		lastUses = in.lastUses()
	}
	if lastUses == nil {
		in.block(list)
		return
	}
	retired, limit := make(store), few
	for i, stmt := range list {
		if len(in.store) > limit {
			in.retire(retired, lastUses, stmt.Pos())
			limit = max(few, 2*len(in.store))
		}
		in.block(list[i : i+1])
	}
	in.frame.after = joinStores(in.frame.after, retired)
}

// lastUses returns where each variable is last named. One that a closure names
// lives to the end. It returns nil if a goto may lead back.
func (in *interpreter) lastUses() map[*types.Var]token.Pos {
	uses := make(map[*types.Var]token.Pos)
	closureEnd := token.NoPos
	for n := range ast.Preorder(in.Syntax) {
		switch n := n.(type) {
		case *ast.BranchStmt:
			if n.Tok == token.GOTO {
				return nil
			}
		case *ast.FuncLit:
			closureEnd = max(closureEnd, n.End())
		case *ast.Ident:
			if v, ok := in.Info.ObjectOf(n).(*types.Var); ok && (n.Pos() < closureEnd || n.Pos() < in.Func().Body.Pos()) {
				uses[v] = in.Syntax.End()
			} else if ok {
				uses[v] = max(uses[v], n.Pos())
			}
		}
	}
	return uses
}

// retire moves the cells that no code from here on can reach to retired.
func (in *interpreter) retire(retired store, lastUses map[*types.Var]token.Pos, here token.Pos) {
	live := make(map[*cell]bool)
	for c := range in.store {
		if c.param > 0 || c.variable != nil && lastUses[c.variable] >= here {
			in.reach(pointerTo(c), live, true)
		}
	}
	kept := make(store, len(live))
	for c, value := range in.store {
		if live[c] {
			kept[c] = value
		} else {
			retired[c] = value
		}
	}
	in.store = kept
}
