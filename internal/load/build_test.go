package load_test

import (
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/destructlint/destructlint/internal/load"
)

// The tests of p and q import each other's package, and add methods that the
// external tests use.
const crossedTests = goMod + `
-- p/p.go --
package p
type T struct{}
type List[E any] []E
func (List[E]) Len() int { return 0 }
var N = List[int]{}.Len()
-- p/p_test.go --
package p
import "example.com/m/q"
func (List[E]) Peek(q.T) {}
var _ = List[int]{}.Peek
-- p/x_test.go --
package p_test
import ("example.com/m/p"; "example.com/m/q")
func f() { p.List[int]{}.Peek(q.T{}) }
-- q/q.go --
package q
type T struct{}
-- q/q_test.go --
package q
import "example.com/m/p"
func (t T) Peek(p.T) { t.Peek(p.T{}) }
-- r/r.go --
package r
import "example.com/m/s"
var V = s.V
-- s/s.go --
package s
var V int
-- s/s_test.go --
package s
`

func describePackages(packages []*load.Package) string {
	var names []string
	for _, p := range packages {
		var files []string
		for _, file := range p.Files {
			files = append(files, filepath.Base(file.Path))
		}
		names = append(names, p.Types.Name()+"("+strings.Join(files, " ")+")")
	}
	return strings.Join(names, " ")
}

func TestTestsJoinTheirPackage(t *testing.T) {
	bothModes(t, func(t *testing.T, whole bool) {
		w := open(t, load.Options{Dir: write(t, crossedTests), Whole: whole})
		equal(t, "errors", allErrors(t, w), nil)
		equal(t, "packages", describePackages(loadRoots(t, w.Builds()[0])),
			"q(q.go q_test.go) p(p.go p_test.go) s(s.go s_test.go) r(r.go) p_test(x_test.go)")
	})
}

func TestOnlySelectedTests(t *testing.T) {
	t.Parallel()
	dir := write(t, crossedTests)
	b := open(t, load.Options{Dir: dir, Patterns: []string{"./r"}}).Builds()[0]
	equal(t, "a dependency", describePackages(loadRoots(t, b)), "s(s.go) r(r.go)")
	b = open(t, load.Options{Dir: dir, Patterns: []string{"./p"}, NoTests: true}).Builds()[0]
	equal(t, "no tests", describePackages(loadRoots(t, b)), "p(p.go)")
}

func TestLoadAgain(t *testing.T) {
	t.Parallel()
	b := open(t, load.Options{Dir: write(t, crossedTests)}).Builds()[0]
	first, _ := b.Load(t.Context(), []string{"example.com/m/s"})
	second, err := b.Load(t.Context(), []string{"example.com/m/r", "example.com/m/s", "example.com/m/absent"})
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "new packages", describePackages(second), "r(r.go)")
	if second[0].World != first[0].World || second[0].Types.Imports()[0] != first[0].Types {
		t.Error("the calls do not share their packages")
	}
}

func TestBuildsShareDependencies(t *testing.T) {
	t.Parallel()
	w := open(t, load.Options{Dir: write(t, archiveOf(`
		a.go | | import "os"; var F *os.File
		b.go | pro |
		c_windows.go | |`))})
	os := make(map[string]*types.Package)
	for _, b := range w.Builds() {
		os[b.Name] = loadRoots(t, b)[0].Types.Imports()[0]
	}
	if os["linux/amd64"] != os["linux/amd64,pro"] || os["linux/amd64"] == os["windows/amd64"] {
		t.Errorf("package os by build: %#v", os)
	}
}

func TestReadAheadLoadsTheSame(t *testing.T) {
	t.Parallel()
	dir := write(t, archiveOf(`
		a.go | | import "os"; func F() { os.Remove(1) }
		b.go | pro | func G() { F(1) }
		c_windows.go | | import "syscall"; var H syscall.Absent`))
	want := allErrors(t, open(t, load.Options{Dir: dir}))
	matchAll(t, want, "a.go", "b.go", "c_windows.go")
	equal(t, "errors", allErrors(t, open(t, load.Options{Dir: dir, ReadAhead: true})), want)
}

// A package is shared only if all that it imports is too.
func TestCacheSharesDependencies(t *testing.T) {
	t.Parallel()
	const user = "module example.com/m\ngo 1.26\nrequire (\nexample.com/outer v1.0.0\nexample.com/inner v1.0.0\n)\nreplace example.com/outer => ../outer\n"
	const code = "package m\nimport (\"os\"; \"example.com/outer\")\nvar F *os.File\nvar V = outer.V\n"
	dir := write(t, "-- old/go.mod --\n"+user+"replace example.com/inner => ../v1\n-- old/m.go --\n"+code+
		"-- new/go.mod --\n"+user+"replace example.com/inner => ../v2\n-- new/m.go --\n"+code+`
-- outer/go.mod --
module example.com/outer
-- outer/o.go --
package outer
import "example.com/inner"
var V = inner.V
-- v1/go.mod --
module example.com/inner
-- v1/i.go --
package inner
var V int
-- v2/go.mod --
module example.com/inner
-- v2/i.go --
package inner
var V string
`)
	cache := load.NewCache()
	scope := func(revision string) *types.Scope {
		return loadRoots(t, open(t, load.Options{Dir: dir + "/" + revision, Cache: cache}).Builds()[0])[0].Types.Scope()
	}
	old, now := scope("old"), scope("new")
	if !types.Identical(old.Lookup("F").Type(), now.Lookup("F").Type()) {
		t.Error("package os was checked twice")
	}
	equal(t, "the types of V", []string{old.Lookup("V").Type().String(), now.Lookup("V").Type().String()}, []string{"int", "string"})
}

func TestDependencies(t *testing.T) {
	bothModes(t, func(t *testing.T, whole bool) {
		w := open(t, load.Options{Whole: whole, Dir: write(t, goMod+`
require example.com/third v1.0.0
replace example.com/third => ./third
-- ok/ok.go --
package ok
import "example.com/third/api"
var _ api.Sealed = api.New().Next
var _ [2]string = [api.Second + 1]string{api.Default.Name, api.Table[2].Name}
var _ api.Dotted = api.Open().Extra()
var _ [len(api.Built)]int = [3]int{}
-- bad/bad.go --
package bad
import (
	_ "example.com/absent"
	"example.com/third/garbled"
	"example.com/third/needy"
	"example.com/third/windows"
)
var _, _, _ = garbled.V, needy.V, windows.V
-- third/go.mod --
module example.com/third
go 1.26
-- third/api/api.go --
package api
import (
	"example.com/absent"
	. "example.com/third/dot"
	"example.com/third/go-model/v2"
)
type Sealed interface{ sealed() }
type node struct{ Next *node }
type alias = node
func (*node) sealed() { absent.F() }
func (alias) Extra() Dot { return 0 }
func (node) build() [3]int { return [3]int{} }
func (node) unused() absent.T { return nil }
var Built = New().build()
func New() node { return node{} }
const ( first = iota; Second )
var Default, Open = newModel(), New
var Table = [...]model.M{2: {Name: "x"}}
func newModel() model.M { return model.M{} }
type Dotted = Dot
var Wrong int = "type errors are not ours"
-- third/dot/dot.go --
package dot
type Dot int
-- third/go-model/v2/m.go --
package model
type M struct{ Name string }
-- third/garbled/g.go --
package garbled
var V int
func (
-- third/needy/n.go --
package needy
import "example.com/absent"
var V absent.T
-- third/windows/w_windows.go --
package windows
var V int
`)})
		matchAll(t, allErrors(t, w),
			"bad.go:3:4: could not import example.com/absent…no required module",
			"bad.go:4:2: package example.com/third/garbled is broken…g.go:3:…syntax error",
			"bad.go:5:2: package example.com/third/needy is broken: it needs example.com/absent",
			"bad.go:6:2: could not import…exclude all its Go files under linux/amd64")
	})
}

func TestVendor(t *testing.T) {
	t.Parallel()
	w := open(t, load.Options{Dir: write(t, goMod+`
require example.com/third v1.0.0
-- m.go --
package m
import "example.com/third"
var _ int = third.V
-- vendor/modules.txt --
# example.com/third v1.0.0
## explicit
example.com/third
-- vendor/example.com/third/t.go --
package third
var V string
`)})
	equal(t, "selected", selected(w), []string{"m"})
	matchAll(t, allErrors(t, w), "m.go:3:13: cannot use third.V")
}

func TestBrokenFiles(t *testing.T) {
	wide := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune("package p\n")) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	tests := []struct{ source, want string }{
		{string(wide), "bad.go:1:1: the file is encoded as UTF-16"},
		{string(wide[2:]), "bad.go:1:1: the file is encoded as UTF-16"},
		{"package p\nfunc f() {\n<<<<<<< HEAD\n\tf()\n=======\n>>>>>>> x\n}\n", "bad.go:3:1: the file has merge conflict markers"},
		{"package p\n<<<<<<< HEAD\n=======\n>>>>>>> x\n", "bad.go:2:1: the file has merge conflict markers"},
		{"", "bad.go:1:1: the file is empty"},
		{"package p\nfunc f() {\n", "bad.go:2:11: syntax error"},
		{"package p\n//line other.y:90\nfunc f() {\n\tx := )\n}\n", "bad.go:4:7: syntax error"},
		{"package p\nvar v = []int{1 2}\n", "bad.go:2:17: syntax error"},
		{"package p\n/* open\n", "bad.go:2:1: syntax error: comment not terminated"},
		{"//go:build linux &&\n\npackage p\n", "bad.go:1:1: the //go:build line does not parse"},
		{"package q\n", "bad.go:1:1: the file is in package q, but others in its directory are in package p"},
		{"package p\nfunc f() {\n\tabsent()\n}\n", "bad.go:3:2: undefined: absent"},
		{"package p\n\n/* x */ func Good() {}\n", "bad.go:3:14: Good redeclared"},
		{"package p\nimport _ \"example.com/m\"\n", "bad.go:2:10: …import cycle: example.com/m imports example.com/m"},
	}
	dir := write(t, goMod+"-- a.go --\npackage p\nfunc Good() {}\n")
	bothModes(t, func(t *testing.T, whole bool) {
		for _, test := range tests {
			w := open(t, load.Options{Dir: dir, Whole: whole, Overlay: map[string][]byte{filepath.Join(dir, "bad.go"): []byte(test.source)}})
			matchAll(t, allErrors(t, w), test.want)
			if p := loadRoots(t, w.Builds()[0])[0]; !slices.ContainsFunc(p.Mentioning("Good"), hasIR) {
				t.Errorf("the rest of the package is lost beside %q", test.source)
			}
		}
	})
}

func TestOnlyWholeReportsErrorsInBodies(t *testing.T) {
	bothModes(t, func(t *testing.T, whole bool) {
		w := open(t, load.Options{Dir: write(t, goMod+"-- a.go --\npackage p\nfunc F() { absent() }\n")})
		if whole {
			w.SetWhole()
		}
		equal(t, "has errors", len(loadRoots(t, w.Builds()[0])[0].Errors) > 0, whole)
	})
}
