package provenance

import (
	"go/ast"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
)

// UntestedInput returns where o comes from if that is a parameter, an input or a parsed
// number which nothing has tested, so that it may be zero. Otherwise it returns nil.
func (o Operand) UntestedInput() ast.Node {
	if !o.isKnown() {
		return nil
	}
	for _, d := range o.f.walk(o.ref, o.at, likely).defs {
		v := d.value
		if converted, ok := v.(*ir.Convert); ok {
			v = o.f.resolve(converted.X)
		}
		if v != nil && d.writer == nil && d.access == "" && o.f.isFromOutside(v) && !o.f.isTested(v, o.at) {
			return sourceOf(v)
		}
	}
	return nil
}

func (f *Function) isFromOutside(v ir.Value) bool {
	if call := callOf(v); call != nil {
		callee := calleeOf(call)
		return f.model(call, packs.Flag, packs.Input) != nil || callee != nil && callee.Pkg() != nil && flow.ImportPath(callee.Pkg()) == "strconv"
	}
	_, isParameter := v.(*ir.Parameter)
	return isParameter
}

// isTested reports whether a condition on the way to the point reads v, or a call that
// was handed v has succeeded.
func (f *Function) isTested(v ir.Value, at point) bool {
	return slices.ContainsFunc(f.testsAt(at), func(t *Test) bool {
		return slices.ContainsFunc(f.inputsOfAtom(t.skips), func(r ref) bool { return r.value == v })
	})
}
