package sim

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// follow returns the outcomes of a first-party helper that builds or tests a
// value of interest.
func (c invocation) follow() (out []tuple, ok bool) {
	fn, ok := c.callee.(*types.Func)
	assumed := slices.ContainsFunc(c.args, func(v Value) bool { return v.Assumed })
	if ok && fn.Signature().Results().Len() == 0 { // must(err)
		assumed = assumed || slices.ContainsFunc(c.args, func(v Value) bool { return v.Kind == Failure })
	}
	if !ok || !assumed && !c.attends(c.call) || !answers(fn.Signature(), assumed) {
		return nil, false
	}
	if !assumed && !c.worthFollowing(fn) {
		return nil, false
	}
	if fn.Pkg() == c.b.Package.Types {
		out, ok = c.inline(fn)
	} else {
		out, ok = c.consult(fn)
	}
	for _, results := range out {
		c.explainBlank(results)
	}
	isBlank := func(t tuple) bool { return t[0].Blank != "" }
	if len(out) > 1 && slices.ContainsFunc(out, isBlank) && c.repeatsTest() {
		out = slices.DeleteFunc(out, isBlank)
	}
	return out, ok
}

// worthFollowing reports whether the callee can build a path or test one.
func (c invocation) worthFollowing(fn *types.Func) bool {
	sig := fn.Signature()
	if flow.IsString(sig.Results().At(0).Type()) {
		return c.focus != nil || !takesContext(sig)
	}
	return !takesContext(sig) && !c.storing && takesText(sig) && c.depth < maxDepth-1
}

func takesText(sig *types.Signature) bool {
	return slices.ContainsFunc(flow.Params(sig), func(v *types.Var) bool { return flow.IsString(v.Type()) })
}

// answers reports whether a function's results can hold a path or a verdict on
// one. One without results can only stop the program.
func answers(sig *types.Signature, assumed bool) bool {
	for v := range sig.Results().Variables() {
		if t := v.Type(); flow.IsString(t) || flow.IsBool(t) || flow.IsError(t) {
			return true
		}
	}
	return assumed && sig.Results().Len() == 0
}

// followable returns the body of a function that is short enough to follow.
func followable(d *flow.Decl) *flow.Body {
	if d == nil || len(d.Text.Bytes()) > maxHelperBytes {
		return nil
	}
	if b := d.Body(); Readable(b) && b.Func() != nil && b.Func().Body != nil {
		return b
	}
	return nil
}

func (c invocation) inline(fn *types.Func) ([]tuple, bool) {
	if c.depth >= maxDepth || c.steps > maxSteps/2 {
		return nil, false
	}
	b := followable(c.b.World().DeclOf(fn))
	if b == nil || b == c.b {
		return nil, false
	}
	args := c.args
	if n := len(b.Params()) - 1; fn.Signature().Variadic() && !c.call.Ellipsis.IsValid() && n <= len(args) {
		rest := c.fresh().from(args[n:]...)
		if isStrings(b.Params()[n].Type()) {
			rest = c.listOf(args[n:])
		}
		args = append(slices.Clone(args[:n]), rest)
	}
	callee := &frame{walk: c.walk, b: b, calls: c.at(c.call, -1).Text, depth: c.depth + 1}
	st := c.st.shared()
	out := callee.enter(args, st)
	c.st.late = c.st.late || c.probesFail && st.late
	return c.attribute(out), len(out) <= maxAlternatives
}

// attribute makes each error of a helper an error of the call of it.
func (c invocation) attribute(out []tuple) []tuple {
	for _, results := range out {
		if last := &results[len(results)-1]; Fallible(c.b, c.call) && last.Kind != Zero {
			last.Text = c.at(c.call, len(results)-1).Text
		}
	}
	return out
}

// explainBlank marks the empty path that a helper returns, unless it only hands
// back an empty argument.
func (c invocation) explainBlank(results tuple) {
	first, last := &results[0], &results[len(results)-1]
	echoed := last.Notes.Any(emptied)
	last.Notes = last.Notes.without(emptied)
	if first.Kind == Text && first.Text == "" && !first.Assumed && !echoed && c.attends(c.call) {
		first.Assumed, first.Blank = true, flow.Quote(c.call.Fun)+` may return ""`
	}
}

// repeatsTest reports whether the same call stands in an earlier comparison.
func (c invocation) repeatsTest() bool {
	for n := range ast.Preorder(c.b.Syntax) {
		if test, ok := n.(*ast.BinaryExpr); ok && test.End() < c.call.Pos() {
			if other, ok := test.X.(*ast.CallExpr); ok && c.b.Callee(other) == c.callee {
				return true
			}
		}
	}
	return false
}

// consult answers from the summary of a function of another package.
func (c invocation) consult(fn *types.Func) ([]tuple, bool) {
	if !fn.Exported() || fn.Signature().Variadic() {
		return nil, false
	}
	known := summarizeFunc(c.b.World(), fn)
	at := slices.IndexFunc(c.args, func(v Value) bool { return v.Assumed })
	if at < 0 || known.onlyLooks() {
		return c.attribute(known.Plain.instantiate(c)), len(known.Plain.Results) > 0
	}
	for _, trial := range known.Trials {
		if arg := c.args[at]; trial.Param == at && arg.Kind == Text && arg.Text == trial.Name {
			out := c.attribute(trial.instantiate(c))
			for _, results := range out {
				if results[0].Kind == Text && at == 0 {
					results[0].Blank = arg.Blank
				}
			}
			return out, true
		}
	}
	if results := fn.Signature().Results(); results.Len() == 1 && flow.IsString(results.At(0).Type()) && len(known.Plain.Results) == 1 {
		return each(known.Plain.instantiate(c)[0][0].from(c.args...)), true
	}
	return nil, false
}

// onlyLooks reports whether the function answers whether a file exists, and the
// same for any name.
func (known behaviour) onlyLooks() bool {
	return slices.ContainsFunc(known.Plain.Results, func(t tuple) bool { return t[len(t)-1].Notes.Any(Absent) }) &&
		!slices.ContainsFunc(known.Trials, func(t trial) bool { return len(t.Results) != len(known.Plain.Results) })
}
