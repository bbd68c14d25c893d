package provenance

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/shape"
)

// A resultQuery picks one of the shape summaries of a function.
type resultQuery struct {
	index     int
	access    shape.Access
	onSuccess bool // its error is nil
	mode      mode
}

func (q resultQuery) String() string {
	return fmt.Sprintf("/%d%s/%t/%d", q.index, q.access, q.onSuccess, q.mode)
}

// resultAccesses lists what a summary follows within a result of type t: text, the
// elements of a collection, and the fields of a small struct that hold text.
func resultAccesses(t types.Type, mode mode) []shape.Access {
	if isText(t) {
		return []shape.Access{""}
	}
	if mode == sound {
		return nil
	}
	var prefix shape.Access
	var all []shape.Access
	if isCollection(t) {
		if all = append(all, shape.Element); isText(elementOf(t, shape.Key)) {
			all = append(all, shape.Key)
		}
		prefix, t = shape.Element, elementOf(t, shape.Element)
	}
	if s := structOf(t); s != nil && !isLargeRecord(t) && !isText(t) {
		for field := range s.Fields() {
			if isText(field.Type()) {
				all = append(all, prefix+shape.Field(field.Name()))
			} else if isText(elementOf(field.Type(), shape.Element)) {
				all = append(all, prefix+shape.Field(field.Name())+shape.Element)
			}
		}
	}
	return all
}

// isText reports whether a value of type t has a shape. An open file has that of its path.
func isText(t types.Type) bool {
	return t != nil && (flow.IsString(t) || flow.TypeName(t) == "os.File")
}

// helperResult applies the summary of a first-party function to a call.
func (f *Function) helperResult(call *ir.Call, d def, mode mode) shape.Shape {
	fn, _ := calleeOf(call).(*types.Func)
	q := resultQuery{resultIndex(d.value), d.access, f.succeeded(call, d.at), mode}
	if fn == nil || !f.isFirstParty(fn) || call.Common().IsInvoke() {
		return f.unknown(d, mode)
	}
	followed := resultAccesses(fn.Signature().Results().At(q.index).Type(), mode)
	if !slices.Contains(followed, q.access) {
		s := f.unknown(d, mode)
		if step, _ := q.access.Cut(); step == shape.Element && slices.Contains(followed, step) {
			q.access = step // which elements there are still counts
			s = withChoice(s, choiceOfElements(f.resultOf(fn, q)).Apply(f.arguments(call, d.at, mode).Meaning))
		}
		return s
	}
	summary := f.resultOf(fn, q)
	if summary.Equal(unreadable()) {
		return f.unknown(d, mode)
	}
	if mode == sound {
		return f.explained(summary, fn).Apply(f.arguments(call, d.at, mode))
	}
	s := summary.Apply(f.arguments(call, d.at, mode)).After(f.Step(call.Source(), "is returned by "+flow.ShortName(fn)))
	if q.access != "" {
		return s
	}
	return named(s, shape.Base{Name: flow.Name(fn), Digest: shape.Set(summary.NonEmpty().Meaning().Digest)})
}

// unreadable is the summary of a function whose body may not be relied on.
func unreadable() shape.Shape { return shape.Doubt("cannot be followed") }

// explained words a summary's doubts for its caller.
func (f *Function) explained(summary shape.Shape, fn *types.Func) shape.Shape {
	if slices.ContainsFunc(summary, startsInDoubt) {
		return shape.Doubt("comes from " + flow.ShortName(fn) + ", which is not known to create it")
	}
	return summary
}

func choiceOfElements(s shape.Shape) shape.Meaning {
	var choices []shape.Meaning
	for _, p := range s {
		choices = append(choices, p.Choice)
	}
	return shape.Either(choices...)
}

// named notes that each alternative of s is the directory that base gives.
func named(s shape.Shape, base shape.Base) shape.Shape {
	if base.Name == "" {
		return s
	}
	return s.Ending(func(p shape.Part) shape.Part {
		if !slices.ContainsFunc(p.Ends, func(other shape.Base) bool { return other.Name == base.Name }) {
			p.Ends = append(slices.Clip(p.Ends), base)
		}
		return p
	})
}

// arguments tells a summary what the call supplies.
func (f *Function) arguments(call ir.CallInstruction, at point, mode mode) shape.Arguments {
	return shape.Arguments{
		Shape: func(slot shape.Slot) shape.Shape { return f.shape(supplied(call, slot), at, mode) },
		Meaning: func(slot shape.Slot) shape.Meaning {
			return f.meaning(supplied(call, slot), point{instr: call}, helperDepth)
		},
	}
}

// Instantiate returns a shape in terms of the callee's parameters as the call sees it.
func (f *Function) Instantiate(s shape.Shape, call *ast.CallExpr) shape.Shape {
	instr := f.body.Instruction(call)
	if instr == nil {
		return s.Close(anySlot)
	}
	return f.withStores(s.Apply(f.arguments(instr, point{instr: instr}, likely)))
}

func anySlot(shape.Slot) bool { return true }

// OfLiteral reports whether the slot belongs to a function literal.
func OfLiteral(slot shape.Slot) bool { return slot.Literal != 0 }

func (a *Analysis) resultOf(fn *types.Func, q resultQuery) shape.Shape {
	return a.shapeSummaries.Get(fn, q.String(), func() shape.Shape {
		f := a.followed(fn, q.mode)
		if f == nil {
			return unreadable()
		}
		return f.summarizeResult(q)
	})
}

func (f *Function) summarizeResult(q resultQuery) shape.Shape {
	fn := f.body.IR()
	returns := f.returns(fn)
	if q.mode == sound && fn.Recover != nil && f.mayRecover() {
		returns = append(returns, fn.Recover.Control().(*ir.Return))
	}
	points := f.successes(returns)
	if !q.onSuccess {
		points = nil
		for _, ret := range returns {
			points = append(points, point{instr: ret})
		}
	}
	shapes := make([]shape.Shape, len(points))
	for i, at := range points {
		if shapes[i] = f.shape(ref{at.instr.(*ir.Return).Results[q.index], q.access}, at, q.mode); q.mode == sound {
			shapes[i] = f.leaving(shapes[i], at)
		}
	}
	if q.mode == sound {
		return shape.Union(shapes...)
	}
	var giving []point
	for i, s := range shapes {
		if len(s.NonEmpty()) > 0 {
			giving = append(giving, point{instr: points[i].instr})
		}
	}
	for i, at := range points {
		if len(shape.Union(shapes...).NonEmpty()) > 1 {
			shapes[i] = withChoice(shapes[i], f.choice(point{instr: at.instr}, giving, helperDepth))
		}
	}
	return f.withStores(shape.Union(shapes...)).Close(OfLiteral)
}

// mayRecover reports whether the function can return after a panic.
func (f *Function) mayRecover() bool {
	if slices.Contains(f.body.Text.Identifiers(), "recover") {
		return true
	}
	for instr := range instructions(f.body.IR()) {
		if d, ok := instr.(*ir.Defer); ok {
			if callee := calleeOf(d); callee != nil && !f.isInert(callee) {
				return true
			}
		}
	}
	return false
}
