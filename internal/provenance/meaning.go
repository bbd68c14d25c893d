package provenance

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/shape"
)

// helperDepth is how many levels of helpers a Meaning reads. Below that, a helper is
// known only as itself. Reading more would tie each approval to half of the program.
const helperDepth = 3

// Meaning identifies how o is computed.
func (o Operand) Meaning() shape.Meaning {
	if !o.isKnown() {
		return o.f.spelledMeaning(o.expr)
	}
	return o.f.meaning(o.ref, o.at, helperDepth)
}

// spelledMeaning stands in where there is no IR. It knows an expression by its text.
func (f *Function) spelledMeaning(e ast.Node) shape.Meaning { return shape.Constant(flow.Quote(e)) }

type meaningQuery struct {
	f *Function
	ref
	at    point
	depth int
}

func (f *Function) meaning(r ref, at point, depth int) shape.Meaning {
	if _, isConst := r.value.(*ir.Const); isConst || r.value == nil {
		return f.definedMeaning(def{ref: r}, depth)
	}
	if r.access == shape.Joined {
		r.access = shape.Element
	}
	if t := describe(r.value.Type(), r.access).typ; isCollection(t) && !isFunc(t) && r.access.Len() < 3 {
		elements := f.meaning(ref{r.value, r.access + shape.Element}, at, depth)
		if elementOf(t, shape.Key) == nil {
			return elements
		}
		return shape.Operation("map", f.meaning(ref{r.value, r.access + shape.Key}, at, depth), elements)
	}
	at.isNil, at.isTrue = nil, nil
	return f.meanings.Get(meaningQuery{f, r, at, depth}, func() shape.Meaning { return f.walk(r, at, likely).meaning(r, at, depth) })
}

func (w *walk) meaning(r ref, use point, depth int) shape.Meaning {
	t := describe(r.value.Type(), r.access).typ
	chosen := len(w.defs) > 1 || w.each || w.adds || len(w.edits) > 0
	var alternatives []shape.Meaning
	for _, d := range w.defs {
		m := w.definedMeaning(d, depth)
		if chosen {
			m = m.Plus(w.choice(d.at, []point{use}, depth))
		}
		alternatives = append(alternatives, m)
	}
	if !isLargeRecord(t) {
		for _, d := range w.members {
			member := shape.Operation("member", describe(t, d.access).steps(), w.Function.meaning(ref{value: d.value}, d.at, depth))
			alternatives = append(alternatives, member.Plus(w.choice(d.at, []point{use}, depth)))
		}
	}
	m := shape.Either(alternatives...)
	if chosen {
		m = m.Plus(w.commonChoice(use, depth)).Plus(w.returnsBeforeSet(use))
	}
	if m.IsZero() {
		return zero()
	}
	return m
}

func zero() shape.Meaning { return shape.Constant("zero") }

// definedMeaning returns the meaning of one definition.
func (f *Function) definedMeaning(d def, depth int) shape.Meaning {
	if d.value == nil {
		return zero()
	}
	m := describe(d.value.Type(), d.access)
	within := func(root shape.Meaning) shape.Meaning {
		if d.access == "" {
			return root
		}
		return shape.Operation("in", root, m.steps(), f.initialMeaning(m, depth))
	}
	if d.writer != nil {
		return within(f.writerMeaning(d, depth))
	}
	switch v := d.value.(type) {
	case *ir.Const:
		return f.constantMeaning(v)
	case *ir.Parameter:
		return within(f.parameterMeaning(v, d.access))
	case *ir.Global:
		return f.globalMeaning(v, d.access, depth)
	case *ir.Call, *ir.Extract:
		if call := callOf(v); call != nil {
			if followed, ok := f.followedMeaning(call, d, depth); ok {
				return followed
			}
			return within(f.callMeaning(call, resultIndex(v), depth))
		}
	}
	return within(f.operationMeaning(d.value, depth))
}

// constantMeaning knows a constant by its names if its value depends on the build.
func (f *Function) constantMeaning(c *ir.Const) shape.Meaning {
	if !f.varies(c) {
		if isZero(c) {
			return zero()
		}
		return shape.Constant(c.Value.ExactString())
	}
	var words []shape.Meaning
	for n := range ast.Preorder(c.Source()) {
		switch n := n.(type) {
		case *ast.Ident:
			if _, isConst := f.body.Info.Uses[n].(*types.Const); isConst {
				words = append(words, shape.Constant(n.Name))
			}
		case *ast.BasicLit:
			words = append(words, shape.Constant(n.Value))
		case *ast.BinaryExpr:
			words = append(words, shape.Constant(n.Op.String()))
		}
	}
	return shape.Operation("varying", words...)
}

func (f *Function) parameterMeaning(p *ir.Parameter, access shape.Access) shape.Meaning {
	slot := f.slotOf(p, access)
	name, place := p.Name(), strconv.Itoa(slot.Param)
	if slot.Literal > 0 {
		place = "literal " + place
	}
	m := shape.Meaning{Digest: shape.Identity(name, place), Reads: []shape.Slot{slot}}
	if access == "" {
		m.Traits = traitsOf(name, p.Type())
	}
	return m
}

// operationMeaning handles every value that is neither a constant, a variable nor a call.
func (f *Function) operationMeaning(v ir.Value, depth int) shape.Meaning {
	instr, _ := v.(ir.Instruction)
	of := func(operand ir.Value, access shape.Access) shape.Meaning {
		return f.meaning(ref{operand, access}, point{instr: instr}, depth)
	}
	if literal := literalOf(v); literal != nil {
		return shape.Operation("func", f.returnMeaning(literal, 0, "", depth))
	}
	switch v := v.(type) {
	case *ir.Function:
		return f.identity(v.Object())
	case *ir.MakeClosure: // a method value
		return f.identity(v.Fn.(*ir.Function).Object())
	case *ir.UnOp:
		if v.Op == token.NOT {
			return f.atomMeaning(f.atomOf(v, true, instr), depth)
		}
		return shape.Operation(v.Op.String(), of(v.X, ""))
	case *ir.BinOp:
		if flow.IsBool(v.Type()) {
			return f.atomMeaning(f.atomOf(v, true, instr), depth)
		}
		return shape.Operation(v.Op.String(), of(v.X, ""), of(v.Y, ""))
	case *ir.CompositeValue:
		return literalMeaning(v, v.Values, of)
	case *ir.AggregateConst:
		return literalMeaning(v, v.Values, of)
	case *ir.Extract:
		switch tuple := v.Tuple.(type) {
		case *ir.MapLookup:
			return shape.Operation("has", of(tuple.X, shape.Key), of(tuple.Index, ""))
		case *ir.TypeAssert:
			return shape.Operation("is a "+types.TypeString(tuple.AssertedType, flow.ImportPath), of(tuple.X, ""))
		}
		return of(v.Tuple, "")
	case *ir.Slice:
		return shape.Operation("slice", of(v.X, ""), of(v.Low, ""), of(v.High, ""))
	}
	var operands []shape.Meaning
	if instr != nil {
		for _, operand := range instr.Operands(nil) {
			operands = append(operands, of(*operand, ""))
		}
	}
	return shape.Operation("other", operands...)
}

// literalMeaning covers the fields that a struct literal sets, but for texts for people
// and callbacks.
func literalMeaning(v ir.Value, values []ir.Value, of func(ir.Value, shape.Access) shape.Meaning) shape.Meaning {
	var fields []shape.Meaning
	for i, value := range values {
		if field := fieldOf(v.Type(), i); field != nil && !isLargeRecord(v.Type()) && !isZero(value) && !isProse(value) && !isFunc(value.Type()) {
			fields = append(fields, shape.Operation("member", describe(v.Type(), shape.Field(field.Name())).steps(), of(value, "")))
		}
	}
	if len(fields) == 0 {
		return zero()
	}
	return shape.Either(fields...)
}
