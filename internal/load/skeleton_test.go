package load

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"testing"
)

// FuzzSkeleton holds the skeleton of any valid file to the parser's view of it.
func FuzzSkeleton(f *testing.F) {
	f.Add("package p\nfunc f() { _ = '}' } // {\nvar a, b = [...]T{{1}}, `{`; const c = 1 /* \n */")
	f.Add("package p\r\ntype T struct /**/ { f func() interface{} }\r\nfunc (T) m(x ...[]int) {\r\n}")
	f.Add("package p; var (f = func() {\n\t/* } */ }; g = a /**/ / b)")
	f.Add("// a\r\n\t// b\r\npackage p /* c */\n// d\nvar a = struct // e\n// f\n{ n int }{1} // g\n// h")
	f.Add("package p\nvar a = [...\n]int{1, 2}")
	f.Add("package p\nvar a = [... /* c */ ]int{1, 2}")
	f.Add("package p\nvar a = [...][len([1]int{1})]int{{1}, {2}}")
	f.Fuzz(func(t *testing.T, text string) {
		fset := token.NewFileSet()
		s := &source{File: newSource("p.go").File, content: []byte(text)}
		skeleton := s.parseSkeleton(fset, true)
		whole, err := parser.ParseFile(fset, "p.go", text, parser.SkipObjectResolution)
		if err != nil {
			return
		}
		if skeleton.err != nil {
			t.Fatal(skeleton.err)
		}
		layout := func(s *syntax) (all [][4]int) {
			for d := range declarations(s.file) {
				start, end := s.span(d.node)
				at := fset.PositionFor(d.names[0].Pos(), false)
				all = append(all, [4]int{start, end, at.Line, at.Column})
			}
			return all
		}
		if got, want := layout(skeleton), layout(&syntax{source: s, file: whole}); !slices.Equal(got, want) {
			t.Errorf("declarations are at %v, want %v", got, want)
		}
		// A dependency's skeleton keeps no positions, but must hold the same code.
		dependency := (&source{File: s.File, content: s.content}).parseSkeleton(fset, false)
		if got, want := signatures(dependency.file), signatures(whole); dependency.err != nil || !slices.Equal(got, want) {
			t.Errorf("a dependency declares %q, want %q (%v)", got, want, dependency.err)
		}
		if got, want := signatures(skeleton.file), signatures(whole); !slices.Equal(got, want) {
			t.Errorf("the skeleton declares %q, want %q", got, want)
		}
	})
}

// signatures lists what decides the types of a file's declarations: all but
// function bodies, and the elements of literals that do not give a length.
func signatures(file *ast.File) (parts []string) {
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case nil, *ast.BlockStmt:
			return false
		case *ast.Ident:
			parts = append(parts, n.Name)
		case *ast.BasicLit:
			parts = append(parts, n.Value)
		case *ast.CompositeLit:
			if array, ok := n.Type.(*ast.ArrayType); ok {
				if _, counted := array.Len.(*ast.Ellipsis); counted {
					parts = append(parts, strconv.Itoa(len(n.Elts)))
				}
			}
			if n.Type != nil {
				ast.Inspect(n.Type, visit)
			}
			return false
		}
		parts = append(parts, fmt.Sprintf("%T", n))
		return true
	}
	ast.Inspect(file, visit)
	return parts
}
