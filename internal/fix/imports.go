package fix

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/destructlint/destructlint/internal/outline"
	"github.com/destructlint/destructlint/internal/site"
)

// imports works out what the fixes of a file do to its imports.
type imports struct {
	*source
	info     *types.Info
	taken    map[string]bool         // names that a new import must not have
	released map[*ast.ImportSpec]int // how many uses the fixes take away
	names    map[string]string       // by which the fixes refer to each package
	added    []string                // new specs
}

// emptyPackages stands in for every import, which is enough to resolve names.
type emptyPackages struct{}

func (emptyPackages) Import(importPath string) (*types.Package, error) {
	pkg := types.NewPackage(importPath, path.Base(importPath))
	pkg.MarkComplete()
	return pkg, nil
}

func newImports(f *source) *imports {
	m := &imports{
		source: f, taken: make(map[string]bool), released: make(map[*ast.ImportSpec]int), names: make(map[string]string),
		info: &types.Info{Defs: make(map[*ast.Ident]types.Object), Uses: make(map[*ast.Ident]types.Object)},
	}
	config := types.Config{Importer: emptyPackages{}, FakeImportC: true, Error: func(error) {}}
	_, _ = config.Check("", f.fset, []*ast.File{f.syntax}, m.info) // the stand-ins make errors certain
	for id, obj := range m.info.Defs {
		if _, isImport := obj.(*types.PkgName); !isImport && obj != nil && obj.Parent() != nil {
			m.taken[id.Name] = true
		}
	}
	for _, sibling := range outline.Dir(filepath.Dir(f.path)) {
		for name := range sibling.Decls {
			m.taken[name] = true
		}
	}
	return m
}

// release notes that a fix replaces the callee. It returns false for a name from
// a dot import, since nothing here can tell whether that import is still needed.
func (m *imports) release(callee ast.Expr, s *site.Site) bool {
	from := s.Callee[:strings.LastIndex(s.Callee, ".")]
	sel, qualified := callee.(*ast.SelectorExpr)
	if !qualified {
		return callee != nil && from == s.Package
	}
	for _, spec := range m.syntax.Imports {
		if importPath(spec) == from && importName(spec) == types.ExprString(sel.X) {
			m.released[spec]++
			return true
		}
	}
	return false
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
		if importPath(spec) == importedPath && name != "_" && name != "." && !m.taken[name] {
			m.names[importedPath] = name
			return name
		}
	}
	name, spec := packageName, strconv.Quote(importedPath)
	for n := 2; m.taken[name] || slices.ContainsFunc(m.syntax.Imports, func(s *ast.ImportSpec) bool { return importName(s) == name }); n++ {
		name = packageName + strconv.Itoa(n)
	}
	if name != packageName || name != path.Base(importedPath) {
		spec = name + " " + spec
	}
	m.names[importedPath], m.taken[name], m.added = name, true, append(m.added, spec)
	return name
}

func (m *imports) isUnused(spec *ast.ImportSpec) bool {
	uses := 0
	for id, obj := range m.info.Uses {
		if pkg, ok := obj.(*types.PkgName); ok && pkg.Imported().Path() == importPath(spec) && id.Name == importName(spec) {
			uses++
		}
	}
	return m.released[spec] > 0 && m.released[spec] >= uses && m.names[importPath(spec)] != importName(spec)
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
