package load_test

import (
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/load"
)

const awkward = `//go:build go1.21

// Package p is hard to skim. {
package p

import (
	. "errors"
	str "strconv"
)

const (
	zero = iota // }
	one
	size = len([...]string{"}", 3: ` + "`{\n`" + `})
)

var table, count = [...]struct /* { */ {
	open rune
}{{'{'}, {'\''}}, len(map[string]int{"\"}": 1})

var _ [2]struct{ open rune } = table
var _ [4]int = [size]int{}

var (
	first, err = func() (int, error) {
		return one, New("/*")
	}(); second = first / 2
	empty interface{ M() }
)

//line grammar.y:900
func init() { empty = nil }; func init() { _ = str.Itoa(zero) }

func _() {}

type Set[E comparable] map[E]struct{}

func (s Set[E]) Each(f func(E) struct{ stop bool }) (n interface{}) {
	for e := range s {
		defer func() { f(e) }()
	}
	return s.Each
}

func Map[A, B any](in []A, f func(A) B, rest ...[]A) []B {
	type pair struct{ a A }
	return append(Map(in[1:], f, rest...), f(pair{in[0]}.a))
}

func größe() func() { return func() { größe() } }

func assembly(n int)`

func hasIR(d *flow.Decl) bool { return d.Body().IR() != nil }

// transcript writes down all that a finder could learn of a body.
func transcript(b *flow.Body) []string {
	fset := b.World().Fset
	at := func(obj types.Object) string {
		p := fset.PositionFor(obj.Pos(), false)
		if obj.Pkg() != b.Package.Types {
			return flow.Name(obj)
		}
		return fmt.Sprintf("%s@%s:%d:%d", flow.Name(obj), filepath.Base(p.Filename), p.Line, p.Column)
	}
	lines := []string{string(b.Text.Bytes()), fmt.Sprint(len(b.Errors), len(b.Imports), len(b.Params()))}
	for _, obj := range b.Objects {
		lines = append(lines, at(obj)+" "+obj.Type().String())
	}
	for n := range ast.Preorder(b.Syntax) {
		start, end := b.Position(n.Pos()), b.Position(n.End())
		line := fmt.Sprintf("%T %d:%d-%d:%d", n, start.Line, start.Column, end.Line, end.Column)
		if e, ok := n.(ast.Expr); ok {
			line += fmt.Sprint(" ", b.Info.TypeOf(e), " ", b.Info.Types[e].Value)
		}
		if id, ok := n.(*ast.Ident); ok && b.Info.ObjectOf(id) != nil {
			line += " " + at(b.Info.ObjectOf(id))
		}
		lines = append(lines, line)
	}
	for _, fn := range b.Functions() {
		for _, block := range fn.Blocks {
			for _, instr := range block.Instrs {
				lines = append(lines, fmt.Sprintf("%T", instr))
			}
		}
	}
	return lines
}

// compareModes checks that a body loaded alone is the one of a whole check.
func compareModes(t *testing.T, opts load.Options) []*flow.Body {
	var loaded [2][]*flow.Body
	for i := range loaded {
		opts.Whole, opts.HostOnly = i == 1, true
		b := open(t, opts).Builds()[0]
		loaded[i] = bodies(b, loadRoots(t, b))
	}
	if len(loaded[0]) != len(loaded[1]) {
		t.Fatalf("%d bodies alone, %d whole", len(loaded[0]), len(loaded[1]))
	}
	for i, b := range loaded[0] {
		name := flow.Name(b.Objects[0])
		if alone, whole := transcript(b), transcript(loaded[1][i]); !slices.Equal(alone, whole) {
			equal(t, name, alone, whole)
		}
		if b.IR() == nil && !b.CallsC() && !strings.Contains(b.File.Path, "cgo") && (b.Func() == nil || b.Func().Body != nil) {
			t.Errorf("%s has no IR; its errors are %v", name, b.Errors)
		}
	}
	return loaded[0]
}

func TestBodiesAloneMatchWhole(t *testing.T) {
	t.Parallel()
	dir := write(t, goMod)
	for name, source := range map[string]string{
		"plain": awkward,
		"CRLF":  strings.ReplaceAll(awkward, "\n", "\r\n"),
		"BOM":   "\uFEFF" + awkward + "\n",
	} {
		t.Run(name, func(t *testing.T) {
			all := compareModes(t, load.Options{Dir: dir, Overlay: map[string][]byte{filepath.Join(dir, "p.go"): []byte(source)}})
			equal(t, "bodies", len(all), 13)
			second := all[7]
			equal(t, "text", string(second.Text.Bytes()), "func init() { _ = str.Itoa(zero) }")
			at := second.Position(second.Syntax.Pos())
			equal(t, "position", [2]int{at.Line, at.Column}, [2]int{33, 30})
			for _, version := range second.Info.FileVersions {
				equal(t, "version", version, "go1.21")
			}
		})
	}
}

// Set DESTRUCTLINT_LONG to try all of src/cmd, which takes a few minutes.
func TestGoCommandSource(t *testing.T) {
	t.Parallel()
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	opts := load.Options{Dir: filepath.Join(strings.TrimSpace(string(root)), "src", "cmd")}
	if os.Getenv("DESTRUCTLINT_LONG") == "" {
		opts.Patterns = []string{"./internal/par", "./go/internal/lockedfile/...", "./go/internal/mvs"}
	}
	if all := compareModes(t, opts); len(all) < 100 {
		t.Errorf("only %d bodies", len(all))
	}
}
