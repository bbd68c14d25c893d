package load

import (
	"context"
	"go/ast"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// A typeName is a type that some package declares at its top level.
type typeName struct{ path, name string }

// Fields returns the fields of the struct types that a package declares under
// any build, each as "Type.Field".
func (w *Workspace) Fields(ctx context.Context, importPath string) []string {
	var names []string
	for _, spec := range w.typeSpecs(ctx, importPath) {
		if structure, ok := spec.Type.(*ast.StructType); ok {
			for _, field := range structure.Fields.List {
				for _, name := range field.Names {
					names = append(names, spec.Name.Name+"."+name.Name)
				}
			}
		}
	}
	return names
}

// Promoted returns the methods that a type has from those which it embeds, each
// as "(Type).Method":
//
//	type Store interface { io.Closer; Writer }   // (Store).Close, and all of Writer's
func (w *Workspace) Promoted(ctx context.Context, importPath, name string) []string {
	var names []string
	seen := []typeName{{importPath, name}}
	for i := 0; i < len(seen); i++ {
		for file, spec := range w.typeSpecs(ctx, seen[i].path) {
			// A call never shows an alias as its receiver, so one can only be passed through.
			if spec.Name.Name != seen[i].name || i == 0 && spec.Assign.IsValid() {
				continue
			}
			for _, embedded := range embeddedIn(spec) {
				if t, ok := w.typeNamed(ctx, seen[i].path, file, embedded); ok && !slices.Contains(seen, t) {
					seen = append(seen, t)
				}
			}
		}
	}
	for _, t := range seen[1:] {
		declared, _ := w.Declared(ctx, t.path)
		for local := range declared {
			if recv, method, ok := strings.Cut(local, ")."); ok && strings.TrimLeft(recv, "(*") == t.name {
				names = append(names, "("+name+")."+method)
			}
		}
	}
	return names
}

func (w *Workspace) typeSpecs(ctx context.Context, importPath string) iter.Seq2[*ast.File, *ast.TypeSpec] {
	return func(yield func(*ast.File, *ast.TypeSpec) bool) {
		for _, s := range w.skeletons(ctx, importPath) {
			for d := range declarations(s.file) {
				if spec, ok := d.node.(*ast.TypeSpec); ok && !yield(s.file, spec) {
					return
				}
			}
		}
	}
}

// embeddedIn returns the types whose methods the declared type has too.
func embeddedIn(spec *ast.TypeSpec) []ast.Expr {
	var members []*ast.Field
	switch t := spec.Type.(type) {
	case *ast.InterfaceType:
		members = t.Methods.List
	case *ast.StructType:
		members = t.Fields.List
	default:
		if spec.Assign.IsValid() {
			return []ast.Expr{t}
		}
	}
	var embedded []ast.Expr
	for _, member := range members {
		if len(member.Names) == 0 {
			embedded = append(embedded, member.Type)
		}
	}
	return embedded
}

// typeNamed reads "T", "*pkg.T" or "T[int]" as it stands in a file of the package at importPath.
func (w *Workspace) typeNamed(ctx context.Context, importPath string, file *ast.File, expr ast.Expr) (typeName, bool) {
	for n := range ast.Preorder(expr) {
		switch n := n.(type) {
		case *ast.Ident:
			return typeName{importPath, n.Name}, true
		case *ast.SelectorExpr:
			for _, spec := range file.Imports {
				path, _ := strconv.Unquote(spec.Path.Value) // it has parsed
				if qualifier, ok := n.X.(*ast.Ident); ok && w.isImportedAs(ctx, spec.Name, path, qualifier.Name) {
					return typeName{path, n.Sel.Name}, true
				}
			}
			return typeName{}, false
		}
	}
	return typeName{}, false
}

func (w *Workspace) isImportedAs(ctx context.Context, alias *ast.Ident, importPath, name string) bool {
	if alias != nil {
		return alias.Name == name
	}
	// Only a path that holds the name is worth reading.
	return strings.Contains(strings.ReplaceAll(importPath, "-", ""), name) &&
		slices.ContainsFunc(w.skeletons(ctx, importPath), func(s *syntax) bool { return s.file.Name.Name == name })
}
