package provenance

import (
	"go/ast"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
	"github.com/destructlint/destructlint/internal/shape"
)

// maxOutcomes is how many calls that can fail are looked at, on each side of a site.
const maxOutcomes = 12

// A CallOutcome says what is known of a call that acts and can fail, when a site runs.
type CallOutcome struct {
	Label   string
	Meaning shape.Meaning
	Call    *ast.CallExpr
	Heed    Heed
}

// Heed is how far a site depends on the success of a call.
type Heed int

// The degrees of Heed.
const (
	Unheeded  Heed = iota
	Heeded         // if the call is made and fails, the site does not run
	Succeeded      // the call is always made, too
)

// Outcomes returns those of the calls nearest to the site, in the order of the source.
func (f *Function) Outcomes(site *ast.CallExpr) (outcomes []CallOutcome) {
	at := f.pointOf(site, site)
	if at.instr == nil {
		return nil
	}
	acts := f.fallibleActs()
	next, _ := slices.BinarySearchFunc(acts, site, func(a act, site *ast.CallExpr) int { return int(a.syntax.End() - site.End()) })
	acts = acts[max(0, next-maxOutcomes):min(next+maxOutcomes, len(acts))]
	heed := make(map[ir.CallInstruction]Heed, len(acts))
	for _, a := range acts {
		heed[a.instr] = Unheeded
	}
	isNear := func(call *ir.Call) bool {
		_, ok := heed[call]
		return ok
	}
	for _, t := range f.testsAt(at) {
		if t.skips.isAboutError() && isNear(t.step()) && t.OnFailure() {
			heed[t.step()] = Heeded
		}
	}
	for call := range f.succeededAt(at) {
		if isNear(call) {
			heed[call] = Succeeded
		}
	}
	for _, a := range acts {
		if a.syntax != site {
			outcomes = append(outcomes, CallOutcome{"test of `" + f.shortQuote(a.syntax.Fun) + "`", f.callMeaning(a.instr, 0, 0), a.syntax, heed[a.instr]})
		}
	}
	return outcomes
}

// An act is a call that does something, and can fail. It may be deferred or start a goroutine.
type act struct {
	syntax *ast.CallExpr
	instr  ir.CallInstruction
}

// fallibleActs returns the acts by their ends in the source.
func (f *Function) fallibleActs() []act {
	if f.acts == nil {
		f.acts = []act{}
		for n := range ast.Preorder(f.body.Syntax) {
			syntax, _ := n.(*ast.CallExpr)
			if instr := f.body.Instruction(syntax); instr != nil && isFallible(instr) && f.isAct(instr) {
				f.acts = append(f.acts, act{syntax, instr})
			}
		}
		slices.SortStableFunc(f.acts, func(a, b act) int { return int(a.syntax.End() - b.syntax.End()) })
	}
	return f.acts
}

// isAct leaves out a call that is made for the record or the name that it gives. If its failure
// is ignored, the code seldom gets as far as a site.
func (f *Function) isAct(call ir.CallInstruction) bool {
	callee, results := calleeOf(call), call.Common().Signature().Results()
	switch {
	case f.model(call, packs.MakesError, packs.Flag, packs.Mkdir, packs.MkdirAll) != nil:
		return false
	case results.Len() == 1, f.model(call, packs.Saves, packs.Probes) != nil, runsProcess(call):
		return true
	case callee != nil && f.isInert(callee):
		return false
	}
	return call.Value() == nil || flow.IsBool(results.At(0).Type()) || !slices.ContainsFunc(*call.Value().Referrers(), func(use ir.Instruction) bool {
		result, ok := use.(*ir.Extract)
		return ok && result.Index == 0 && len(*result.Referrers()) > 0
	})
}
