package provenance

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/shape"
)

// A caller is one call of a function.
type caller struct {
	f    *Function
	call ir.CallInstruction
}

type callerQuery struct {
	f    *Function
	slot shape.Slot
	mode mode
}

// fromCallers puts in the place of each parameter what every caller passes for it,
// if this run made all of that. That is known only of an unexported function that is
// never used as a value.
func (f *Function) fromCallers(s shape.Shape) shape.Shape {
	return s.Replace(func(hole shape.Part, first bool) (shape.Shape, bool) {
		if hole.Kind != shape.Param {
			return nil, false
		}
		if !first && slices.ContainsFunc(s, startsInDoubt) {
			return shape.Doubt("comes from a parameter"), true
		}
		return f.passed.Get(callerQuery{f, hole.Slot(), sound}, func() shape.Shape { return f.passedBy(hole.Slot()) }), true
	})
}

func (f *Function) passedBy(slot shape.Slot) shape.Shape {
	doubt, callers := shape.Doubt("comes from a parameter"), f.allCallers()
	if len(callers) == 0 {
		return doubt
	}
	var passed shape.Shape
	for _, c := range callers {
		given := c.f.owned(supplied(c.call, slot).value, point{instr: c.call})
		if slices.ContainsFunc(given, startsInDoubt) {
			return doubt
		}
		passed = shape.Union(passed, heldBy(given, f.body.Objects[0].Name()))
	}
	return passed
}

// WithCallers puts in the place of a parameter that starts a path what the callers pass
// for it, where all of them are known. Unlike Trace, it is the same under every driver.
func (f *Function) WithCallers(s shape.Shape) shape.Shape {
	return s.Replace(func(hole shape.Part, first bool) (shape.Shape, bool) {
		if hole.Kind != shape.Param || !first || OfLiteral(hole.Slot()) || hole.Source != nil || len(f.allCallers()) == 0 {
			return nil, false
		}
		return f.passed.Get(callerQuery{f, hole.Slot(), likely}, func() (passed shape.Shape) {
			for _, c := range f.allCallers() {
				given := c.f.withStores(c.f.shape(supplied(c.call, hole.Slot()), point{instr: c.call}, likely))
				passed = shape.Union(passed, c.f.WithCallers(given).Close(anySlot))
			}
			return passed
		}), true
	})
}

// allCallers returns the calls of the declared function, or nil if it may have others: it
// is exported, or used as a value. Tests count only as callers of tests' helpers.
func (f *Function) allCallers() []caller {
	if self, isFunc := f.body.Objects[0].(*types.Func); isFunc {
		if all, complete := f.callsInPackage(self); complete {
			return all
		}
	}
	return nil
}

// callsInPackage returns the calls of a function, or of a package variable that holds one.
func (f *Function) callsInPackage(callee types.Object) (all []caller, complete bool) {
	if callee.Exported() || callee.Name() == "_" {
		return nil, false
	}
	for _, d := range f.body.Package.Mentioning(callee.Name()) {
		if d.Kind == token.CONST || d.File.Test && !f.body.File.Test {
			continue
		}
		if isAliasOf(d, callee) {
			more, complete := f.callsInPackage(d.Objects[0])
			if all = append(all, more...); !complete {
				return nil, false
			}
			continue
		}
		in := f.Of(d.Body())
		calls, plain := in.callsOf(callee)
		if !plain {
			return nil, false
		}
		for _, call := range calls {
			all = append(all, caller{in, call})
		}
	}
	return all, true
}

// isAliasOf reports whether d gives a function a second name, as is done for tests to replace it.
//
//	var removeLock = removeLockFile
func isAliasOf(d *flow.Decl, fn types.Object) bool {
	spec, ok := d.Body().Syntax.(*ast.ValueSpec)
	if !ok || len(spec.Values) != 1 || !isFunc(d.Objects[0].Type()) {
		return false
	}
	id, ok := spec.Values[0].(*ast.Ident)
	_, ofFunction := fn.(*types.Func)
	return ok && ofFunction && d.Body().Info.Uses[id] == fn
}

// ConsentInCallers returns the tests of consent before the calls of an unexported function.
// It leaves out tests, and the files that only some builds have.
//
//	if !dryRun { dropIndex(dir) }
func (f *Function) ConsentInCallers() (tests []*Test) {
	self, isFunc := f.body.Objects[0].(*types.Func)
	if !isFunc || self.Exported() {
		return nil
	}
	for _, d := range f.body.Package.Mentioning(self.Name()) {
		if d.Kind != token.FUNC || d == f.body.Decl || d.File.Test || d.File.Constrained || !slices.ContainsFunc(d.Text.Identifiers(), NamesConsent) {
			continue
		}
		in := f.Of(d.Body())
		calls, _ := in.callsOf(self)
		for _, call := range calls {
			for _, t := range in.testsAt(point{instr: call}) {
				if t.Traits().Has(shape.Consent) && !slices.Contains(tests, t) {
					tests = append(tests, t)
				}
			}
		}
	}
	return tests
}

// callsOf returns the calls in the declaration of a function, or of a package variable that
// holds one. plain is false if that may also be called in another way: as a value, through
// an interface, or from code without IR.
func (f *Function) callsOf(fn types.Object) (calls []ir.CallInstruction, plain bool) {
	uses, onlyCalled := 0, true
	for n := range ast.Preorder(f.body.Syntax) {
		if id, ok := n.(*ast.Ident); ok && id.Name == fn.Name() {
			if used := flow.Origin(f.body.Info.Uses[id]); used == fn || flow.IsInterfaceMethod(used) || f.body.Info.ObjectOf(id) == nil {
				uses, onlyCalled = uses+1, onlyCalled && f.isCalled(id)
			}
		}
	}
	if uses == 0 {
		return nil, true
	}
	params := flow.Params(pointee(fn.Type()).(*types.Signature))
	for _, call := range f.indexed().calls {
		if (calleeOf(call) == fn || f.callsVariable(call, fn)) && len(call.Common().Args) == len(params) {
			calls = append(calls, call)
		}
	}
	return calls, onlyCalled && len(calls) == uses
}

// isCalled reports whether a name is what a call calls, as in name(), x.name() or name[T]().
func (f *Function) isCalled(name ast.Node) bool {
	switch parent := f.body.Parent(name).(type) {
	case *ast.CallExpr:
		return parent.Fun == name
	case *ast.SelectorExpr:
		return parent.Sel == name && f.isCalled(parent)
	case *ast.ParenExpr, *ast.IndexExpr, *ast.IndexListExpr:
		return f.isCalled(parent)
	}
	return false
}

func (f *Function) callsVariable(call ir.CallInstruction, v types.Object) bool {
	load, ok := call.Common().Value.(*ir.Load)
	if !ok || call.Common().IsInvoke() {
		return false
	}
	g, ok := load.X.(*ir.Global)
	return ok && f.variableOf(g) == v
}
