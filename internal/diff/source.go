package diff

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A declaration is a top-level declaration of a Go file.
type declaration struct {
	name       string // "F", "T.M", or the first name of a var, const or type
	file       string
	start, end int    // lines
	code       string // its tokens, without comments or layout, and its file's build constraint
}

const importsName = "(imports)"

// sources holds the declarations of each directory that has been read. They
// come from syntax alone, so they are known for code that does not compile.
type sources map[string][]declaration

func (s sources) in(dir string) []declaration {
	if _, read := s[dir]; !read {
		s[dir] = nil
		files, _ := os.ReadDir(dir) // a directory that one side lacks declares nothing
		for _, file := range files {
			if isGoFile(file.Name()) {
				s[dir] = append(s[dir], declarations(filepath.Join(dir, file.Name()))...)
			}
		}
	}
	return s[dir]
}

func isGoFile(name string) bool { return strings.HasSuffix(name, ".go") && !isIgnored(name) }

func isIgnored(name string) bool { return name[0] == '.' || name[0] == '_' }

// A likeness says how a declaration fares on the other side of the change.
type likeness int

const (
	different likeness = iota
	absent
	equal
)

// counterpart looks for the declaration around a line on the other side.
func (s sources) counterpart(file string, line int, otherSide func(string) string) likeness {
	dir := filepath.Dir(file)
	d, ok := s.around(file, line)
	if !ok {
		return different
	}
	name := d.name
	switch there := codeOf(s.in(otherSide(dir)), name); {
	case len(there) == 0:
		return absent
	case slices.Equal(there, codeOf(s.in(dir), name)):
		return equal
	}
	return different
}

func (s sources) around(file string, line int) (declaration, bool) {
	for _, d := range s.in(filepath.Dir(file)) {
		if d.file == file && d.start <= line && line <= d.end {
			return d, true
		}
	}
	return declaration{}, false
}

// codeOf returns every version of name. There may be one for each platform.
func codeOf(all []declaration, name string) []string {
	var code []string
	for _, d := range all {
		if d.name == name {
			code = append(code, d.code)
		}
	}
	slices.Sort(code)
	return code
}

// declarations returns as much as can be parsed. The scan reports the rest.
func declarations(path string) []declaration {
	text, _ := os.ReadFile(path)
	fset := token.NewFileSet()
	file, _ := parser.ParseFile(fset, path, string(text), parser.SkipObjectResolution)
	if file == nil || !file.Package.IsValid() {
		return nil
	}
	lines := fset.File(file.FileStart)
	header := strings.Split(string(text[:lines.Offset(file.Package)]), "\n")
	builds := strings.Join(slices.DeleteFunc(header, func(line string) bool { return !constraint.IsGoBuild(line) }), "")
	var all []declaration
	add := func(name string, node ast.Node) {
		start, end := lines.PositionFor(node.Pos(), false), lines.PositionFor(node.End(), false)
		code := tokens(text[start.Offset:max(start.Offset, end.Offset)])
		all = append(all, declaration{name, path, start.Line, end.Line, strings.TrimSpace(builds) + code})
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			add(funcName(decl), decl)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if decl.Tok == token.CONST {
					add(specName(spec), decl) // with iota, the order within the group counts
					break
				}
				add(specName(spec), spec)
			}
		}
	}
	return all
}

func funcName(decl *ast.FuncDecl) string {
	if decl.Recv != nil && len(decl.Recv.List) > 0 {
		for node := range ast.Preorder(decl.Recv.List[0].Type) {
			if receiver, ok := node.(*ast.Ident); ok {
				return receiver.Name + "." + decl.Name.Name
			}
		}
	}
	return decl.Name.Name
}

func specName(spec ast.Spec) string {
	switch spec := spec.(type) {
	case *ast.TypeSpec:
		return spec.Name.Name
	case *ast.ValueSpec:
		return spec.Names[0].Name
	}
	return importsName
}

// tokens spells code without the commas and semicolons that layout adds before
// a closing bracket.
func tokens(code []byte) string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), code, nil, 0)
	var b strings.Builder
	held := ""
	for _, tok, literal := s.Scan(); tok != token.EOF; _, tok, literal = s.Scan() {
		switch tok {
		case token.COMMA, token.SEMICOLON:
			held += tok.String()
			continue
		case token.RPAREN, token.RBRACE, token.RBRACK:
			held = ""
		}
		fmt.Fprintf(&b, "%s %s%q", held, tok, literal)
		held = ""
	}
	return b.String()
}

// hasNewGoCode reports whether a Go file of dir is missing from the directory old, or differs there.
func hasNewGoCode(dir, old string) bool {
	files, _ := os.ReadDir(dir) // what cannot be read declares nothing
	return slices.ContainsFunc(files, func(file fs.DirEntry) bool {
		return isGoFile(file.Name()) && !SameContent(filepath.Join(dir, file.Name()), filepath.Join(old, file.Name()))
	})
}

// SameContent reports whether both files can be read, and hold the same bytes.
func SameContent(a, b string) bool {
	x, errX := os.ReadFile(a)
	y, errY := os.ReadFile(b)
	return errX == nil && errY == nil && bytes.Equal(x, y)
}
