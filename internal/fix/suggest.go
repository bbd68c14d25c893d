// Package fix routes calls to the guard, as guard.replace says. It chooses its
// edits by syntax, because a pass cannot see the types of a guard that its
// package does not import yet. A Plan also type-checks them.
package fix

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/site"
)

// Suggest gives a Fix to each violation that guard.replace can mend. The fixes of
// one file are meant to be applied together: each carries the same edits to the
// imports.
func Suggest(module site.Module, sites []site.Site) { suggest(module, sites, site.Violation) }

// A Refusal is a site that guard.replace names, and that is left as it is.
type Refusal struct {
	Site   site.Site
	Reason error
}

// A router makes the fixes of one module.
type router struct {
	*packages
	replacements map[string]*replacement // by the function that they replace
	withinGuard  map[string]*reach       // by import path
	refusals     []Refusal
}

func suggest(module site.Module, sites []site.Site, statuses ...site.Status) []Refusal {
	targets := make(map[string]string)
	for _, pair := range module.Policy.Guard.Replace {
		targets[pair.From.Text] = pair.To.Text
	}
	byFile := make(map[string][]*site.Site)
	for i := range sites {
		if s := &sites[i]; s.Module == module.Dir && slices.Contains(statuses, s.Status) && targets[s.Callee] != "" {
			s.Fix, byFile[s.File] = nil, append(byFile[s.File], s)
		}
	}
	if len(byFile) == 0 {
		return nil
	}
	r := &router{packages: newPackages(module), replacements: make(map[string]*replacement), withinGuard: make(map[string]*reach)}
	for from, to := range targets {
		r.replacements[from] = r.findReplacement(to)
	}
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		r.fixFile(path, byFile[path])
	}
	return r.refusals
}

func (r *router) fixFile(path string, sites []*site.Site) {
	f, err := parse(path)
	if err != nil {
		for _, s := range sites {
			r.refusals = append(r.refusals, Refusal{*s, err})
		}
		return
	}
	imports := newImports(f, r.files(sites[0].Package))
	fixed := make(map[site.Span]bool) // one call can be a site of several rules
	for _, s := range sites {
		if fixed[s.Span] {
			continue
		}
		if s.Fix, err = r.fixSite(s, imports); err != nil {
			r.refusals = append(r.refusals, Refusal{*s, err})
		}
		fixed[s.Span] = true
	}
	shared := imports.edits()
	for _, s := range sites {
		if s.Fix != nil {
			s.Fix.Edits = slices.Concat(shared, s.Fix.Edits)
		}
	}
}

func (r *router) fixSite(s *site.Site, f *imports) (*site.Fix, error) {
	callee, to := f.calleeAt(s), r.replacements[s.Callee]
	if callee == nil {
		return nil, errors.New("the call does not begin with the function's name")
	}
	if err := to.checkUse(s, f.source, r.packages); err != nil {
		return nil, err
	}
	if r.mayRunWithinGuard(s, int(callee.Pos()-f.syntax.FileStart)) {
		return nil, fmt.Errorf("the guard may run this code, so %s could call itself: add the code to the guard, or fix it by hand", to)
	}
	name, qualified := to.name, !f.isIn(to.path, s)
	if !qualified && f.local[name] {
		return nil, fmt.Errorf("a local name in this file hides %s", to)
	}
	if err := f.release(callee, s); err != nil {
		return nil, err
	}
	if qualified {
		name = f.require(to.path, to.packageName) + "." + name
	}
	return &site.Fix{Message: "call " + name + " instead", Edits: []site.Edit{f.edit(callee.Pos(), callee.End(), name)}}, nil
}

// A source is a file that holds sites.
type source struct {
	path    string
	content []byte
	fset    *token.FileSet
	syntax  *ast.File
}

func parse(path string) (f *source, err error) {
	f = &source{path: path, fset: token.NewFileSet()}
	if f.content, err = os.ReadFile(path); err == nil {
		f.syntax, err = parser.ParseFile(f.fset, path, f.content, parser.SkipObjectResolution|parser.ParseComments)
	}
	return f, err
}

func isTest(path string) bool { return strings.HasSuffix(path, "_test.go") }

func (f *source) isExternalTest() bool {
	return isTest(f.path) && strings.HasSuffix(f.syntax.Name.Name, "_test")
}

// isIn reports whether the file, which holds s, is part of the package.
func (f *source) isIn(importPath string, s *site.Site) bool {
	return s.Package == importPath && !f.isExternalTest()
}

// calleeAt returns the outermost name that starts where the site does.
func (f *source) calleeAt(s *site.Site) ast.Expr {
	for n := range ast.Preorder(f.syntax) {
		switch n.(type) {
		case *ast.SelectorExpr, *ast.Ident:
			start, end := f.fset.PositionFor(n.Pos(), false), f.fset.PositionFor(n.End(), false)
			inside := end.Line < s.EndLine || end.Line == s.EndLine && end.Column <= s.EndColumn
			if start.Line == s.Line && start.Column == s.Column && inside {
				return n.(ast.Expr)
			}
		}
	}
	return nil
}

func (f *source) edit(from, to token.Pos, text string) site.Edit {
	start, end := f.fset.PositionFor(from, false), f.fset.PositionFor(to, false)
	return site.Edit{Text: text, Span: site.Span{File: f.path, Line: start.Line, Column: start.Column, EndLine: end.Line, EndColumn: end.Column}}
}
