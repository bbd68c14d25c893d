package hazard

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/hazard/sim"
	"github.com/destructlint/destructlint/internal/rules"
)

// The summaries on which dry-run through a helper rests. Each that looks within
// a function asks only the plainer one of its callees, so two levels are seen.
type (
	heeds       bool // it mentions a dry-run value
	heedsWithin bool // it, or a function that it calls, does

	// destruction is the first effect of a function that does not heed a dry run.
	destruction struct {
		Rule rules.ID
		Via  []string
	}
	destructionWithin destruction // also of a function that it calls
)

func (f *Finder) summarizeDryRun(obj types.Object) {
	switch obj := obj.(type) {
	case *types.Var:
		f.isBound(obj)
	case *types.Func:
		f.heedsWithin(obj)
		f.heeds(obj)
		f.destroys(obj)
		f.destroysWithin(obj)
	}
}

func (f *Finder) heeds(obj types.Object) bool {
	_, isFunc := obj.(*types.Func)
	return isFunc && bool(flow.Summarize(f.world, obj, func(d *flow.Decl) heeds {
		return heeds(slices.ContainsFunc(d.Text.Identifiers(), func(name string) bool {
			return isDryRunName(name) || slices.ContainsFunc(f.flagsOf(d.Package), func(v *types.Var) bool { return v.Name() == name })
		}))
	}))
}

func (f *Finder) heedsWithin(obj types.Object) bool {
	_, isFunc := obj.(*types.Func)
	return isFunc && bool(flow.Summarize(f.world, obj, func(d *flow.Decl) heedsWithin {
		return heedsWithin(f.heeds(obj) || slices.ContainsFunc(callsIn(d.Body().Syntax), func(call *ast.CallExpr) bool {
			return f.heeds(d.Body().Callee(call))
		}))
	}))
}

func (f *Finder) destroys(obj types.Object) destruction {
	if _, isFunc := obj.(*types.Func); !isFunc || f.heeds(obj) {
		return destruction{}
	}
	return flow.Summarize(f.world, obj, func(d *flow.Decl) (first destruction) {
		effects := f.effectsOf(d)
		if len(effects) == 0 || !sim.Readable(d.Body()) {
			return first
		}
		fn := f.function(d.Body(), effects)
		for _, e := range fn.effects {
			if !fn.destroysForGood(e) || first.Rule != "" && writes(e) {
				continue
			}
			via := append([]string{flow.ShortName(obj)}, e.Via...)
			if first = (destruction{e.Rule, via}); !writes(e) {
				break
			}
		}
		return first
	})
}

// destroysForGood reports whether the effect is more than housekeeping, and its
// callee knows nothing of dry runs.
func (fn *function) destroysForGood(e effect.Effect) bool {
	if e.Proven || e.At == nil || !e.Certain || fn.deferred(e.At) || fn.inLiteral(e.At) || fn.finder.heedsWithin(fn.b.Callee(e.At)) {
		return false
	}
	s := &site{function: fn, Effect: e}
	if _, failed := s.failedBefore(e.At); failed {
		return false
	}
	if writes(e) {
		return !s.isReport(destination(e))
	}
	return !slices.ContainsFunc(e.Targets, func(target ast.Expr) bool { return s.spells(lastName(target), "tmp temp lock pid") })
}

// inLiteral reports whether n is in a function literal that is kept for later.
func (fn *function) inLiteral(n ast.Node) bool {
	for parent := range fn.b.Ancestors(n) {
		if _, ok := parent.(*ast.FuncLit); ok {
			if _, isCalled := fn.b.Parent(parent).(*ast.CallExpr); !isCalled {
				return true
			}
		}
	}
	return false
}

func (f *Finder) destroysWithin(obj *types.Func) destruction {
	if own := f.destroys(obj); own.Rule != "" || f.heeds(obj) {
		return own
	}
	return destruction(flow.Summarize(f.world, obj, func(d *flow.Decl) destructionWithin {
		fn := f.function(d.Body(), f.effectsOf(d))
		for _, call := range fn.calls {
			inner := f.destroys(fn.b.Callee(call))
			if inner.Rule == "" || writes(effect.Effect{Rule: inner.Rule}) {
				continue
			}
			if _, isSite := fn.effectAt(call); !isSite && !fn.deferred(call) && !fn.inLiteral(call) && !fn.givenOwnPath(call) {
				return destructionWithin{inner.Rule, append([]string{flow.ShortName(obj)}, inner.Via...)}
			}
		}
		return destructionWithin{}
	}))
}
