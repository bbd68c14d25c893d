package provenance

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
	"github.com/destructlint/destructlint/internal/shape"
)

func digestText(text []byte) string { return shape.Word(string(text)).Hex(6) }

// Identity returns what tells a function or a variable from others.
func (a *Analysis) Identity(obj types.Object) shape.Digest { return a.identity(obj).Digest }

func (a *Analysis) identity(obj types.Object) shape.Meaning {
	if obj == nil {
		return shape.Constant("func")
	}
	name := flow.Canonical(flow.Name(obj))
	if s := a.signatureOf(obj); s.Place != "" {
		return shape.Meaning{Digest: shape.Identity(flow.Canonical(flow.LocalName(obj)), s.Place)}
	}
	if fn, ok := obj.(*types.Func); ok && fn.Pkg() != nil {
		name = packs.Unversioned(flow.ImportPath(fn.Pkg())) + "." + flow.Canonical(flow.LocalName(fn))
		if fn.Signature().Recv() != nil {
			name = "." + fn.Name() // whichever interface or type it is reached through
		}
	}
	for _, table := range a.tables(obj) {
		if table.SameAs != "" {
			name = table.SameAs
		}
	}
	return shape.Constant(name)
}

func (f *Function) calleeMeaning(call ir.CallInstruction, depth int) shape.Meaning {
	if builtin, ok := call.Common().Value.(*ir.Builtin); ok {
		return shape.Constant(builtin.Name())
	}
	if callee := calleeOf(call); callee != nil {
		return f.identity(callee)
	}
	return f.meaning(ref{value: call.Common().Value}, point{instr: call}, depth)
}

// callMeaning identifies a result by the callee and the arguments, without the callee's body.
func (f *Function) callMeaning(call ir.CallInstruction, index, depth int) shape.Meaning {
	of := func(v ir.Value) shape.Meaning { return f.meaning(ref{value: v}, point{instr: call}, depth) }
	callee, args := calleeOf(call), argumentsOf(call)
	if table := f.model(call, packs.MakesError, packs.IsError, packs.Flag, packs.Prompt); table != nil {
		return modelledMeaning(call, table, of)
	}
	// Of the program's own functions, only what is plain data tells one call from another.
	isOwn := callee == nil && !isBuiltinCall(call) || f.isFirstParty(callee) || call.Common().IsInvoke() && len(f.tables(callee)) == 0
	isExact := callee != nil && (f.isInert(callee) || len(f.tables(callee)) > 0)
	operands := []shape.Meaning{f.calleeMeaning(call, depth)}
	var reads []shape.Slot
	for i, arg := range args {
		switch arg = unboxed(arg); {
		case isProse(arg) && !isExact, flow.TypeName(arg.Type()) == "context.Context":
		case isBytes(arg.Type()) && f.model(call, packs.Saves) != nil: // that it was written matters, and not what
		case isOwn && !isPlainData(arg.Type()) && (i > 0 || !call.Common().IsInvoke()) && !f.isReader(arg):
			if choice := f.walk(ref{value: arg}, point{instr: call}, likely).choiceOfElement(point{instr: call}, depth); !choice.IsZero() {
				operands = append(operands, choice)
			}
			if root, ok := f.locate(arg).value.(*ir.Parameter); ok {
				reads = shape.UnionSlots(reads, []shape.Slot{f.slotOf(root, f.locate(arg).access)})
			}
		default:
			operands = append(operands, of(arg))
		}
	}
	m := shape.Operation("call "+strconv.Itoa(index), operands...)
	m.Reads = shape.UnionSlots(m.Reads, reads)
	if table := f.model(call, packs.Input); table != nil && call.Common().Signature().Results().Len() > 0 {
		key, _ := constantString(subjectOf(call, table)) // settings.GetBool("dry-run")
		m.Traits |= traitsOf(key, call.Common().Signature().Results().At(0).Type())
	}
	if results := call.Common().Signature().Results(); isOwn {
		m.Traits = operands[0].Traits // what is done with an option is not that option
		if index < results.Len() && f.asksUser(call, results.At(index).Type()) {
			m.Traits |= shape.Consent
		}
	}
	return m
}

// isReader reports whether v only wraps text, as strings.NewReader does.
func (f *Function) isReader(v ir.Value) bool {
	call := callOf(v)
	return call != nil && calleeOf(call) != nil && f.isInert(calleeOf(call)) && len(operandsOf(call)) == 1 && isText(operandsOf(call)[0].Type())
}

func isBuiltinCall(call ir.CallInstruction) bool {
	_, ok := call.Common().Value.(*ir.Builtin)
	return ok
}

// asksUser reports whether a result of the call is the user's consent.
func (f *Function) asksUser(call ir.CallInstruction, result types.Type) bool {
	callee := calleeOf(call)
	name := ""
	if l := f.locate(call.Common().Value); callee != nil {
		name = callee.Name()
	} else if l.field != nil {
		name = l.field.Name()
	} else if p, ok := l.value.(*ir.Parameter); ok {
		name = p.Name()
	}
	return flow.IsBool(result) && NamesConsent(name) || f.signatureOf(callee).Prompts && (flow.IsBool(result) || flow.IsString(result))
}

func modelledMeaning(call ir.CallInstruction, table *packs.Function, of func(ir.Value) shape.Meaning) shape.Meaning {
	args := argumentsOf(call)
	switch table.Model {
	case packs.MakesError:
		return shape.Constant("error")
	case packs.Prompt:
		return shape.Meaning{Digest: shape.Word("answer"), Traits: shape.Consent}
	case packs.IsError:
		if table.SameAs != "" {
			return shape.Operation("is", of(args[0]), shape.Constant(table.SameAs))
		}
		return shape.Operation("is", of(args[0]), of(args[len(args)-1]))
	}
	// A flag is its name and its default, which stands before its usage.
	first := subjectIndex(call, table)
	if first >= len(args) {
		return shape.Constant("arguments")
	}
	m := shape.Operation("flag", of(args[first]))
	if first < len(args)-2 {
		m = shape.Operation("default", m, of(args[len(args)-2]))
	}
	if name, ok := constantString(args[first]); ok && strings.Contains(calleeOf(call).Name(), "Bool") {
		m.Traits |= traitsOf(name, types.Typ[types.Bool])
	}
	return m
}

// writerMeaning identifies what a call stores through a pointer.
func (f *Function) writerMeaning(d def, depth int) shape.Meaning {
	of := func(v ir.Value) shape.Meaning { return f.meaning(ref{value: v}, point{instr: d.writer}, depth) }
	if table := f.model(d.writer, packs.Flag, packs.Prompt); table != nil {
		return modelledMeaning(d.writer, table, of)
	}
	written := shape.Operation("written", f.calleeMeaning(d.writer, depth))
	if f.isFromCursor(d) { // the query chooses what is read
		return written.Plus(of(operandsOf(d.writer)[0]))
	}
	return written
}

// editMeaning identifies a call or a slice expression apart from the text that it changes.
func (f *Function) editMeaning(d def) shape.Meaning {
	if slice, ok := d.value.(*ir.Slice); ok {
		return f.selectionMeaning(slice, d.at, helperDepth)
	}
	call := callOf(d.value)
	operands := []shape.Meaning{f.calleeMeaning(call, helperDepth)}
	table := f.model(call, packs.Rewrite, packs.Base, packs.Resolve)
	for i, arg := range argumentsOf(call) {
		if table != nil && i != subjectIndex(call, table) {
			operands = append(operands, f.meaning(ref{value: arg}, point{instr: call}, helperDepth))
		}
	}
	return shape.Operation("edit", operands...)
}

// isProse reports whether v is a text for people, such as a message or a prompt.
func isProse(v ir.Value) bool { return hasProse(v, make(map[*ir.BinOp]bool)) }

// hasProse visits each sum once, since s += s reaches it in two ways.
func hasProse(v ir.Value, seen map[*ir.BinOp]bool) bool {
	if call, ok := v.(*ir.Call); ok && flow.Name(calleeOf(call)) == "fmt.Sprintf" {
		v = call.Common().Args[0]
	}
	if joined, ok := v.(*ir.BinOp); ok {
		if seen[joined] {
			return false
		}
		seen[joined] = true
		return hasProse(joined.X, seen) || hasProse(joined.Y, seen)
	}
	text, _ := constantString(v)
	isQuery := strings.HasPrefix(strings.TrimSpace(text), "SELECT") || strings.HasPrefix(strings.TrimSpace(text), "select") && strings.Contains(text, "from ")
	return strings.Contains(text, " ") && !isQuery
}

// isPlainData reports whether t is a value, or a collection of values, and not a record.
func isPlainData(t types.Type) bool {
	if isCollection(t) && !isFunc(t) {
		t = elementOf(t, shape.Element)
		if s := structOf(t); s != nil && s.NumFields() == 0 {
			return true // a set
		}
	}
	_, isBasic := pointee(t).(*types.Basic)
	return isBasic || slices.Contains([]string{"time.Time", "regexp.Regexp"}, flow.TypeName(t))
}

// meaningAccesses lists what a summary of meanings follows within a value of type t.
func meaningAccesses(t types.Type) []shape.Access {
	switch {
	case isCollection(t) && elementOf(t, shape.Key) != nil:
		return []shape.Access{shape.Key, shape.Element}
	case isCollection(t):
		return []shape.Access{shape.Element}
	case isPlainData(t):
		return []shape.Access{""}
	}
	return nil
}

// resultMeaningAccesses adds the settings in a small struct, or in each of a list of those.
// Their text is left to shapes.
//
//	func defaults() Policy { return Policy{Keep: 7} }
func resultMeaningAccesses(t types.Type) []shape.Access {
	all, prefix := meaningAccesses(t), shape.Access("")
	if isCollection(t) {
		t, prefix = elementOf(t, shape.Element), shape.Element
	}
	if s := structOf(t); s != nil && !isLargeRecord(t) && !isPlainData(t) {
		for field := range s.Fields() {
			if isPlainData(field.Type()) && !isCollection(field.Type()) && !isText(field.Type()) {
				all = append(all, prefix+shape.Field(field.Name()))
			}
		}
	}
	return all
}

// followedMeaning identifies a result of a first-party function by what its body does.
func (f *Function) followedMeaning(call *ir.Call, d def, depth int) (m shape.Meaning, ok bool) {
	fn, _ := calleeOf(call).(*types.Func)
	index := resultIndex(d.value)
	if depth == 0 || fn == nil || !f.isFirstParty(fn) || !slices.Contains(resultMeaningAccesses(fn.Signature().Results().At(index).Type()), d.access) {
		return m, false
	}
	if m = f.resultMeaning(fn, index, d.access, depth-1); m.IsZero() {
		return m, false
	}
	if f.asksUser(call, d.value.Type()) {
		m.Traits |= shape.Consent
	}
	return m.Apply(func(slot shape.Slot) shape.Meaning { return f.meaning(supplied(call, slot), point{instr: call}, depth) }), true
}

func (a *Analysis) resultMeaning(fn *types.Func, index int, access shape.Access, depth int) shape.Meaning {
	return a.meaningSummaries.Get(fn, fmt.Sprintf("/%d%s/%d", index, access, depth), func() shape.Meaning {
		f := a.followed(fn, likely)
		// A function that makes a record in several ways, such as a loader, changes too often.
		if f == nil || access.Fields() > 0 && len(f.successes(f.returns(f.body.IR()))) > 1 {
			return shape.Meaning{}
		}
		return withoutLiterals(f.returnMeaning(f.body.IR(), index, access, depth))
	})
}

func withoutLiterals(m shape.Meaning) shape.Meaning {
	m.Reads = slices.DeleteFunc(slices.Clone(m.Reads), OfLiteral)
	return m
}

// returnMeaning identifies one result of fn, with the tests that choose among its returns.
func (f *Function) returnMeaning(fn *ir.Function, index int, access shape.Access, depth int) shape.Meaning {
	results := fn.Signature.Results()
	if index >= results.Len() {
		return zero()
	}
	var points []point
	for _, ret := range f.returns(fn) {
		at := point{instr: ret}
		last := ret.Results[len(ret.Results)-1]
		if flow.IsError(results.At(index).Type()) || !flow.IsError(last.Type()) || !f.isFailure(last, at) {
			points = append(points, at)
		}
	}
	alternatives := []shape.Meaning{}
	for _, at := range points {
		result := f.meaning(ref{at.instr.(*ir.Return).Results[index], access}, at, depth)
		alternatives = append(alternatives, result.Plus(f.choice(at, points, depth)))
	}
	if len(alternatives) == 0 {
		return zero()
	}
	return shape.Either(alternatives...)
}
