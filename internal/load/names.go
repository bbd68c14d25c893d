package load

import (
	"context"
	"go/ast"
	"go/token"
	"iter"

	"github.com/destructlint/destructlint/internal/flow"
)

// Declared returns the functions, variables, methods and interface methods that
// any file of a package declares, under any build, spelt as flow.LocalName does.
// Where several files declare a name, it gives the one that most builds read.
func (w *Workspace) Declared(ctx context.Context, importPath string) (names map[string]*flow.File, ok bool) {
	files := w.skeletons(ctx, importPath)
	names = make(map[string]*flow.File)
	for _, s := range files {
		for name := range callables(s.file) {
			if other := names[name]; other == nil || exclusivity(s.source.File) < exclusivity(other) {
				names[name] = s.source.File
			}
		}
	}
	return names, len(files) > 0
}

// skeletons returns the declarations of every file of a package, first-party or not.
func (w *Workspace) skeletons(ctx context.Context, importPath string) []*syntax {
	w.loading.Lock()
	defer w.loading.Unlock()
	var sources []*source
	if u := w.byPath[importPath]; u != nil {
		sources = u.sources
	} else if w.deps.locate(ctx, []string{importPath}, false) == nil {
		sources = w.deps.find(importPath).list(w.disk)
	}
	files := make([]*syntax, len(sources))
	for i, s := range sources {
		s.open(w.disk)
		files[i] = s.parseSkeleton(w.fset, w.sources[s.File] != nil)
	}
	return files
}

func exclusivity(file *flow.File) (n int) {
	if file.Test {
		n += 2
	}
	if file.Constrained {
		n++
	}
	return n
}

func callables(file *ast.File) iter.Seq[string] {
	return func(yield func(string) bool) {
		for d := range declarations(file) {
			var names []string
			switch n := d.node.(type) {
			case *ast.FuncDecl:
				names = []string{n.Name.Name}
				if recv, star := receiver(n); recv != "" {
					names[0] = "(" + star + recv + ")." + n.Name.Name
				}
			case *ast.TypeSpec:
				names = interfaceMethods(n)
			case *ast.ValueSpec:
				for _, name := range n.Names {
					if d.kind == token.VAR {
						names = append(names, name.Name)
					}
				}
			}
			for _, name := range names {
				if !yield(name) {
					return
				}
			}
		}
	}
}

func interfaceMethods(spec *ast.TypeSpec) []string {
	var names []string
	if iface, ok := spec.Type.(*ast.InterfaceType); ok {
		for _, field := range iface.Methods.List {
			for _, name := range field.Names {
				names = append(names, "("+spec.Name.Name+")."+name.Name)
			}
		}
	}
	return names
}

// A declaration is a top-level function, or one spec other than an import.
type declaration struct {
	kind  token.Token
	node  ast.Node
	names []*ast.Ident
	group *ast.GenDecl // nil for a function
}

func declarations(file *ast.File) iter.Seq[declaration] {
	return func(yield func(declaration) bool) {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if !yield(declaration{kind: token.FUNC, node: decl, names: []*ast.Ident{decl.Name}}) {
					return
				}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					d := declaration{kind: decl.Tok, node: spec, group: decl}
					switch spec := spec.(type) {
					case *ast.ValueSpec:
						d.names = spec.Names
					case *ast.TypeSpec:
						d.names = []*ast.Ident{spec.Name}
					}
					if d.names != nil && !yield(d) {
						return
					}
				}
			}
		}
	}
}

// receiver returns the name of a method's type, and "*" for a pointer to it.
func receiver(n ast.Node) (name, star string) {
	fn, ok := n.(*ast.FuncDecl)
	if !ok || fn.Recv.NumFields() == 0 {
		return "", ""
	}
	for e := fn.Recv.List[0].Type; ; {
		switch t := ast.Unparen(e).(type) {
		case *ast.StarExpr:
			e, star = t.X, "*"
		case *ast.IndexExpr:
			e = t.X
		case *ast.IndexListExpr:
			e = t.X
		case *ast.Ident:
			return t.Name, star
		default:
			return "_", star
		}
	}
}
