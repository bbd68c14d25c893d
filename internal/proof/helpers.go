package proof

import (
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
)

// A creator is the summary of a function that returns something it created.
type creator struct {
	Always    []claim // by result
	OnSuccess []claim // if its last result is a nil error
}

func creatorOf(w *flow.World, fn *types.Func) creator {
	for result := range fn.Signature().Results().Variables() {
		if mayBeOwned(result.Type()) {
			return flow.Summarize(w, fn, summarizeCreator)
		}
	}
	return creator{}
}

func mayBeOwned(t types.Type) bool { return flow.IsString(t) || flow.TypeName(t) == "os.File" }

func (t *tracer) helperResult(call *ir.Call, callee types.Object, index int, at point) claim {
	fn, ok := callee.(*types.Func)
	if !ok {
		return doubt("is the result of a function value")
	}
	summary := creatorOf(t.body.World(), fn)
	claims := summary.Always
	if t.succeeded(call, at) {
		claims = summary.OnSuccess
	}
	if index >= len(claims) || claims[index].Level == unowned {
		return doubt("comes from " + flow.ShortName(fn) + ", which is not known to create it")
	}
	c := claims[index]
	c.Needs = nil
	for _, i := range claims[index].Needs {
		c = c.meet(t.trace(call.Common().Args[i], at).nonEmpty())
	}
	return c
}

func summarizeCreator(d *flow.Decl) creator {
	fn := d.Body().IR()
	if fn == nil {
		return creator{}
	}
	results := fn.Signature.Results()
	always := slices.Repeat([]claim{{Level: owned}}, results.Len())
	onSuccess := slices.Clone(always)
	t := newTracer(d.Body())
	for block := range fn.Returns() {
		if block == fn.Recover && !t.mayRecover() {
			continue
		}
		ret := block.Control().(*ir.Return)
		at := point{instr: ret}
		success, mayPass := at, true
		if last := ret.Results[len(ret.Results)-1]; flow.IsError(last.Type()) {
			success.isNil, mayPass = t.resolve(last), !t.isFailure(last, at)
		}
		for i, v := range ret.Results {
			if !mayBeOwned(v.Type()) {
				always[i], onSuccess[i] = claim{}, claim{}
				continue
			}
			always[i] = always[i].meet(t.trace(v, at))
			if mayPass {
				onSuccess[i] = onSuccess[i].meet(t.trace(v, success))
			}
		}
	}
	if !slices.ContainsFunc(onSuccess, func(c claim) bool { return c.Level != unowned }) {
		return creator{}
	}
	return creator{Always: always, OnSuccess: onSuccess}
}

// mayRecover reports whether the function can return after a panic.
func (t *tracer) mayRecover() bool {
	if slices.Contains(t.body.Text.Identifiers(), "recover") {
		return true
	}
	for instr := range instructions(t.body.IR()) {
		if d, ok := instr.(*ir.Defer); ok {
			if callee := flow.CalleeOf(d.Common()); callee != nil && !isInert(callee) {
				return true
			}
		}
	}
	return false
}
