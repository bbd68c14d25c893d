// Package outline lists what the Go files of a directory declare, by syntax
// alone and whatever their build constraints. It serves the questions that reach
// beyond the one build that a pass can see.
package outline

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
)

// A File is one Go file.
type File struct {
	Path    string
	Package string
	Syntax  *ast.File
	Decls   map[string]string // source text, by the name that flow.LocalName gives
	Broken  bool              // it could not be read or parsed in full
}

// Dir returns the Go files of a directory, or none if it cannot be read.
func Dir(dir string) []*File {
	entries, _ := os.ReadDir(dir)
	var files []*File
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasSuffix(name, ".go") && !entry.IsDir() && !strings.HasPrefix(name, "_") && !strings.HasPrefix(name, ".") {
			files = append(files, read(filepath.Join(dir, name)))
		}
	}
	return files
}

func read(path string) *File {
	content, readErr := os.ReadFile(path)
	fset := token.NewFileSet()
	syntax, parseErr := parser.ParseFile(fset, path, string(content), parser.SkipObjectResolution|parser.ParseComments)
	f := &File{Path: path, Package: syntax.Name.Name, Syntax: syntax, Decls: make(map[string]string), Broken: readErr != nil || parseErr != nil}
	offsets := fset.File(syntax.FileStart)
	add := func(name string, n ast.Node) {
		start := offsets.Offset(n.Pos())
		f.Decls[name] += string(content[start:max(start, offsets.Offset(n.End()))]) // init and _ can repeat
	}
	for _, decl := range syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			add(receiver(decl)+decl.Name.Name, decl)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				for _, name := range names(spec) {
					add(name.Name, spec)
				}
			}
		}
	}
	return f
}

func names(spec ast.Spec) []*ast.Ident {
	switch spec := spec.(type) {
	case *ast.ValueSpec:
		return spec.Names
	case *ast.TypeSpec:
		return []*ast.Ident{spec.Name}
	}
	return nil
}

// receiver returns "(*T)." or "(T)." for a method.
func receiver(decl *ast.FuncDecl) string {
	if decl.Recv == nil || len(decl.Recv.List) == 0 {
		return ""
	}
	star := ""
	for n := range ast.Preorder(decl.Recv.List[0].Type) {
		switch n := n.(type) {
		case *ast.StarExpr:
			star = "*"
		case *ast.Ident:
			return "(" + star + n.Name + ")."
		}
	}
	return ""
}
