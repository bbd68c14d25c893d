package provenance

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
	"github.com/destructlint/destructlint/internal/shape"
)

// Shape returns the text of o in terms of its function's parameters, with what the
// package stores in the fields and variables that it reads. It is the same on every
// platform.
func (o Operand) Shape() shape.Shape {
	if !o.isKnown() {
		return shape.Of(shape.Part{Text: "unknown", Meaning: o.Meaning()})
	}
	return o.f.withStores(o.f.shape(o.elements(), o.at, likely))
}

// elements returns the ref for each element if o is a collection, and else o's own.
func (o Operand) elements() ref {
	if isCollection(o.Type()) {
		return o.In(shape.Element).ref
	}
	return o.ref
}

type shapeQuery struct {
	f *Function
	ref
	at   point
	mode mode
}

// shape returns what is known about the text of r when control is at the point.
func (f *Function) shape(r ref, at point, mode mode) shape.Shape {
	if r.value == nil {
		return shape.Doubt("cannot be followed")
	}
	if c, ok := r.value.(*ir.Const); ok {
		return f.constant(c, mode)
	}
	return f.shapes.Get(shapeQuery{f, r, at, mode}, func() shape.Shape {
		if r.access == shape.Joined {
			return f.joined(r.value, at)
		}
		w := f.walk(r, at, mode)
		shapes := make([]shape.Shape, len(w.defs))
		for i, d := range w.defs {
			if shapes[i] = f.defined(d, mode); d.at != at && d.writer == nil && d.value != nil {
				shapes[i] = f.refine(shapes[i], d.ref, d.at, mode)
			}
		}
		if mode == likely {
			w.addChoices(shapes, at)
		}
		return f.refine(shape.Union(shapes...), r, at, mode)
	})
}

// addChoices notes in the shape of each definition how the walk came to choose it.
func (w *walk) addChoices(shapes []shape.Shape, use point) {
	isElement := w.each || len(w.edits) > 0 || slices.ContainsFunc(w.defs, func(d def) bool { return d.access.HasElement() })
	if !isElement && !w.adds && len(shape.Union(shapes...).NonEmpty()) < 2 {
		return
	}
	common := w.commonChoice(use, helperDepth)
	for i, d := range w.defs {
		if shapes[i] = withChoice(shapes[i], common.Plus(w.choice(d.at, []point{use}, helperDepth))); w.each {
			shapes[i] = shapes[i].With(shape.Repeated)
		}
	}
}

func withChoice(s shape.Shape, choice shape.Meaning) shape.Shape {
	if choice.IsZero() {
		return s
	}
	return s.Map(func(p shape.Path) shape.Path {
		if !p.IsEmpty() {
			p.Choice = p.Choice.Plus(choice)
		}
		return p
	})
}

// defined returns the shape of one definition.
func (f *Function) defined(d def, mode mode) shape.Shape {
	if d.value == nil {
		return shape.Text("")
	}
	if d.writer != nil {
		return f.written(d)
	}
	if flow.IsInteger(d.value.Type()) {
		if n, ok := constantInt(d.value); ok && !f.varies(d.value) {
			return shape.Text(strconv.FormatInt(n, 10))
		}
		if call := callOf(d.value); call == nil || f.model(call, packs.Random) == nil {
			return f.hole(shape.Generated, "number", d, mode)
		}
	}
	switch v := d.value.(type) {
	case *ir.Const:
		return f.constant(v, mode)
	case *ir.Parameter:
		return f.parameter(v, d, mode)
	case *ir.Global:
		return f.global(v, d)
	case *ir.BinOp:
		if v.Op == token.ADD {
			return f.concatenation(shape.Concat, []ir.Value{v.X, v.Y}, d.at, mode)
		}
	case *ir.Load, *ir.Field: // only in a sound walk
		return f.held(v)
	case *ir.Slice:
		return f.rewritten(f.shape(ref{value: v.X}, d.at, mode), d, mode)
	case *ir.Call, *ir.Extract:
		if call := callOf(v); call != nil {
			return f.result(call, d, mode)
		}
	}
	return f.unknown(d, mode)
}

// constant writes the separator of every platform as "/".
func (f *Function) constant(c *ir.Const, mode mode) shape.Shape {
	if n, ok := constantInt(c); ok && !f.varies(c) {
		return shape.Text(strconv.FormatInt(n, 10))
	}
	text, isText := constantString(c)
	switch {
	case !isText && isZero(c):
		return shape.Text("")
	case isText && !f.varies(c):
		return shape.Text(text)
	case isText && (mode == sound || f.variesOnlyBySeparator(c)):
		return shape.Text(strings.ReplaceAll(text, `\`, "/"))
	}
	return f.hole(shape.Unknown, "constant", def{ref: ref{value: c}}, mode)
}

// varies reports whether a constant has another value in another build.
func (f *Function) varies(c ir.Value) bool { return c.Source() != nil && f.body.Varies(c.Source()) }

func (f *Function) variesOnlyBySeparator(c ir.Value) bool {
	for n := range ast.Preorder(c.Source()) {
		if id, ok := n.(*ast.Ident); ok && f.body.Varies(id) && !strings.HasSuffix(id.Name, "Separator") {
			return false
		}
	}
	return true
}

// concatenation combines the shapes of the operands.
func (f *Function) concatenation(combine func(...shape.Shape) shape.Shape, operands []ir.Value, at point, mode mode) shape.Shape {
	shapes := make([]shape.Shape, len(operands))
	for i, v := range operands {
		shapes[i] = f.shape(ref{value: v}, at, mode)
		if mode == sound && i == 0 && slices.ContainsFunc(shapes[0], startsInDoubt) {
			return shapes[0] // nothing that is added can make a proof
		}
	}
	return combine(shapes...)
}

func startsInDoubt(p shape.Path) bool {
	return !p.IsEmpty() && p.Parts[0].Kind == shape.Unknown && p.Parts[0].Made == nil
}

// rewritten returns s after a change to its text that the analysis has no model of.
func (f *Function) rewritten(s shape.Shape, d def, mode mode) shape.Shape {
	if mode == sound {
		return f.unknown(d, mode)
	}
	return f.edited(s.With(shape.Rewritten), d, mode)
}

// edited notes in s the call or slice expression that d is.
func (f *Function) edited(s shape.Shape, d def, mode mode) shape.Shape {
	if mode == sound {
		return s
	}
	edit := f.editMeaning(d)
	return s.Map(func(p shape.Path) shape.Path {
		p.Edits = p.Edits.Plus(edit)
		return p
	})
}
