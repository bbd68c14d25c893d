package frozen_test

import (
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/pin/frozen"
	"github.com/destructlint/destructlint/internal/rules"
)

// FuzzPin pins every call of a file, type errors or not. Nothing may panic, and
// neither gofmt nor a comment at the top may change a digest.
func FuzzPin(f *testing.F) {
	for _, code := range []string{evict, sweep, reset, fields,
		"func f(p string, c chan string, v any) (s string, err error) {\nagain:\n\tselect { case p = <-c: goto again; default: return }\n" +
			"\tswitch v := v.(type) { case string: f(v, c, nil); case nil: fallthrough; default: panic(v) }\n\treturn f(s, c, p)\n}",
		"const a, b = b, a\nvar x, y = y + a, g(x)\nfunc g[T ~string](t T) T { h := func() T { return t }; for i := range 3 { t += h()[i:] }; return g(t) }",
		"type T struct{ *T; s []string }\nfunc (t T) m(ok bool) bool { t.s[0], ok = t.T.s[1], !ok; return ok && t.m(ok) || len(t.s) > 1 && T.m(t, true) }",
	} {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		source := "package p\n" + code
		formatted, err := format.Source([]byte(source))
		if err != nil {
			t.Skip()
		}
		before, wellTyped := pinEveryCall(source)
		after, _ := pinEveryCall("// A comment.\n\n" + string(formatted))
		if wellTyped && !slices.Equal(before, after) {
			t.Errorf("formatting changed the digests:\n%q\n%q", before, after)
		}
	})
}

func pinEveryCall(source string) (digests []string, wellTyped bool) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, false
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	pkg, err := (&types.Config{Error: func(error) {}}).Check("p", fset, []*ast.File{file}, info)
	decls := flow.DeclsOf(fset, &flow.File{Path: "p.go"}, file, []byte(source), info)
	for _, d := range flow.NewWorld(fset, nil).Add(pkg, decls).Decls {
		if d.Kind == token.CONST {
			continue
		}
		pinner := frozen.New(d.Body())
		for n := range ast.Preorder(d.Body().Syntax) {
			if call, ok := n.(*ast.CallExpr); ok {
				digest, checks := pinner.Pin(effect.Effect{Rule: rules.Remove, Node: call, At: call, Targets: call.Args})
				digests = append(digests, digest)
				for _, check := range checks {
					digests = append(digests, check[strings.LastIndex(check, "#"):])
				}
			}
		}
	}
	return digests, err == nil
}
