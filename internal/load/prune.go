package load

import (
	"go/ast"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/module"
)

// A pruner finds the declarations that the exported ones lead to.
type pruner struct {
	byName   map[string][]part // see listedAs
	exported []string
	kept     map[ast.Node]bool
}

// A part is kept or dropped as a whole: a function, a spec, or a group of
// constants, which may count with iota.
type part struct {
	node ast.Node
	file *prunedFile
}

type prunedFile struct {
	*ast.File
	qualifiers map[string]bool // x of each x.y that is kept
}

func (p *pruner) index(file *ast.File) *prunedFile {
	f := &prunedFile{File: file, qualifiers: make(map[string]bool)}
	for d := range declarations(file) {
		node := d.node
		if d.kind == token.CONST {
			node = d.group
		}
		for _, id := range d.names {
			name := listedAs(node, id)
			if token.IsExported(name) {
				p.exported = append(p.exported, name)
			}
			p.byName[name] = append(p.byName[name], part{node, f})
		}
	}
	delete(p.byName, "_")
	delete(p.byName, "init")
	return f
}

// listedAs returns the name whose use keeps a declaration. An exported method
// goes with its type. Any other matters only where its own package selects it or
// has it in an interface, so it is listed as ".name".
func listedAs(decl ast.Node, id *ast.Ident) string {
	switch recv, _ := receiver(decl); {
	case recv == "":
		return id.Name
	case id.IsExported():
		return recv
	}
	return "." + id.Name
}

func (p *pruner) keepExported() {
	queue := p.exported
	var file *prunedFile
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			if !token.IsExported(n.Name) {
				queue = append(queue, n.Name)
			}
		case *ast.SelectorExpr:
			if x, ok := n.X.(*ast.Ident); ok && p.byName[x.Name] == nil {
				file.qualifiers[x.Name] = true
			}
			if !n.Sel.IsExported() {
				queue = append(queue, "."+n.Sel.Name)
			}
			ast.Inspect(n.X, visit)
			return false
		case *ast.InterfaceType:
			for _, method := range n.Methods.List {
				if len(method.Names) > 0 && !method.Names[0].IsExported() {
					queue = append(queue, "."+method.Names[0].Name)
				}
			}
		case *ast.Field:
			ast.Inspect(n.Type, visit)
			return false
		case *ast.FuncDecl:
			if recv, _ := receiver(n); recv != "" && !n.Name.IsExported() {
				queue = append(queue, recv)
			}
			ast.Inspect(n.Type, visit)
			return false
		}
		return true
	}
	for name, parts := range p.byName {
		// Methods may be declared on an alias, which nothing else mentions.
		if len(parts) > 1 && slices.ContainsFunc(parts, isAlias) {
			queue = append(queue, name)
		}
	}
	for len(queue) > 0 {
		name := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		parts := p.byName[name]
		if len(parts) == 0 {
			continue
		}
		p.byName[name] = parts[:0] // still declared, and not to be visited again
		for _, part := range parts {
			if !p.kept[part.node] {
				p.kept[part.node], file = true, part.file
				ast.Inspect(part.node, visit)
			}
		}
	}
}

func isAlias(p part) bool {
	spec, ok := p.node.(*ast.TypeSpec)
	return ok && spec.Assign.IsValid()
}

// prune returns a copy of the file with only what is kept.
func (f *prunedFile) prune(kept map[ast.Node]bool) *ast.File {
	file := *f.File
	file.Decls, file.Imports = nil, f.neededImports()
	for _, decl := range f.Decls {
		if kept[decl] {
			file.Decls = append(file.Decls, decl)
		} else if group, ok := decl.(*ast.GenDecl); ok {
			specs := slices.DeleteFunc(slices.Clone(group.Specs), func(spec ast.Spec) bool { return !kept[spec] })
			if len(specs) > 0 {
				file.Decls = append(file.Decls, &ast.GenDecl{Tok: group.Tok, TokPos: group.TokPos, Specs: specs})
			}
		}
	}
	if len(file.Decls) == 0 {
		return new(ast.File)
	}
	file.Decls = slices.Insert(file.Decls, 0, importDecl(file.Imports))
	return &file
}

// neededImports errs toward keeping, as the name of a package is not known
// before it is read.
func (f *prunedFile) neededImports() []*ast.ImportSpec {
	unexplained := maps.Clone(f.qualifiers)
	for _, spec := range f.Imports {
		delete(unexplained, likelyName(spec))
		delete(unexplained, lastElement(spec))
	}
	return slices.DeleteFunc(slices.Clone(f.Imports), func(spec *ast.ImportSpec) bool {
		name := likelyName(spec)
		unsure := spec.Name == nil && len(unexplained) > 0
		return name != "." && !f.qualifiers[name] && !f.qualifiers[lastElement(spec)] && !unsure
	})
}

func likelyName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	stem, _, _ := module.SplitPathVersion(importPath(spec))
	return strings.TrimSuffix(strings.TrimPrefix(path.Base(stem), "go-"), "-go")
}

// lastElement is the name of a package such as k8s.io/api/core/v2.
func lastElement(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return path.Base(importPath(spec))
}

func importDecl(imports []*ast.ImportSpec) ast.Decl {
	decl := &ast.GenDecl{Tok: token.IMPORT}
	for _, spec := range imports {
		decl.Specs = append(decl.Specs, spec)
	}
	return decl
}
