package flow

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/token"
	"go/types"
	"io"
	"path/filepath"
	"strings"
)

// IsConstrained reports whether some builds leave the file out: by its name,
// by a build line, or because it needs cgo. file must hold its leading comments.
func IsConstrained(path string, file *ast.File) bool {
	for _, group := range file.Comments {
		for _, c := range group.List {
			if c.Pos() < file.Package && (constraint.IsGoBuild(c.Text) || constraint.IsPlusBuild(c.Text)) {
				return true
			}
		}
	}
	for _, spec := range file.Imports {
		if spec.Path.Value == `"C"` {
			return true
		}
	}
	nowhere := build.Context{GOOS: "none", GOARCH: "none", OpenFile: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("package p")), nil
	}}
	matches, _ := nowhere.MatchFile("", filepath.Base(path)) // the stand-in content cannot fail
	return !matches
}

// DeclsOf lists the declarations of a file that is already parsed and
// type-checked. content is the text that was parsed.
func DeclsOf(fset *token.FileSet, file *File, syntax *ast.File, content []byte, info *types.Info) []*Decl {
	var decls []*Decl
	offsets := fset.File(syntax.FileStart)
	add := func(kind token.Token, node ast.Node, names ...*ast.Ident) {
		d := &Decl{File: file, Kind: kind, Text: NewText(content[offsets.Offset(node.Pos()):offsets.Offset(node.End())])}
		for _, name := range names {
			if obj := info.Defs[name]; obj != nil {
				d.Objects = append(d.Objects, obj)
			}
		}
		d.Load = func() Source { return Source{Syntax: node, Info: info, Imports: syntax.Imports} }
		if len(d.Objects) > 0 {
			decls = append(decls, d)
		}
	}
	for _, decl := range syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			add(token.FUNC, decl, decl.Name)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if spec, ok := spec.(*ast.ValueSpec); ok {
					add(decl.Tok, spec, spec.Names...)
				}
			}
		}
	}
	return decls
}
