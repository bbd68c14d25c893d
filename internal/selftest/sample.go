package selftest

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/calls"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

const (
	// prefix starts every name that a sample brings into a user's package.
	prefix = "destructlintproof"

	// libraryName is how a sample refers to its library.
	libraryName = "guard"
)

// A sample is declarations, without imports, that hold a site of one rule.
type sample struct {
	rule    rules.ID
	subject string
	code    string
	library string            // the one package outside the standard library that it uses
	imports map[string]string // see rules.Rule.Imports; library is then one of them
}

func sampleOf(rule rules.ID, code string) sample {
	s := sample{rule: rule, subject: string(rule), code: code}
	if rule == rules.Unproven {
		s.library = calls.Library
	}
	if described, _ := rules.Lookup(rule); len(described.Imports) > 0 {
		s.imports, s.library = described.Imports, slices.Max(slices.Collect(maps.Values(described.Imports)))
	}
	return s
}

func standardPackages() []string {
	return strings.Fields("bytes context database/sql encoding/hex encoding/json errors flag fmt io io/fs log os os/exec path/filepath regexp slices strconv strings time")
}

// render returns the sample as a file of the package. Its imports and its
// declarations are renamed, so that they clash with nothing there.
func (s sample) render(pkg site.Package, id string) ([]byte, error) {
	if s.library == pkg.Path {
		s.code = strings.ReplaceAll(s.code, libraryName+".", "")
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", "package "+pkg.Name+"\n"+s.code, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	if len(file.Decls) == 0 {
		return nil, fmt.Errorf("it is empty")
	}
	paths := map[string]string{libraryName: s.library}
	maps.Copy(paths, s.imports)
	for _, std := range standardPackages() {
		paths[path.Base(std)] = std
	}
	declared, imports := topLevelNames(file), make(map[string]string)
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		name, ok := n.(*ast.Ident)
		if !ok || name == file.Name {
			return true
		}
		sel, inSelector := stack[len(stack)-1].(*ast.SelectorExpr)
		if inSelector && sel.X == name && paths[name.Name] != "" {
			imports[id+name.Name] = paths[name.Name]
			name.Name = id + name.Name
		} else if declared[name.Name] && (!inSelector || sel.X == name) {
			name.Name = id + name.Name
		}
		return true
	})
	var out bytes.Buffer
	// The build line lets the sample use today's language in a module of any age.
	fmt.Fprintf(&out, "//go:build go1.22\n\npackage %s\n\n", pkg.Name)
	for _, name := range slices.Sorted(maps.Keys(imports)) {
		fmt.Fprintf(&out, "import %s %q\n", name, imports[name])
	}
	err = format.Node(&out, fset, file.Decls)
	return append(out.Bytes(), '\n'), err
}

func topLevelNames(file *ast.File) map[string]bool {
	names := make(map[string]bool)
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			names[decl.Name.Name] = decl.Recv == nil
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if t, ok := spec.(*ast.TypeSpec); ok {
					names[t.Name.Name] = true
				} else if v, ok := spec.(*ast.ValueSpec); ok {
					for _, name := range v.Names {
						names[name.Name] = true
					}
				}
			}
		}
	}
	return names
}
