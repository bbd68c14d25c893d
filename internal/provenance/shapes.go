package provenance

import (
	"go/ast"
	"go/token"
	"go/types"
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

// hole returns a hole for a definition.
func (f *Function) hole(kind shape.Kind, label string, d def, mode mode) shape.Shape {
	part := shape.Part{Kind: kind, Text: label}
	if mode == sound {
		return shape.Of(part)
	}
	part.Meaning = f.definedMeaning(d, helperDepth)
	return shape.Of(part)
}

// unknown returns the hole for a definition that the analysis has no model of.
func (f *Function) unknown(d def, mode mode) shape.Shape {
	if mode == sound {
		return shape.Doubt("is not something that this code created")
	}
	label := "unknown"
	if call := callOf(d.value); call != nil && calleeOf(call) != nil {
		label = strings.NewReplacer("(", "", ")", "", "*", "").Replace(flow.LocalName(calleeOf(call))) + "()"
	}
	m := describe(d.value.Type(), d.access)
	if m.field == nil {
		return f.hole(shape.Unknown, label, d, mode).After(f.Step(sourceOf(d.value), "comes from "+label))
	}
	s := f.hole(shape.Variable, m.label(), d, mode).After(f.Step(sourceOf(d.value), "is the field "+m.label()))
	return s.Ending(func(p shape.Part) shape.Part {
		p.Source = m.source()
		return p
	})
}

// written returns what a call stores through a pointer.
func (f *Function) written(d def) shape.Shape {
	for i, arg := range argumentsOf(d.writer) {
		if table := f.storesInto(d.writer, i); table != nil && unboxed(arg) == d.value {
			return f.input(d.writer, table, d, likely)
		}
	}
	return f.unknown(d, likely)
}

func (f *Function) parameter(p *ir.Parameter, d def, mode mode) shape.Shape {
	fn, slot := p.Parent(), f.slotOf(p, d.access)
	if mode == sound {
		if fn.Parent() != nil {
			return shape.Doubt("comes from a parameter")
		}
		return shape.Of(shape.Part{Kind: shape.Param, Meaning: shape.Meaning{Reads: []shape.Slot{slot}}})
	}
	if walked, ok := f.walkedPath(p, d); ok {
		return walked
	}
	if slot.Param > 0 && f.isCommand(fn.Params[slot.Param-1].Type()) && d.access == shape.Element {
		return f.hole(shape.Input, "argument", d, mode).With(shape.FromUser).After(f.Step(p.Source(), "is an argument of the command"))
	}
	m := describe(p.Type(), d.access)
	part := shape.Part{Kind: shape.Param, Text: p.Name(), Meaning: f.definedMeaning(d, 0), Source: m.source()}
	if slices.Contains([]string{"home", "temp", "cache", "config", "cwd"}, p.Name()) {
		part.Text = "parameter " + p.Name() // or it would read as the user's own directory
	}
	note := "is the parameter " + p.Name()
	if m.field != nil {
		part.Text, note = m.label(), "is the field "+m.label()+" of the parameter "+p.Name()
	}
	return shape.Of(part).After(f.Step(p.Source(), note))
}

func (f *Function) slotOf(p *ir.Parameter, access shape.Access) shape.Slot {
	fn := p.Parent()
	return shape.Slot{Literal: slices.Index(f.body.Functions(), fn), Param: slices.Index(fn.Params, p), Access: access}
}

func (a *Analysis) isCommand(t types.Type) bool {
	name := flow.TypeName(t)
	return slices.ContainsFunc(a.packs.Packs, func(pack *packs.Pack) bool {
		return pack.Command != "" && name == pack.Packages[0]+"."+pack.Command
	})
}

// walkedPath handles the parameters of a callback that a library calls for each file.
//
//	filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error { … })
func (f *Function) walkedPath(p *ir.Parameter, d def) (shape.Shape, bool) {
	if p.Parent().Parent() == nil {
		return nil, false
	}
	taker := f.takerOf(p.Parent())
	if taker == nil || f.model(taker, packs.Walk) == nil {
		return nil, false
	}
	found := f.hole(shape.Listed, "entry", d, likely).With(shape.Repeated).After(f.Step(taker.Source(), "is found by a walk of the directory"))
	if !flow.IsString(p.Type()) {
		return found, true
	}
	root := subjectOf(taker, f.model(taker, packs.Walk))
	return shape.Join(f.shape(ref{value: root}, point{instr: taker}, likely), found), true
}

// variableOf returns the package variable that g is. The IR of a variable's own
// declaration has a copy of it.
func (f *Function) variableOf(g *ir.Global) *types.Var {
	v, _ := g.Object().(*types.Var)
	if own := f.body.Package.Types; v != nil && v.Pkg().Path() == own.Path() {
		if declared, ok := own.Scope().Lookup(v.Name()).(*types.Var); ok {
			return declared
		}
	}
	return v
}

func (f *Function) global(g *ir.Global, d def) shape.Shape {
	v := f.variableOf(g)
	if v == nil {
		return f.unknown(d, likely)
	}
	if tables := f.tables(v); len(tables) > 0 {
		if tables[0].Model == packs.Shared {
			return f.hole(shape.Shared, tables[0].Label, d, likely)
		}
		return f.hole(shape.Input, tables[0].Label, d, likely).With(shape.FromUser).After(f.Step(d.at.instr.Source(), "is an argument of the command"))
	}
	m := describe(v.Type(), d.access)
	part := shape.Part{Kind: shape.Variable, Text: v.Name(), Meaning: f.definedMeaning(d, 0)}
	part.Source = &shape.Source{Name: flow.Name(v), Exported: v.Exported(), Var: v, Within: d.access}
	if m.field != nil {
		part.Text, part.Source.Name = v.Name()+"."+m.field.Name(), m.source().Name
	}
	return shape.Of(part).After(f.Step(d.at.instr.Source(), "is the variable "+part.Text))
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
