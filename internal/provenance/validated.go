package provenance

import (
	"fmt"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
)

// PassedBy returns a function that is known to have passed on the unchanged value of o,
// and for which counts is true. It returns nil if there is none.
func (o Operand) PassedBy(counts func(types.Object) bool) types.Object {
	if !o.isKnown() || !flow.IsString(o.value.Type()) {
		return nil
	}
	for call := range o.f.passedAt(o.at) {
		if calleeOf(call) != nil && counts(calleeOf(call)) && o.f.indexOfSame(call, o.value) >= 0 {
			return calleeOf(call)
		}
	}
	return nil
}

// indexOfSame returns which of the call's arguments is v, or -1.
func (f *Function) indexOfSame(call *ir.Call, v ir.Value) int {
	return slices.IndexFunc(argumentsOf(call), func(arg ir.Value) bool { return f.same(arg, v, call) })
}

// staysBelow reports whether a test has shown that the name v cannot climb out of a
// directory that it is joined to.
func (f *Function) staysBelow(v ir.Value, at point) bool {
	accepts := func(call *ir.Call) bool { return call != nil && verdictIndex(call) < 0 && f.acceptsOnlyNames(call, v) }
	noSeparator, notParent := false, false
	for list := f.factListAt(at).nextOnNames(); list != nil; list = list.rest.nextOnNames() {
		for _, known := range list.facts {
			refused, whole := f.refusedText(known, v)
			noSeparator = noSeparator || !whole && refused == "/"
			notParent = notParent || refused == ".."
			if !whole && (refused == ".." || refused == ".") || noSeparator && notParent || f.validates(known, v) {
				return true
			}
		}
		if slices.ContainsFunc(list.succeeded, accepts) {
			return true
		}
	}
	return accepts(callOf(at.isNil))
}

// mayTestName reports whether a fact is the verdict of a call, or compares anything but errors.
func mayTestName(known fact) bool {
	comparison, ok := known.condition.(*ir.BinOp)
	return callOf(known.condition) != nil || ok && !flow.IsError(comparison.X.Type())
}

// mayValidate reports whether the callee is of a kind that can vouch for a name.
func (f *Function) mayValidate(call *ir.Call) bool {
	fn, _ := calleeOf(call).(*types.Func)
	return fn != nil && (f.model(call, packs.Matches, packs.AcceptsName) != nil || isValidator(fn) && f.isFirstParty(fn))
}

func (f *Function) validates(known fact, v ir.Value) bool {
	call := callOf(known.condition)
	return call != nil && known.holds && resultIndex(known.condition) == verdictIndex(call) && f.acceptsOnlyNames(call, v)
}

// refusedText returns the text that a fact says v does not contain, or as a whole is not.
func (f *Function) refusedText(known fact, v ir.Value) (text string, whole bool) {
	switch test := known.condition.(type) {
	case *ir.Call:
		if f.model(test, packs.Contains) == nil || known.holds || f.indexOfSame(test, v) != 0 {
			break
		}
		text, _ = constantString(test.Common().Args[1])
		for _, c := range []string{".", "/"} {
			if calleeOf(test).Name() == "ContainsAny" && strings.Contains(text, c) {
				return c, false
			}
		}
		return text, false
	case *ir.BinOp:
		if test.Op != token.EQL && test.Op != token.NEQ || !f.same(test.X, v, nil) && !f.same(test.Y, v, nil) {
			break
		}
		equal := known.holds == (test.Op == token.EQL)
		for _, other := range []ir.Value{test.X, test.Y} {
			if text, ok := constantString(other); ok && !equal {
				return text, true
			}
			if base := callOf(f.resolve(other)); base != nil && equal && f.model(base, packs.Base) != nil && f.indexOfSame(base, v) == 0 {
				return "/", false // name == filepath.Base(name)
			}
		}
	}
	return "", true
}

// acceptsOnlyNames reports whether the call passes only if v cannot climb.
func (f *Function) acceptsOnlyNames(call *ir.Call, v ir.Value) bool {
	if !f.mayValidate(call) {
		return false
	}
	fn := calleeOf(call).(*types.Func)
	switch i := f.indexOfSame(call, v); {
	case i < 0:
		return false
	case f.model(call, packs.Matches) != nil:
		return f.refusesClimbing(call.Common().Args[0], point{instr: call})
	default:
		return f.model(call, packs.AcceptsName) != nil || f.isFirstParty(fn) && f.validatesParameter(fn, i)
	}
}

// refusesClimbing tries each pattern that a regular expression may have on names that climb.
func (f *Function) refusesClimbing(expression ir.Value, at point) bool {
	sources := []store{{f: f, ref: ref{value: expression}, at: at}}
	if g, ok := f.locate(expression).value.(*ir.Global); ok && f.variableOf(g) != nil && f.variableOf(g).Pkg() == f.body.Package.Types {
		sources = f.ownStores(f.variableOf(g), "")
	}
	return len(sources) > 0 && !slices.ContainsFunc(sources, func(s store) bool {
		compile := callOf(s.f.resolve(s.value))
		if compile == nil || f.model(compile, packs.Pattern) == nil {
			return true
		}
		pattern, _ := constantString(compile.Common().Args[0])
		re, err := regexp.Compile(pattern)
		return err != nil || slices.ContainsFunc([]string{"..", "../a", "a/../..", "a/../../a", "0/../../0", "A/../../A"}, re.MatchString)
	})
}

// validatesParameter reports whether fn passes only if the parameter cannot climb.
func (a *Analysis) validatesParameter(fn *types.Func, param int) bool {
	return a.properties.Get(fn, fmt.Sprint("/validates/", param), func() bool {
		f := a.followed(fn, likely)
		if f == nil || param >= len(f.body.IR().Params) || !isValidator(fn) {
			return false
		}
		name := f.body.IR().Params[param]
		return !slices.ContainsFunc(f.successes(f.returns(f.body.IR())), func(at point) bool {
			verdict := at.instr.(*ir.Return).Results[0]
			if !flow.IsBool(verdict.Type()) {
				return !f.staysBelow(name, at)
			}
			return slices.ContainsFunc(f.walk(ref{value: verdict}, at, sound).defs, func(d def) bool {
				passes, isConstant := constantBool(d.value)
				return d.value != nil && (passes || !isConstant) && !f.staysBelow(name, point{instr: d.at.instr, toward: d.at.toward, isTrue: d.value})
			})
		})
	})
}

// isValidator reports whether fn returns only a verdict, with or without an error.
func isValidator(fn *types.Func) bool {
	results := fn.Signature().Results()
	return results.Len() > 0 && results.Len() <= 2 &&
		(flow.IsBool(results.At(0).Type()) || flow.IsError(results.At(results.Len()-1).Type()))
}
