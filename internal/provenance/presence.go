package provenance

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
)

// A Look is a call that has found a file to be there, or not.
type Look struct {
	Call    *ast.CallExpr
	Present bool
}

// Looks returns those that every path to the site has taken.
func (f *Function) Looks(site *ast.CallExpr) (looks []Look) {
	if at := f.pointOf(site, site); at.instr != nil {
		for known := range f.factsAt(at) {
			if call, present := f.lookOf(known); call != nil {
				if syntax, ok := call.Source().(*ast.CallExpr); ok {
					looks = append(looks, Look{syntax, present})
				}
			}
		}
	}
	return looks
}

// lookOf returns the call by which a fact says whether a file is there, or nil.
//
//	_, err := os.Stat(p)
//	err == nil, !os.IsNotExist(err), exists(p)
func (f *Function) lookOf(known fact) (look *ir.Call, present bool) {
	if v, zero := f.zeroTest(known); v != nil && flow.IsError(v.Type()) {
		return statOf(f.resolve(v)), zero
	}
	call := callOf(known.condition)
	if call == nil {
		return nil, false
	}
	if f.model(call, packs.IsError) != nil {
		return statOf(f.resolve(call.Common().Args[0])), !known.holds
	}
	fn, _ := calleeOf(call).(*types.Func)
	for _, present := range []bool{true, false} {
		if fn != nil && f.answersPresence(fn, present) {
			return call, present == known.holds
		}
	}
	return nil, false
}

// statOf returns the call that v is a result of, if that has the results of Stat.
func statOf(v ir.Value) *ir.Call {
	call := callOf(v)
	if call == nil || !isFallible(call) || flow.TypeName(call.Common().Signature().Results().At(0).Type()) != "io/fs.FileInfo" {
		return nil
	}
	return call
}

// answersPresence reports whether fn only says that a file is there, or only that it is not.
func (a *Analysis) answersPresence(fn *types.Func, present bool) bool {
	results := fn.Signature().Results()
	return results.Len() == 1 && flow.IsBool(results.At(0).Type()) && a.properties.Get(fn, fmt.Sprint("/presence/", present), func() bool {
		f := a.followed(fn, likely)
		if f == nil {
			return false
		}
		returns := f.returns(f.body.IR())
		return len(returns) > 0 && !slices.ContainsFunc(returns, func(ret *ir.Return) bool {
			verdict, isConstant := constantBool(f.resolve(ret.Results[0]))
			facts := slices.Collect(f.factsAt(point{instr: ret}))
			if !isConstant {
				verdict, facts = true, f.implied(ret.Results[0], true)
			}
			return !slices.ContainsFunc(facts, func(known fact) bool {
				look, found := f.lookOf(known)
				return look != nil && found == (present == verdict)
			})
		})
	})
}

// FailsIfPresent reports whether the call fails when a file that o names is already there.
func (f *Function) FailsIfPresent(call *ast.CallExpr, o Operand) bool {
	instr, ok := f.body.Instruction(call).(*ir.Call)
	return ok && o.isKnown() && f.failsIfPresent(instr, o.value)
}

func (f *Function) failsIfPresent(call *ir.Call, name ir.Value) bool {
	fn, _ := calleeOf(call).(*types.Func)
	for i, arg := range operandsOf(call) {
		if fn == nil || !flow.IsString(arg.Type()) || !f.endsIn(arg, name) {
			continue
		}
		if made := f.makes(call); made != nil && !made.Replaced || f.refusesPresent(fn, i) {
			return true
		}
	}
	return false
}

// refusesPresent reports whether fn returns an error when a file that the parameter names is there.
func (a *Analysis) refusesPresent(fn *types.Func, param int) bool {
	return a.properties.Get(fn, fmt.Sprint("/refuses-present/", param), func() bool {
		f := a.followed(fn, likely)
		if f == nil || param >= len(f.body.IR().Params) {
			return false
		}
		name := f.body.IR().Params[param]
		return slices.ContainsFunc(f.returns(f.body.IR()), func(ret *ir.Return) bool {
			return len(ret.Results) > 0 && flow.IsError(ret.Results[len(ret.Results)-1].Type()) && f.isRefusalOfPresent(ret, name)
		})
	})
}

func (f *Function) isRefusalOfPresent(ret *ir.Return, name ir.Value) bool {
	at, err := point{instr: ret}, f.resolve(ret.Results[len(ret.Results)-1])
	if call := callOf(err); isZero(err) || call != nil && f.failsIfPresent(call, name) {
		return !isZero(err)
	}
	for known := range f.factsAt(at) { // only the nearest test is the reason for the return
		if look, present := f.lookOf(known); look != nil {
			return present && slices.ContainsFunc(operandsOf(look), func(arg ir.Value) bool { return f.endsIn(arg, name) }) &&
				len(ret.Block().Preds) == 1 && !f.hasLaterStep(ret)
		}
		failed := f.failedAt(at)
		return len(failed) > 0 && f.failsIfPresent(failed[0], name)
	}
	return false
}

// endsIn reports whether path is name, or a file of that name in some directory.
func (f *Function) endsIn(path, name ir.Value) bool {
	if f.isSameValue(path, name) {
		return true
	}
	if sum, ok := f.resolve(path).(*ir.BinOp); ok {
		return f.endsIn(sum.Y, name)
	}
	call := callOf(f.resolve(path))
	if call == nil || f.model(call, packs.Join, packs.Clean, packs.Absolute) == nil && !f.isFirstParty(calleeOf(call)) {
		return false
	}
	args := argumentsOf(call)
	return len(args) > 0 && f.endsIn(args[len(args)-1], name)
}

// hasLaterStep reports whether the return hands on the outcome of further work.
func (f *Function) hasLaterStep(ret *ir.Return) bool {
	call := callOf(f.resolve(ret.Results[len(ret.Results)-1]))
	return call != nil && f.model(call, packs.MakesError) == nil
}

// exportPresence computes the summaries of this file.
func (a *Analysis) exportPresence(fn *types.Func) {
	a.answersPresence(fn, true)
	a.answersPresence(fn, false)
	for i, param := range flow.Params(fn.Signature()) {
		if flow.IsString(param.Type()) {
			a.refusesPresent(fn, i)
		}
	}
}
