// Package fix routes calls to the guard, as guard.replace says. It works on
// syntax, because a pass cannot see the types of a guard that its package does
// not import yet.
package fix

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"slices"

	"github.com/destructlint/destructlint/internal/site"
)

// Suggest gives a Fix to each violation that guard.replace can mend. The fixes of
// one file are meant to be applied together: each carries the same edits to the
// imports.
func Suggest(module site.Module, sites []site.Site) {
	if len(module.Policy.Guard.Replace) == 0 {
		return
	}
	guards := newGuards(module)
	byFile := make(map[string][]*site.Site)
	for i := range sites {
		if s := &sites[i]; s.Status == site.Violation && guards.replacementFor(s) != nil {
			byFile[s.File] = append(byFile[s.File], s)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		if f := parse(path); f != nil {
			f.suggest(guards, byFile[path])
		}
	}
}

// A source is a file that holds sites.
type source struct {
	path    string
	content []byte
	fset    *token.FileSet
	syntax  *ast.File
}

// parse returns nil for a file that cannot be read, which then gets no fix.
func parse(path string) *source {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	f := &source{path: path, content: content, fset: token.NewFileSet()}
	if f.syntax, err = parser.ParseFile(f.fset, path, content, parser.SkipObjectResolution|parser.ParseComments); err != nil {
		return nil
	}
	return f
}

func (f *source) suggest(guards *guards, sites []*site.Site) {
	imports := newImports(f)
	var fixed []*site.Site
	for _, s := range sites {
		callee, to := f.calleeAt(s), guards.replacementFor(s)
		if !imports.release(callee, s) {
			continue
		}
		name := to.name
		if to.path != s.Package {
			name = imports.require(to.path, to.packageName) + "." + name
		}
		s.Fix = &site.Fix{Message: "call " + name + " instead", Edits: []site.Edit{f.edit(callee.Pos(), callee.End(), name)}}
		fixed = append(fixed, s)
	}
	shared := imports.edits()
	for _, s := range fixed {
		s.Fix.Edits = slices.Concat(shared, s.Fix.Edits)
	}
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
