package fix

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/site"
)

// A replacement is a function that guard.replace routes to.
type replacement struct {
	path, packageName, name string
	signature               string // as flow.SignatureString spells it; "" if there is no such plain function
	inSomeBuilds            bool   // only one file declares it, and that has a build constraint
}

func (r *replacement) String() string { return r.path + "." + r.name }

func (p *packages) findReplacement(function string) *replacement {
	dot := strings.LastIndex(function, ".")
	r := &replacement{path: function[:max(dot, 0)], name: function[dot+1:]}
	for _, file := range p.files(r.path) {
		for _, decl := range file.Syntax.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && !isTest(file.Path) && fn.Recv == nil && fn.Name.Name == r.name && fn.Type.TypeParams == nil {
				spelling := typeSpeller{path: r.path, file: file.Syntax}
				r.packageName, r.inSomeBuilds = file.Package, r.signature == "" && flow.IsConstrained(file.Path, file.Syntax)
				r.signature = portable("(" + spelling.list(fn.Type.Params) + ") (" + spelling.list(fn.Type.Results) + ")")
			}
		}
	}
	return r
}

// checkUse returns why the file cannot name r in place of the callee of s, or nil.
func (r *replacement) checkUse(s *site.Site, f *source, p *packages) error {
	switch {
	case ast.IsGenerated(f.syntax):
		return errors.New("the file is generated: change its generator")
	case r.signature == "":
		return fmt.Errorf("%s is not a plain function", r)
	case r.signature != portable(s.Signature):
		return fmt.Errorf("%s has the signature %s, and %s has %s", r, r.signature, s.Callee, s.Signature)
	case r.inSomeBuilds && !flow.IsConstrained(f.path, f.syntax):
		return fmt.Errorf("%s is declared for some builds only, and this file is in all", r)
	case f.isIn(r.path, s):
		return nil
	case !ast.IsExported(r.name) || r.packageName == "main" || !mayImport(s.Package, r.path):
		return fmt.Errorf("%s cannot be named from this package", r)
	case f.isExternalTest():
		return nil
	}
	return p.checkImport(s.Package, r.path, isTest(f.path))
}

func mayImport(from, to string) bool {
	i := strings.LastIndex(to+"/", "/internal/")
	return i < 0 || strings.HasPrefix(from+"/", to[:i+1])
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
