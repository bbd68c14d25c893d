package proof

import (
	"go/constant"
	"go/token"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
)

// A point is a place in the flow of control.
type point struct {
	instr  ir.Instruction
	toward *ir.BasicBlock // if instr ends a block: the edge that is taken
	isNil  ir.Value       // an error that is assumed to be nil
}

// A fact is a condition whose outcome is known.
type fact struct {
	condition ir.Value
	holds     bool
}

// facts returns the outcome of each branch that every path to the point takes.
// In a function literal, that includes the paths to the literal.
func (t *tracer) facts(at point) []fact {
	var facts []fact
	if at.toward != nil {
		facts = t.edgeFacts(at.instr.Block(), at.toward)
	}
	for instr := at.instr; instr != nil; instr = creationOf(instr.Parent()) {
		facts = append(facts, t.blockFacts(instr.Block())...)
	}
	return facts
}

func (t *tracer) blockFacts(block *ir.BasicBlock) []fact {
	var facts []fact
	for ; block != nil; block = block.Idom() {
		if len(block.Preds) == 1 {
			facts = append(facts, t.edgeFacts(block.Preds[0], block)...)
		}
	}
	return facts
}

func (t *tracer) edgeFacts(from, to *ir.BasicBlock) []fact {
	if branch, ok := from.Control().(*ir.If); ok && from.Succs[0] != from.Succs[1] {
		return t.implied(branch.Cond, to == from.Succs[0])
	}
	return nil
}

func (t *tracer) implied(condition ir.Value, holds bool) []fact {
	switch v := t.resolve(condition).(type) {
	case *ir.UnOp:
		return t.implied(v.X, !holds)
	case *ir.BinOp:
		for _, pair := range [][2]ir.Value{{v.X, v.Y}, {v.Y, v.X}} {
			if value, ok := constantBool(pair[0]); ok {
				return t.implied(pair[1], holds == (value == (v.Op == token.EQL)))
			}
		}
	case *ir.Phi: // ok := a && b
		open := slices.DeleteFunc(slices.Clone(v.Edges), func(edge ir.Value) bool {
			value, ok := constantBool(edge)
			return ok && value != holds
		})
		if len(open) == 1 && !v.Block().Reaches(v.Block().Preds[slices.Index(v.Edges, open[0])]) {
			from := v.Block().Preds[slices.Index(v.Edges, open[0])]
			return slices.Concat(t.implied(open[0], holds), t.edgeFacts(from, v.Block()))
		}
	}
	return []fact{{t.resolve(condition), holds}}
}

func constantBool(v ir.Value) (value, ok bool) {
	c, ok := v.(*ir.Const)
	if !ok || c.Value == nil || c.Value.Kind() != constant.Bool {
		return false, false
	}
	return constant.BoolVal(c.Value), true
}

// zeroTest returns the value that a fact compares with nil or "", and whether
// it is that.
func (t *tracer) zeroTest(f fact) (v ir.Value, isZero bool) {
	test, ok := f.condition.(*ir.BinOp)
	if !ok || test.Op != token.EQL && test.Op != token.NEQ {
		return nil, false
	}
	for _, pair := range [][2]ir.Value{{test.X, test.Y}, {test.Y, test.X}} {
		c, isConst := pair[0].(*ir.Const)
		if text, isString := constantString(pair[0]); isConst && c.IsNil() || isString && text == "" {
			return pair[1], f.holds == (test.Op == token.EQL)
		}
	}
	return nil, false
}

// passed returns the calls that are known at the point to have returned true,
// or, if they return no bool, a nil error.
func (t *tracer) passed(at point) []*ir.Call {
	var calls []*ir.Call
	for _, f := range t.facts(at) {
		if call := callOf(f.condition); call != nil && f.holds {
			calls = append(calls, call)
		}
	}
	for _, call := range t.withNilError(at) {
		returnsBool := false
		for result := range call.Common().Signature().Results().Variables() {
			returnsBool = returnsBool || flow.IsBool(result.Type())
		}
		if !returnsBool {
			calls = append(calls, call)
		}
	}
	return calls
}

func (t *tracer) withNilError(at point) []*ir.Call {
	var calls []*ir.Call
	if call := callOf(at.isNil); call != nil {
		calls = append(calls, call)
	}
	for _, f := range t.facts(at) {
		if v, isZero := t.zeroTest(f); isZero && flow.IsError(v.Type()) && callOf(t.resolve(v)) != nil {
			calls = append(calls, callOf(t.resolve(v)))
		}
	}
	return calls
}

func (t *tracer) succeeded(call *ir.Call, at point) bool {
	return slices.Contains(t.withNilError(at), call)
}

func (t *tracer) isNonEmpty(v ir.Value, at point) bool {
	return slices.ContainsFunc(t.facts(at), func(f fact) bool {
		tested, isZero := t.zeroTest(f)
		return tested != nil && !isZero && t.same(tested, v, nil)
	})
}

// isFailure reports whether the error is sure not to be nil.
func (t *tracer) isFailure(err ir.Value, at point) bool {
	switch v := t.resolve(err).(type) {
	case *ir.MakeInterface:
		return true
	case *ir.Call:
		if name := flow.Name(flow.CalleeOf(v.Common())); name == "errors.New" || name == "fmt.Errorf" {
			return true
		}
	}
	return t.isNonEmpty(err, at)
}

// callOf returns the call that v is a result of, or nil.
func callOf(v ir.Value) *ir.Call {
	if extract, ok := v.(*ir.Extract); ok {
		v = extract.Tuple
	}
	call, _ := v.(*ir.Call)
	return call
}
