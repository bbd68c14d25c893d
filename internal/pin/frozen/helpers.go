package frozen

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// A helper is the summary of a function that may build or validate a target.
type helper struct {
	Builds   []string // a digest of each path that it returns
	Refusals []string // of each test that makes it fail, halt, or return false or ""
	Consents []string // of each test that makes it return true
}

// helperOf is empty for a function in a file that some builds leave out, which
// would otherwise give its callers one pin for each platform.
func helperOf(w *flow.World, fn *types.Func) helper {
	return flow.Summarize(w, fn, func(d *flow.Decl) helper {
		if d.File.Constrained || d.Body().Func().Body == nil {
			return helper{}
		}
		p := New(d.Body())
		p.shallow = true
		return p.summarize(d.Body().Func().Body, fn.Origin().Signature())
	})
}

// initialValue is the summary of a package variable that holds text.
type initialValue string

func initialValueOf(w *flow.World, v *types.Var) initialValue {
	if !isText(v.Type()) {
		return ""
	}
	return flow.Summarize(w, v, func(d *flow.Decl) initialValue {
		values := d.Body().Syntax.(*ast.ValueSpec).Values
		if d.File.Constrained || len(values) == 0 {
			return ""
		}
		p := New(d.Body())
		p.shallow = true
		e := p.encoder()
		e.expr(values[min(slices.Index(d.Objects, types.Object(v)), len(values)-1)], inFull)
		return initialValue(digest(checkLength, e.out.String()))
	})
}

// isText reports whether t is a string or a collection of strings.
func isText(t types.Type) bool {
	if collection, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		t = collection.Elem()
	}
	return flow.IsString(t)
}

func buildsPath(sig *types.Signature) bool {
	return slices.ContainsFunc(slices.Collect(sig.Results().Variables()), func(v *types.Var) bool { return isText(v.Type()) })
}

func isPredicate(sig *types.Signature) bool { return verdictIndex(sig, flow.IsBool) >= 0 }

func verdictIndex(sig *types.Signature, is func(types.Type) bool) int {
	for i := sig.Results().Len() - 1; i >= 0; i-- {
		if is(sig.Results().At(i).Type()) {
			return i
		}
	}
	return -1
}

// summarize reads a function's exits in order. Each test is tied to the exits
// of the opposite outcome before it: "if force { return nil }" at the top of a
// validator weakens every test below.
func (p *Pinner) summarize(body *ast.BlockStmt, sig *types.Signature) helper {
	var h helper
	var refused, consented []string
	var builders []exit
	for _, x := range p.exitsInList(body.List) {
		refusals, consents := p.outcomes(x, sig)
		for _, d := range refusals {
			h.Refusals = append(h.Refusals, digest(checkLength, append([]string{d}, consented...)...))
		}
		for _, d := range consents {
			h.Consents = append(h.Consents, digest(checkLength, append([]string{d}, refused...)...))
		}
		refused, consented = append(refused, refusals...), append(consented, consents...)
		if len(p.paths(x, sig)) > 0 {
			builders = append(builders, x)
		}
	}
	for _, x := range builders {
		e := p.encoder()
		e.node("returns", inFull, p.paths(x, sig)...)
		for _, name := range p.namedPaths(x) {
			e.variable(name, x.stmt, nil, inFull)
		}
		if len(builders) > 1 {
			e.write(p.digestsOf(x.terms)...)
		}
		h.Builds = append(h.Builds, digest(checkLength, e.out.String()))
	}
	if !isPredicate(sig) {
		h.Consents = nil
	}
	return h
}

func (p *Pinner) digestsOf(terms []term) []string {
	var digests []string
	for _, t := range terms {
		if !p.isIncidental(t) {
			digests = append(digests, p.digestOf(t))
		}
	}
	return digests
}

// outcomes returns the digests of the ways in which an exit says no, and yes.
func (p *Pinner) outcomes(x exit, sig *types.Signature) (refusals, consents []string) {
	all := p.digestsOf(x.terms)
	ret, isReturn := x.stmt.(*ast.ReturnStmt)
	switch {
	case !isReturn && p.body.Halts(x.stmt):
		return all, nil
	case !isReturn:
		return nil, nil
	case len(ret.Results) == 0 && sig.Results().Len() > 0: // the named results decide
		return all, nil
	case len(ret.Results) == 1 && sig.Results().Len() > 1: // another function decides
		return p.digestsOf(both(x.terms, termsOf(ret.Results[0], false))), p.digestsOf(both(x.terms, termsOf(ret.Results[0], true)))
	case len(ret.Results) != sig.Results().Len():
		return nil, nil
	}
	if i := verdictIndex(sig, flow.IsError); i >= 0 && !p.body.Info.Types[ret.Results[i]].IsNil() {
		if p.isPassedOn(x, ret.Results[i]) {
			return p.digestsOf(both(x.terms, termsOf(ret.Results[i], false))), all
		}
		return all, nil
	}
	if i := verdictIndex(sig, flow.IsBool); i >= 0 {
		if value := p.body.Info.Types[ret.Results[i]].Value; value == nil || p.body.Varies(ret.Results[i]) {
			return p.digestsOf(both(x.terms, termsOf(ret.Results[i], false))), p.digestsOf(both(x.terms, termsOf(ret.Results[i], true)))
		} else if !constant.BoolVal(value) {
			return all, nil
		}
	} else if buildsPath(sig) && len(p.paths(x, sig)) == 0 {
		return all, nil
	}
	return nil, all
}

// isPassedOn reports whether a returned error may be nil: it is the result of
// a call, and no condition of the exit has looked at it.
func (p *Pinner) isPassedOn(x exit, err ast.Expr) bool {
	calls := p.producers(atom{x: err})
	if len(calls) == 0 || makesError(p.body.Callee(calls[0])) {
		return false
	}
	for _, t := range x.terms {
		for _, a := range t {
			if slices.ContainsFunc(p.producers(a), func(call *ast.CallExpr) bool { return slices.Contains(calls, call) }) {
				return false
			}
		}
	}
	return true
}

// paths returns the results of an exit that hold text and are not empty. For a
// bare return it has one nil for each.
func (p *Pinner) paths(x exit, sig *types.Signature) []ast.Expr {
	ret, ok := x.stmt.(*ast.ReturnStmt)
	switch {
	case !ok || !buildsPath(sig):
		return nil
	case len(ret.Results) == 0:
		return []ast.Expr{nil}
	case len(ret.Results) != sig.Results().Len():
		return ret.Results
	}
	var paths []ast.Expr
	for i, result := range ret.Results {
		text, isConstant := p.body.String(result)
		if isText(sig.Results().At(i).Type()) && !p.body.Info.Types[result].IsNil() && (!isConstant || text != "") {
			paths = append(paths, result)
		}
	}
	return paths
}

// namedPaths returns the named results that a bare return hands back as text.
func (p *Pinner) namedPaths(x exit) []*types.Var {
	if len(x.stmt.(*ast.ReturnStmt).Results) > 0 {
		return nil
	}
	var results *ast.FieldList
	for n := range p.body.Ancestors(x.stmt) {
		if literal, ok := n.(*ast.FuncLit); ok && results == nil {
			results = literal.Type.Results
		} else if decl, ok := n.(*ast.FuncDecl); ok && results == nil {
			results = decl.Type.Results
		}
	}
	var names []*types.Var
	for _, field := range results.List {
		for _, name := range field.Names {
			if v, ok := p.body.Info.Defs[name].(*types.Var); ok && isText(v.Type()) {
				names = append(names, v)
			}
		}
	}
	return names
}
