package provenance

import (
	"go/ast"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/shape"
)

// rootMethod returns the name of the method of os.Root that is called, or "". The
// call's arguments are the root and then a name within it.
func rootMethod(call ir.CallInstruction) string {
	fn, ok := calleeOf(call).(*types.Func)
	if !ok || len(call.Common().Args) < 2 || !hasReceiver(call) || flow.TypeName(fn.Signature().Recv().Type()) != "os.Root" {
		return ""
	}
	return fn.Name()
}

// RootOf returns the directory within which a call of a method of os.Root works, if
// the function has opened that root itself. Otherwise it returns nil.
func (f *Function) RootOf(call *ast.CallExpr) shape.Shape {
	instr := f.body.Instruction(call)
	if instr == nil || rootMethod(instr) == "" {
		return nil
	}
	open := callOf(f.resolve(instr.Common().Args[0]))
	if open == nil || calleeOf(open) == nil || flow.Name(calleeOf(open)) != "os.OpenRoot" {
		return nil
	}
	return f.withStores(f.shape(ref{value: open.Common().Args[0]}, point{instr: open}, likely))
}

// CreatorInRoot returns the method that is known to have made the file which a call of
// Root.Remove removes, or "".
//
//	file, err := root.OpenFile(name, os.O_CREATE|os.O_EXCL, 0o600)
//	if err != nil { return err }
//	root.Remove(name)
func (f *Function) CreatorInRoot(call *ast.CallExpr) string {
	remove := f.body.Instruction(call)
	if remove == nil || rootMethod(remove) != "Remove" {
		return ""
	}
	root, name := remove.Common().Args[0], remove.Common().Args[1]
	for create := range f.succeededAt(point{instr: remove}) {
		method, args := rootMethod(create), create.Common().Args
		makes := method == "Create" || method == "WriteFile" || method == "OpenFile" && (f.hasFlags(create, "O_CREATE", "O_EXCL") || f.hasFlags(create, "O_TRUNC"))
		if makes && f.same(args[0], root, create) && f.same(args[1], name, create) && !f.mayBeDestination(name) {
			return flow.ShortName(calleeOf(create))
		}
	}
	return ""
}

// mayBeDestination reports whether other data may be moved to a name within a root: it is
// handed to any call, or joined to any text, but as the first name of a method of os.Root.
func (f *Function) mayBeDestination(name ir.Value) bool {
	for instr := range instructions(f.body.Functions()...) {
		var operands []ir.Value
		switch instr := instr.(type) {
		case *ir.BinOp:
			if flow.IsString(instr.Type()) {
				operands = []ir.Value{instr.X, instr.Y}
			}
		case ir.CallInstruction:
			if operands = argumentsOf(instr); rootMethod(instr) != "" {
				operands = operands[2:]
			}
		}
		if slices.ContainsFunc(operands, func(v ir.Value) bool { return f.isSameValue(unboxed(v), name) }) {
			return true
		}
	}
	return false
}
