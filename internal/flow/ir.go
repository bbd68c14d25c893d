package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"honnef.co/go/tools/go/ir"
)

// lowered is the IR of one declaration.
type lowered struct {
	root  *ir.Function // nil if it cannot be built
	funcs []*ir.Function
	calls map[*ast.CallExpr]ir.CallInstruction
	reads *readSet // the functions that were found not to return
}

// IR returns the function in SSA form; for a variable, a package initializer
// that sets only that variable. It is nil if the body has errors or calls C.
//
// Each declaration is built on its own, so a callee or a global is known by its
// Object, never by its blocks or its identity.
func (b *Body) IR() *ir.Function { return b.lower().root }

// Functions returns IR and the function literals within it.
func (b *Body) Functions() []*ir.Function { return b.lower().funcs }

// Instruction returns the call, go or defer instruction of call. It is nil if
// there is no IR or the call is dead code.
func (b *Body) Instruction(call *ast.CallExpr) ir.CallInstruction { return b.lower().calls[call] }

// Value returns the IR value of e, or nil if there is none.
func (b *Body) Value(e ast.Expr) ir.Value {
	if tv := b.Info.Types[e]; tv.Value != nil && b.IR() != nil {
		return ir.NewConst(tv.Value, types.Default(tv.Type), e)
	}
	for _, fn := range b.Functions() {
		if v, isAddress := fn.ValueForExpr(e); v != nil && !isAddress {
			return v
		}
	}
	return nil
}

// CalleeOf returns the function or interface method that call names, or nil.
func CalleeOf(call *ir.CallCommon) types.Object {
	if call.IsInvoke() {
		return Origin(call.Method)
	}
	if fn, ok := call.Value.(*ir.Function); ok {
		return Origin(fn.Object())
	}
	return nil
}

func (b *Body) lower() *lowered {
	if l := b.lowered; l != nil {
		if r := b.World().current(); r != nil && l.reads != nil && !l.reads.isEmpty() {
			r.link(l.reads)
		}
		return l
	}
	l := &lowered{calls: make(map[*ast.CallExpr]ir.CallInstruction)}
	b.lowered = l
	if len(b.Errors) > 0 || b.CallsC() || b.Func() != nil && b.Func().Body == nil {
		return l
	}
	if l.reads = b.World().record(func() { l.root = b.build() }); l.root != nil {
		l.index(l.root)
	}
	return l
}

// CallsC reports whether the body uses cgo. Drivers differ in whether they run
// cgo, so such a body has IR under none of them.
func (b *Body) CallsC() bool {
	if !b.File.Rewritten && !slices.Contains(b.Text.Identifiers(), "C") {
		return false
	}
	for n := range ast.Preorder(b.Syntax) {
		id, ok := n.(*ast.Ident)
		if !ok {
			continue
		}
		if pkg, ok := b.Info.Uses[id].(*types.PkgName); ok && pkg.Imported().Path() == "C" {
			return true
		}
		if b.File.Rewritten && strings.HasPrefix(id.Name, "_C") {
			return true
		}
	}
	return false
}

func (b *Body) build() (root *ir.Function) {
	// The builder panics on a type that is invalid because of an error
	// elsewhere. Without IR nothing is proven, which errs toward reporting.
	defer func() {
		if recover() == nil {
			return
		}
		b.World().program = nil // the next builder would wait for ever for the wrappers that this one began
		if !b.hasInvalidTypes() {
			panic("cannot build IR for " + Name(b.Objects[0]))
		}
	}()
	info, file := *b.Info, new(ast.File)
	info.InitOrder = nil
	if spec, ok := b.Syntax.(*ast.ValueSpec); ok {
		file.Decls = []ast.Decl{&ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{spec}}}
		info.InitOrder = slices.DeleteFunc(slices.Clone(b.Info.InitOrder), func(i *types.Initializer) bool {
			return !slices.Contains(spec.Values, i.Rhs)
		})
	} else {
		file.Decls = []ast.Decl{b.Func()}
	}
	info.FileVersions = map[*ast.File]string{file: b.goVersion()}

	own := b.Package.Types
	pkg := b.program().CreatePackage(types.NewPackage(own.Path(), own.Name()), []*ast.File{file}, &info, false)
	pkg.Build()
	return pkg.Functions[len(pkg.Functions)-1]
}

// goVersion decides whether each turn of a loop has variables of its own.
func (b *Body) goVersion() string {
	for file, version := range b.Info.FileVersions {
		if file.FileStart <= b.Syntax.Pos() && b.Syntax.Pos() <= file.FileEnd {
			return version
		}
	}
	return ""
}

// program returns the world's program, with every package whose functions or variables b uses.
func (b *Body) program() *ir.Program {
	w := b.World()
	if w.program == nil {
		w.program = ir.NewProgram(w.Fset, ir.GlobalDebug|ir.BareInits|ir.BuildSerially)
		w.program.SetNoReturn(func(fn *types.Func) bool { return w.NoReturn(fn) })
	}
	for n := range ast.Preorder(b.Syntax) {
		if id, ok := n.(*ast.Ident); ok {
			switch obj := b.Info.Uses[id].(type) {
			case *types.Func, *types.Var:
				if IsGlobal(obj) && w.program.Package(obj.Pkg()) == nil {
					w.program.CreatePackage(obj.Pkg(), nil, nil, false)
				}
			}
		}
	}
	return w.program
}

func (b *Body) hasInvalidTypes() bool {
	for n := range ast.Preorder(b.Syntax) {
		switch n := n.(type) {
		case *ast.Ident:
			obj := b.Info.ObjectOf(n)
			if _, ok := obj.(*types.Var); ok && strings.Contains(obj.Type().Underlying().String(), "invalid type") {
				return true
			}
		case *ast.CallExpr, *ast.SelectorExpr, *ast.CompositeLit, *ast.IndexExpr:
			if t := b.Info.TypeOf(n.(ast.Expr)); t == nil || strings.Contains(t.Underlying().String(), "invalid type") {
				return true
			}
		}
	}
	return false
}

func (l *lowered) index(fn *ir.Function) {
	l.funcs = append(l.funcs, fn)
	for _, block := range fn.Blocks {
		for _, instr := range block.Instrs {
			call, ok := instr.(ir.CallInstruction)
			if !ok {
				continue
			}
			switch source := instr.Source().(type) {
			case *ast.CallExpr:
				l.calls[source] = call
			case *ast.DeferStmt:
				l.calls[source.Call] = call
			case *ast.GoStmt:
				l.calls[source.Call] = call
			}
		}
	}
	for _, literal := range fn.AnonFuncs {
		l.index(literal)
	}
}
