package fix

import (
	"go/ast"
	"go/build"
	"go/types"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/outline"
	"github.com/destructlint/destructlint/internal/site"
)

// A replacement is a function that guard.replace routes to.
type replacement struct {
	path, packageName, name string
	signature               string // as flow.SignatureString spells it
}

// guards knows the replacements of one policy.
type guards struct {
	module       site.Module
	replacements map[string]*replacement    // by the function that they replace
	files        map[string][]*outline.File // by import path, without tests
}

func newGuards(module site.Module) *guards {
	g := &guards{module: module, replacements: make(map[string]*replacement), files: make(map[string][]*outline.File)}
	for _, r := range module.Policy.Guard.Replace {
		g.replacements[r.From.Text] = g.find(r.To.Text)
	}
	return g
}

// replacementFor returns nil unless the replacement would compile at the site.
func (g *guards) replacementFor(s *site.Site) *replacement {
	r := g.replacements[s.Callee]
	switch {
	case r == nil || r.signature != portable(s.Signature):
		return nil
	case r.path == s.Package: // but never in the replacement itself, nor from an external test
		if strings.HasSuffix(s.Func, "."+r.name) || strings.Contains(s.Func, "_test.") {
			return nil
		}
	case !ast.IsExported(r.name) || r.packageName == "main" || !mayImport(s.Package, r.path) || g.imports(r.path, s.Package, map[string]bool{}):
		return nil
	}
	return r
}

func mayImport(from, to string) bool {
	i := strings.LastIndex(to+"/", "/internal/")
	return i < 0 || strings.HasPrefix(from+"/", to[:i+1])
}

// imports reports whether one package of the module leads to another.
func (g *guards) imports(from, to string, seen map[string]bool) bool {
	if seen[from] || !strings.HasPrefix(from+"/", g.module.Path+"/") {
		return false
	}
	seen[from] = true
	for _, file := range g.filesOf(from) {
		for _, spec := range file.Syntax.Imports {
			if next := importPath(spec); next == to || g.imports(next, to, seen) {
				return true
			}
		}
	}
	return false
}

func (g *guards) filesOf(importPath string) []*outline.File {
	if files, ok := g.files[importPath]; ok {
		return files
	}
	rest, inModule := strings.CutPrefix(importPath+"/", g.module.Path+"/")
	dir := filepath.Join(g.module.Dir, rest)
	if !inModule {
		context := build.Default
		context.Dir = g.module.Dir
		pkg, _ := context.Import(importPath, g.module.Dir, build.FindOnly) // a package that is missing has no directory
		dir = pkg.Dir
	}
	g.files[importPath] = slices.DeleteFunc(outline.Dir(dir), func(f *outline.File) bool { return strings.HasSuffix(f.Path, "_test.go") })
	return g.files[importPath]
}

func (g *guards) find(function string) *replacement {
	dot := strings.LastIndex(function, ".")
	r := &replacement{path: function[:max(dot, 0)], name: function[dot+1:]}
	for _, file := range g.filesOf(r.path) {
		for _, decl := range file.Syntax.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil && fn.Name.Name == r.name && fn.Type.TypeParams == nil {
				spelling := typeSpeller{path: r.path, file: file.Syntax}
				r.packageName = file.Package
				r.signature = portable("(" + spelling.list(fn.Type.Params) + ") (" + spelling.list(fn.Type.Results) + ")")
				return r
			}
		}
	}
	return nil
}

// portable removes the differences that aliases make to a signature's spelling.
func portable(signature string) string {
	return strings.NewReplacer("os.FileMode", "io/fs.FileMode", "os.FileInfo", "io/fs.FileInfo", "uint8", "byte").Replace(signature)
}

// A typeSpeller spells the types of one file as flow.SignatureString does. What
// it cannot resolve comes out unequal, so no fix is offered.
type typeSpeller struct {
	path string
	file *ast.File
}

func (s typeSpeller) list(fields *ast.FieldList) string {
	var all []string
	for i := 0; fields != nil && i < len(fields.List); i++ {
		all = append(all, slices.Repeat([]string{s.spell(fields.List[i].Type)}, max(1, len(fields.List[i].Names)))...)
	}
	return strings.Join(all, ", ")
}

func (s typeSpeller) spell(t ast.Expr) string {
	switch t := t.(type) {
	case *ast.Ident:
		if types.Universe.Lookup(t.Name) == nil {
			return s.path + "." + t.Name
		}
	case *ast.StarExpr:
		return "*" + s.spell(t.X)
	case *ast.Ellipsis:
		return "..." + s.spell(t.Elt)
	case *ast.ArrayType:
		if t.Len == nil {
			return "[]" + s.spell(t.Elt)
		}
	case *ast.SelectorExpr:
		for _, spec := range s.file.Imports {
			if importName(spec) == flow.Quote(t.X) {
				return importPath(spec) + "." + t.Sel.Name
			}
		}
	}
	return flow.Quote(t)
}

func importPath(spec *ast.ImportSpec) string {
	text, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	return text
}

// importName guesses the name of a package that is imported without one.
func importName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return path.Base(importPath(spec))
}
