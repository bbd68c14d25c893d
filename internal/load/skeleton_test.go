package load

import (
	"go/parser"
	"go/token"
	"slices"
	"testing"
)

// FuzzSkeleton holds the skeleton of any valid file to the parser's view of it.
func FuzzSkeleton(f *testing.F) {
	f.Add("package p\nfunc f() { _ = '}' } // {\nvar a, b = [...]T{{1}}, `{`; const c = 1 /* \n */")
	f.Add("package p\r\ntype T struct /**/ { f func() interface{} }\r\nfunc (T) m(x ...[]int) {\r\n}")
	f.Add("package p; var (f = func() {\n\t/* } */ }; g = a /**/ / b)")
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
	})
}
