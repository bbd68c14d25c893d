package fix

import (
	"bytes"
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"strconv"
	"strings"

	"github.com/destructlint/destructlint/internal/outline"
	"github.com/destructlint/destructlint/internal/site"
)

// imports works out what the fixes of a file do to its imports.
type imports struct {
	*source
	declared map[string]bool            // by the package, or anywhere in the file
	local    map[string]bool            // those of declared that are within a function of the file
	uses     map[string]int             // of each name that stands for an import, after the fixes
	released map[*ast.ImportSpec]string // the imports that lose a use, with their names
	names    map[string]string          // by which the fixes refer to each package
	added    []string                   // new specs
}

// emptyPackages stands in for every import, which is enough to resolve names.
type emptyPackages struct{}

func (emptyPackages) Import(importPath string) (*types.Package, error) {
	pkg := types.NewPackage(importPath, path.Base(importPath))
	pkg.MarkComplete()
	return pkg, nil
}

func newImports(f *source, siblings []*outline.File) *imports {
	m := &imports{
		source: f, declared: make(map[string]bool), local: make(map[string]bool), uses: make(map[string]int),
		released: make(map[*ast.ImportSpec]string), names: make(map[string]string),
	}
	info := &types.Info{Defs: make(map[*ast.Ident]types.Object), Uses: make(map[*ast.Ident]types.Object)}
	config := types.Config{Importer: emptyPackages{}, FakeImportC: true, Error: func(error) {}}
	pkg, _ := config.Check("", f.fset, []*ast.File{f.syntax}, info) // the stand-ins make errors certain
	for id, obj := range info.Defs {
		// The variable of a type switch has no object.
		if _, isImport := obj.(*types.PkgName); !isImport && id != f.syntax.Name && (obj == nil || obj.Parent() != nil) {
			m.declared[id.Name] = true
			m.local[id.Name] = m.local[id.Name] || obj == nil || obj.Parent() != pkg.Scope()
		}
	}
	for _, sibling := range siblings {
		for name := range sibling.Decls {
			m.declared[name] = true
		}
	}
	// A package's name need not be the last element of its path, as with
	// "gopkg.in/yaml.v3", so a qualifier that resolves to nothing is an import too.
	for n := range ast.Preorder(f.syntax) {
		if x := qualifier(n); x != nil {
			if _, isImport := info.Uses[x].(*types.PkgName); isImport || info.Uses[x] == nil {
				m.uses[x.Name]++
			}
		}
	}
	return m
}

// qualifier returns the x of x.y, or nil.
func qualifier(n ast.Node) *ast.Ident {
	sel, ok := n.(*ast.SelectorExpr)
	if !ok {
		return nil
	}
	x, _ := sel.X.(*ast.Ident)
	return x
}

// release notes that a fix replaces the callee. It refuses a name from a dot
// import, since nothing here can tell whether that import is still needed.
func (m *imports) release(callee ast.Expr, s *site.Site) error {
	from, x := s.Callee[:strings.LastIndex(s.Callee, ".")], qualifier(callee)
	if x == nil && m.isIn(from, s) {
		return nil
	}
	var found *ast.ImportSpec
	for _, spec := range m.syntax.Imports {
		if x != nil && importPath(spec) == from && (importName(spec) == x.Name || spec.Name == nil && found == nil) {
			found = spec
		}
	}
	if found == nil {
		return errors.New("it is named through a dot import")
	}
	m.released[found] = x.Name
	m.uses[x.Name]--
	return nil
}

// require returns the name by which the file can refer to a package.
func (m *imports) require(importedPath, packageName string) string {
	if name, ok := m.names[importedPath]; ok {
		return name
	}
	for _, spec := range m.syntax.Imports {
		name := packageName
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if importPath(spec) == importedPath && name != "_" && name != "." && !m.declared[name] {
			m.names[importedPath] = name
			m.uses[name]++
			return name
		}
	}
	name, spec := packageName, strconv.Quote(importedPath)
	for n := 2; m.isTaken(name); n++ {
		name = packageName + strconv.Itoa(n)
	}
	if name != packageName || name != path.Base(importedPath) {
		spec = name + " " + spec
	}
	m.names[importedPath], m.declared[name], m.added = name, true, append(m.added, spec)
	return name
}

// isTaken reports whether a new import must not have the name.
func (m *imports) isTaken(name string) bool {
	_, isImport := m.uses[name]
	return isImport || m.declared[name] || types.Universe.Lookup(name) != nil
}

func (m *imports) isUnused(spec *ast.ImportSpec) bool {
	name, released := m.released[spec]
	return released && m.uses[name] == 0
}

// edits removes the imports that lose their last use, and adds the new ones to
// the last import declaration.
func (m *imports) edits() []site.Edit {
	newline := "\n"
	if bytes.Contains(m.content, []byte("\r\n")) {
		newline = "\r\n"
	}
	var edits []site.Edit
	last, group := m.syntax.Name.End(), false
	for _, decl := range m.syntax.Decls {
		decl, ok := decl.(*ast.GenDecl)
		if !ok || decl.Tok != token.IMPORT {
			break
		}
		if last, group = decl.End(), decl.Rparen.IsValid(); group {
			last = decl.Rparen
		}
		for _, spec := range decl.Specs {
			if unused := m.isUnused(spec.(*ast.ImportSpec)); unused && group {
				edits = append(edits, m.deleteLine(spec))
			} else if unused {
				edits = append(edits, m.edit(decl.Pos(), decl.End(), ""))
			}
		}
	}
	text := ""
	for _, spec := range m.added {
		if group {
			text += newline + "\t" + spec
		} else {
			text += newline + "import " + spec
		}
	}
	if group && text != "" {
		text += newline
	}
	return m.withInsertion(edits, last, text)
}

// withInsertion joins the insertion to a deletion that ends there, because
// drivers disagree on the order of edits that touch.
func (m *imports) withInsertion(edits []site.Edit, at token.Pos, text string) []site.Edit {
	insertion := m.edit(at, at, text)
	if n := len(edits) - 1; n >= 0 && edits[n].EndLine == insertion.Line && edits[n].EndColumn == insertion.Column {
		if edits[n].Text = text; edits[n].Line == edits[n].EndLine {
			edits[n].Text = strings.TrimLeft(text, "\r\n")
		}
		return edits
	}
	if text == "" {
		return edits
	}
	return append(edits, insertion)
}

// deleteLine deletes n, and its line if nothing else stands on that.
func (m *imports) deleteLine(n ast.Node) site.Edit {
	file := m.fset.File(n.Pos())
	if line := file.PositionFor(n.Pos(), false).Line; line < file.LineCount() {
		start, end := file.LineStart(line), file.LineStart(line+1)
		if len(bytes.TrimSpace(m.content[file.Offset(start):file.Offset(end)])) == int(n.End()-n.Pos()) {
			return m.edit(start, end, "")
		}
	}
	rest := m.content[file.Offset(n.End()):]
	if trimmed := bytes.TrimLeft(rest, " \t"); bytes.HasPrefix(trimmed, []byte(";")) {
		return m.edit(n.Pos(), n.End()+token.Pos(len(rest)-len(trimmed)+1), "")
	}
	return m.edit(n.Pos(), n.End(), "")
}
