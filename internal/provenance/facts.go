package provenance

import (
	"go/token"
	"iter"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
)

// A fact is a condition whose outcome is known.
type fact struct {
	condition ir.Value
	holds     bool
}

// A factList holds what is known in a block. It shares its rest with the block's dominators.
type factList struct {
	facts     []fact
	succeeded []*ir.Call // whose error the facts say is nil
	rest      *factList

	// onNames is the first list from here on with a fact that may validate a name. It
	// spares each site of a long function a look at all the errors before it.
	onNames *factList
}

func (f *Function) withFacts(rest *factList, facts []fact) *factList {
	if len(facts) == 0 {
		return rest
	}
	list := &factList{facts: facts, rest: rest, onNames: rest.nextOnNames()}
	for _, known := range facts {
		if v, zero := f.zeroTest(known); zero && flow.IsError(v.Type()) && callOf(f.resolve(v)) != nil {
			list.succeeded = append(list.succeeded, callOf(f.resolve(v)))
		}
	}
	if slices.ContainsFunc(facts, mayTestName) || slices.ContainsFunc(list.succeeded, f.mayValidate) {
		list.onNames = list
	}
	return list
}

func (list *factList) nextOnNames() *factList {
	if list == nil {
		return nil
	}
	return list.onNames
}

// factListAt returns the outcome of each branch that every path to the point takes.
// In a function literal, that includes the paths to the literal.
func (f *Function) factListAt(at point) *factList {
	list := f.factsIn(at.instr.Block())
	if at.toward != nil {
		list = f.withFacts(list, f.edgeFacts(at.instr.Block(), at.toward))
	}
	if at.isTrue != nil {
		list = f.withFacts(list, f.implied(at.isTrue, true))
	}
	return list
}

// factsAt yields the facts of factListAt, the latest first.
func (f *Function) factsAt(at point) iter.Seq[fact] {
	return func(yield func(fact) bool) {
		for list := f.factListAt(at); list != nil; list = list.rest {
			for _, known := range list.facts {
				if !yield(known) {
					return
				}
			}
		}
	}
}

func (f *Function) factsIn(block *ir.BasicBlock) *factList {
	list, known := f.facts[block]
	if known {
		return list
	}
	if block.Idom() != nil {
		list = f.factsIn(block.Idom())
	} else if creation := creationOf(block.Parent()); creation != nil {
		list = f.factsIn(creation.Block())
	}
	if len(block.Preds) == 1 {
		list = f.withFacts(list, f.edgeFacts(block.Preds[0], block))
	}
	f.facts[block] = list
	return list
}

func (f *Function) edgeFacts(from, to *ir.BasicBlock) []fact {
	if branch, ok := from.Control().(*ir.If); ok && from.Succs[0] != from.Succs[1] {
		return f.implied(branch.Cond, to == from.Succs[0])
	}
	return nil
}

// plain takes the negations and the comparisons with true or false off a condition.
func (f *Function) plain(condition ir.Value, holds bool) fact {
	switch v := f.resolve(condition).(type) {
	case *ir.UnOp:
		return f.plain(v.X, !holds)
	case *ir.BinOp:
		for _, pair := range [][2]ir.Value{{v.X, v.Y}, {v.Y, v.X}} {
			if value, ok := constantBool(pair[0]); ok {
				return f.plain(pair[1], holds == (value == (v.Op == token.EQL)))
			}
		}
	}
	return fact{f.resolve(condition), holds}
}

func (f *Function) implied(condition ir.Value, holds bool) []fact {
	known := f.plain(condition, holds)
	if v, ok := known.condition.(*ir.Phi); ok { // ok := a && b
		open := slices.DeleteFunc(slices.Clone(v.Edges), func(edge ir.Value) bool {
			value, ok := constantBool(edge)
			return ok && value != known.holds
		})
		if len(open) == 1 && !reaches(v.Block(), v.Block().Preds[slices.Index(v.Edges, open[0])]) {
			from := v.Block().Preds[slices.Index(v.Edges, open[0])]
			return slices.Concat(f.implied(open[0], known.holds), f.edgeFacts(from, v.Block()))
		}
	}
	return []fact{known}
}

// zeroTest returns the value that a fact compares with nil or "", or whose length it
// compares with none, and whether it is that.
func (f *Function) zeroTest(known fact) (v ir.Value, zero bool) {
	test, ok := known.condition.(*ir.BinOp)
	if !ok {
		return nil, false
	}
	op, x, y := test.Op, test.X, test.Y
	if _, isConst := x.(*ir.Const); isConst {
		op, x, y = mirrored(op), y, x
	}
	n, isNumber := constantInt(y)
	if call, ok := f.resolve(x).(*ir.Call); ok && isNumber && isBuiltin(call, "len") {
		switch x = call.Common().Args[0]; {
		case n == 0 && (op == token.EQL || op == token.LEQ), n == 1 && op == token.LSS:
			return x, known.holds
		case n == 0 && (op == token.NEQ || op == token.GTR), n == 1 && op == token.GEQ:
			return x, !known.holds
		}
	} else if isZero(y) && !isNumber && (op == token.EQL || op == token.NEQ) {
		return x, known.holds == (op == token.EQL)
	}
	return nil, false
}

// mirrored returns the comparison that says the same of swapped operands.
func mirrored(op token.Token) token.Token {
	switch op {
	case token.LSS:
		return token.GTR
	case token.GTR:
		return token.LSS
	case token.LEQ:
		return token.GEQ
	case token.GEQ:
		return token.LEQ
	}
	return op
}

// passedAt yields the calls that are known at the point to have passed: their first
// bool result is true, or they have none and their error is nil.
func (f *Function) passedAt(at point) iter.Seq[*ir.Call] {
	return func(yield func(*ir.Call) bool) {
		for known := range f.factsAt(at) {
			if call := callOf(known.condition); call != nil && known.holds && resultIndex(known.condition) == verdictIndex(call) && !yield(call) {
				return
			}
		}
		for call := range f.succeededAt(at) {
			if verdictIndex(call) < 0 && !yield(call) {
				return
			}
		}
	}
}

// verdictIndex returns the place of the first bool among a call's results, or -1.
func verdictIndex(call *ir.Call) int {
	results := call.Common().Signature().Results()
	for i := range results.Len() {
		if flow.IsBool(results.At(i).Type()) {
			return i
		}
	}
	return -1
}

// succeededAt yields the calls whose error is known at the point to be nil.
func (f *Function) succeededAt(at point) iter.Seq[*ir.Call] {
	return func(yield func(*ir.Call) bool) {
		if call := callOf(at.isNil); call != nil && !yield(call) {
			return
		}
		for list := f.factListAt(at); list != nil; list = list.rest {
			for _, call := range list.succeeded {
				if !yield(call) {
					return
				}
			}
		}
	}
}

// succeeded reports whether the call has no error, or is known to have given nil.
func (f *Function) succeeded(call *ir.Call, at point) bool {
	if !isFallible(call) {
		return true
	}
	for other := range f.succeededAt(at) {
		if other == call {
			return true
		}
	}
	return false
}

func (f *Function) isNonZero(v ir.Value, at point) bool {
	for known := range f.factsAt(at) {
		if tested, zero := f.zeroTest(known); tested != nil && !zero && f.same(tested, v, nil) {
			return true
		}
	}
	return false
}

// isFailure reports whether the error is sure not to be nil.
func (f *Function) isFailure(err ir.Value, at point) bool {
	switch v := f.resolve(err).(type) {
	case *ir.MakeInterface:
		return true
	case *ir.Call:
		if f.model(v, packs.MakesError) != nil {
			return true
		}
	}
	return f.isNonZero(err, at)
}

// successes returns the points at which fn returns without an error.
func (f *Function) successes(returns []*ir.Return) []point {
	var points []point
	for _, ret := range returns {
		at := point{instr: ret}
		if n := len(ret.Results); n > 0 && flow.IsError(ret.Results[n-1].Type()) {
			if f.isFailure(ret.Results[n-1], at) {
				continue
			}
			at.isNil = f.resolve(ret.Results[n-1])
		}
		points = append(points, at)
	}
	return points
}
