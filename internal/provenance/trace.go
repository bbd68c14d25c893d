package provenance

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/shape"
)

// The bounds of a search of the whole program. They limit explanations, and no verdict.
const (
	traceDepth  = 6  // callers and stores, one after the other
	maxSearched = 30 // declarations that are read for one function or field
)

// Trace follows the parameters, fields and variables of a shape through all the
// packages at hand. The result explains, and may differ between drivers.
func (f *Function) Trace(s shape.Shape) shape.Shape { return f.trace(s, traceDepth) }

type traceQuery struct {
	f      *Function
	slot   shape.Slot
	v      *types.Var
	within shape.Access
	method *types.Func
	depth  int
}

func (f *Function) trace(s shape.Shape, depth int) shape.Shape {
	if depth == 0 {
		return s.Stored()
	}
	shapes := make([]shape.Shape, len(s))
	for i, p := range s {
		shapes[i] = shape.Shape{p}.Replace(func(hole shape.Part, first bool) (shape.Shape, bool) {
			found := f.traceHole(hole, first, depth).NonEmpty()
			if len(found) > 1 && !first { // one name will do, and a variable one says more
				i := slices.IndexFunc(found, func(p shape.Path) bool { _, isConstant := p.Constant(); return !isConstant })
				found = found[max(i, 0):][:1]
			}
			return found, slices.ContainsFunc(found, isInformative) || hole.Source == nil && hole.Method == nil && len(found) > 0
		})
	}
	return forPeople(shapes)
}

func (f *Function) traceHole(hole shape.Part, first bool, depth int) (found shape.Shape) {
	if hole.Kind == shape.Param && !OfLiteral(hole.Slot()) && (first || hole.Source == nil) && hole.Slot().Access.Fields() < 2 {
		found = f.traceParameter(hole.Slot(), depth)
	}
	if hole.Method != nil && first {
		return f.traceMethod(hole.Method, depth)
	}
	source := hole.Source
	switch {
	case source == nil || slices.ContainsFunc(found, isInformative):
		return found
	case !first || source.Var == nil:
		return source.Stored
	}
	// A field of a record that is set in many ways is best known by its name.
	const few = 3
	found = f.traceStores(source.Var, source.Within, depth)
	isAnchored := func(p shape.Path) bool { return !p.IsEmpty() && (p.IsAbsolute() || p.Parts[0].Kind == shape.Input) }
	if len(found) > few && source.Var.IsField() && (source.Exported || !slices.ContainsFunc(found, isAnchored)) {
		return nil
	}
	return found
}

// isInformative reports whether p says more than the name of a field would.
func isInformative(p shape.Path) bool {
	return slices.ContainsFunc(p.Parts, func(part shape.Part) bool {
		return part.Kind != shape.Unknown && part.Kind != shape.Param && part.Kind != shape.Variable
	})
}

func (f *Function) traceParameter(slot shape.Slot, depth int) shape.Shape {
	fn, ok := f.body.Objects[0].(*types.Func)
	if !ok {
		return nil
	}
	return f.traces.Get(traceQuery{f: f, slot: slot, depth: depth}, func() shape.Shape {
		var shapes []shape.Shape
		for _, c := range f.callersOf(fn) {
			given := c.f.withStores(c.f.shape(supplied(c.call, slot), point{instr: c.call}, likely))
			shapes = append(shapes, c.f.trace(given, depth-1).After(c.f.Step(c.call.Source(), "is passed to "+flow.ShortName(fn))))
		}
		return forPeople(shapes)
	})
}

// traceMethod returns what the implementations of an interface's method give.
func (a *Analysis) traceMethod(method *types.Func, depth int) shape.Shape {
	return a.traces.Get(traceQuery{method: method, depth: depth}, func() shape.Shape {
		var shapes []shape.Shape
		for _, f := range a.implementationsOf(method) {
			fn := f.body.Objects[0].(*types.Func)
			result := f.trace(f.withStores(a.resultOf(fn, resultQuery{onSuccess: true, mode: likely})), depth-1)
			shapes = append(shapes, result.Close(anySlot).After(f.Step(nil, "is returned by "+flow.ShortName(fn))))
		}
		return forPeople(shapes)
	})
}

func (a *Analysis) traceStores(v *types.Var, within shape.Access, depth int) shape.Shape {
	return a.traces.Get(traceQuery{v: v, within: within, depth: depth}, func() shape.Shape {
		var shapes []shape.Shape
		for _, s := range a.storesOf(storesKey{v, within}) {
			stored := s.f.trace(s.f.withStores(s.shape()), depth-1)
			shapes = append(shapes, stored.After(s.f.Step(s.at.instr.Source(), "is stored in "+v.Name())))
		}
		return forPeople(shapes)
	})
}

// forPeople unites shapes without overflowing. It prefers alternatives that start or end
// unlike those before, and leaves out a hole that says nothing if another says more.
func forPeople(shapes []shape.Shape) shape.Shape {
	all := slices.Concat(shapes...)
	if slices.ContainsFunc(all, isInformative) {
		all = slices.DeleteFunc(all, func(p shape.Path) bool { return !isInformative(p) && !slices.ContainsFunc(p.Parts, isOpen) })
	}
	// What the user supplies whole is the least controlled, so it must not be crowded out.
	isInput := func(p shape.Path) bool { hole, _ := p.Hole(); return hole.Kind == shape.Input }
	slices.SortStableFunc(all, func(a, b shape.Path) int { return shape.CompareBool(isInput(b), isInput(a)) })
	var kept shape.Shape
	for _, likeness := range []func(shape.Path) string{outlineOf, shape.Path.String} {
		seen := make(map[string]bool)
		for _, p := range kept {
			seen[likeness(p)] = true
		}
		for i := 0; i < len(all) && len(kept) < shape.MaxPaths; i++ {
			if key := likeness(all[i]); !seen[key] {
				seen[key], kept = true, append(kept, all[i])
			}
		}
	}
	return shape.Union(kept, nil)
}

// outlineOf tells paths apart by the kinds of their ends, and by whether this run made them.
func outlineOf(p shape.Path) string {
	if p.IsEmpty() {
		return ""
	}
	made, _ := p.Creation()
	isUnique := slices.ContainsFunc(p.Parts, func(part shape.Part) bool { return part.Flags.Has(shape.Unique) })
	return fmt.Sprint(p.Parts[0].Kind, p.Parts[len(p.Parts)-1].Kind, min(len(p.Parts), 3), made != nil || isUnique)
}

// isOpen reports whether the hole is the parameter of a function that nothing in sight calls.
func isOpen(p shape.Part) bool {
	return p.Kind == shape.Param && p.Source == nil && !OfLiteral(p.Slot())
}

// refersTo reports whether the declaration uses the name for an object that passes the test.
func (f *Function) refersTo(name string, test func(types.Object) bool) bool {
	for n := range ast.Preorder(f.body.Syntax) {
		if id, ok := n.(*ast.Ident); ok && id.Name == name && test(flow.Origin(f.body.Info.Uses[id])) {
			return true
		}
	}
	return false
}
