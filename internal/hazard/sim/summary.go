package sim

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
)

// BadNames returns the names that lead out of a child's place, in the order in
// which a message should prefer them.
func BadNames() []string { return []string{"..", ".", ""} }

// NestedName is a relative path that is more than a single name.
const NestedName = "a/b"

// A table is the outcomes of a function, with symbols of its own.
type table struct {
	Results []tuple  `json:",omitempty"`
	Symbols []Symbol `json:",omitempty"`
}

// behaviour is the summary of a function that builds or tests text.
type behaviour struct {
	Plain  table
	Trials []trial `json:",omitempty"`
}

// A trial is what a function does when one parameter is a given name.
type trial struct {
	Param int
	Name  string
	table
}

// masked is the summary of a function without an error result: what it returns
// when its probes fail.
type masked struct{ table }

// Summarize computes what another package may ask of obj.
func Summarize(w *flow.World, obj types.Object) {
	if !obj.Exported() {
		return
	}
	switch obj := obj.(type) {
	case *types.Func:
		summarizeFunc(w, obj)
		summarizeMasked(w, obj)
	case *types.Var:
		if holds(obj.Type()) {
			summarizeVariable(w, obj)
		}
	}
}

// Masks reports whether obj has no error result, and returns as usual when a
// probe within it fails.
func Masks(w *flow.World, obj types.Object) bool { return len(summarizeMasked(w, obj).Results) > 0 }

func summaryFrame(d *flow.Decl, scenario Scenario) *frame {
	return &frame{walk: &walk{Session: NewSession(), Scenario: scenario}, b: d.Body()}
}

func summarizeFunc(w *flow.World, fn *types.Func) behaviour {
	sig := fn.Signature()
	givesText := sig.Results().Len() > 0 && flow.IsString(sig.Results().At(0).Type())
	if !takesText(sig) && !givesText || !answers(sig, false) || takesContext(sig) {
		return behaviour{}
	}
	return flow.Summarize(w, fn, func(d *flow.Decl) (known behaviour) {
		if followable(d) == nil {
			return known
		}
		f := summaryFrame(d, Scenario{})
		if known.Plain = f.outcomes(f.parameters()); len(known.Plain.Results) == 0 {
			return behaviour{}
		}
		for i, param := range f.b.Params() {
			if !flow.IsString(param.Type()) {
				continue
			}
			for _, name := range append(BadNames(), NestedName) {
				args := f.parameters()
				args[i] = text(name).assumed()
				if t := f.outcomes(args); len(t.Results) > 0 {
					known.Trials = append(known.Trials, trial{i, name, t})
				}
			}
		}
		return known
	})
}

// takesContext reports whether a function does real work, as no validator or
// builder of paths does. Leaving those out ends the chain of summaries early.
func takesContext(sig *types.Signature) bool {
	return sig.Params().Len() > 0 && flow.TypeName(sig.Params().At(0).Type()) == "context.Context"
}

func summarizeMasked(w *flow.World, obj types.Object) table {
	fn, ok := obj.(*types.Func)
	if !ok || fn.Signature().Results().Len() != 1 || flow.IsError(fn.Signature().Results().At(0).Type()) {
		return table{}
	}
	return flow.Summarize(w, fn, func(d *flow.Decl) masked {
		if b := followable(d); b == nil || !hasProbe(b) {
			return masked{}
		}
		f := summaryFrame(d, Scenario{probesFail: true})
		f.focus = map[ast.Node]bool{}
		f.depth = maxDepth
		return masked{f.outcomes(f.parameters())}
	}).table
}

func hasProbe(b *flow.Body) bool {
	for n := range ast.Preorder(b.Syntax) {
		if call, ok := n.(*ast.CallExpr); ok && IsProbe(b, call) {
			return true
		}
	}
	return false
}

func (f *frame) outcomes(args []Value) table {
	f.steps = maxSteps/2 - summarySteps // helpers are followed up to half the limit
	out := f.enter(args, newState())
	if f.steps > maxSteps/2 || len(out) > maxAlternatives {
		return table{}
	}
	return f.export(out)
}

// rewrite replaces each symbol of the outcomes.
func rewrite(outcomes []tuple, replace func(symbol string) string) (out []tuple) {
	for _, results := range outcomes {
		results = slices.Clone(results)
		for i, v := range results {
			results[i].Text, results[i].Notes = substitute(v.Text, replace), Notes(substitute(string(v.Notes), replace))
		}
		out = append(out, results)
	}
	return out
}

func substitute(s string, replace func(symbol string) string) string {
	var out strings.Builder
	for _, r := range s {
		if isSymbol(r) {
			out.WriteString(replace(string(r)))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func (f *frame) export(outcomes []tuple) table {
	own := NewSession()
	results := rewrite(outcomes, func(name string) string {
		symbol, _ := f.Symbol(name)
		if symbol.Origin == Leaf || symbol.Origin == Rel || symbol.Origin == Setting ||
			symbol.Origin == Param && (symbol.Index >= len(f.b.Params()) || symbol.Type != f.b.Params()[symbol.Index].Type()) {
			symbol = Symbol{}
		}
		return own.intern(symbolKey{owner: name}, Symbol{Origin: symbol.Origin, Label: symbol.Label, Index: symbol.Index})
	})
	return table{results, own.symbols}
}

// instantiate returns the outcomes as they are for one call.
func (t table) instantiate(c invocation) []tuple {
	own := Session{symbols: t.Symbols}
	out := rewrite(t.Results, func(name string) string {
		symbol, _ := own.Symbol(name)
		switch {
		case symbol.Origin == Root:
			return c.root(symbol.Label).Text
		case symbol.Origin == Param && symbol.Index < len(c.args):
			return c.args[symbol.Index].Text
		}
		if c.call != nil {
			symbol.Node = c.call
		}
		return c.intern(symbolKey{owner: name + strings.Join(texts(c.args), listEnd), object: c.callee}, symbol)
	})
	for _, results := range out {
		for i, v := range results {
			if _, isSymbol := c.Symbol(v.Text); v.Kind == Unknown && !isSymbol {
				results[i].Kind = Text
			}
			results[i].Assumed = v.Assumed || c.Roots && c.Holds(v.Text, Root)
		}
	}
	return out
}
