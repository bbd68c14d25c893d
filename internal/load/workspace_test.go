package load_test

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/destructlint/destructlint/internal/load"
)

const layout = goMod + `
ignore (
	./generated
	node_modules
)
-- m.go --
package m
import _ "example.com/m/_used"
-- a/a.go --
package a
-- a/b/b.go --
package b
import _ "example.com/m/a"
-- a/b/other.go --
package b
-- ab/ab.go --
package ab
-- ab/ab_test.go --
package ab
import _ "example.com/m/a/b"
-- top/top.go --
package top
import _ "example.com/m/ab"
-- win/win_windows.go --
package win
import _ "example.com/m/a/b"
-- a/generated/kept.go --
package kept
-- generated/x.go --
package x
-- a/node_modules/x/x.go --
package x
-- a/testdata/x/x.go --
package x
-- a/vendor/x/x.go --
package x
-- _used/x.go --
package x
-- _unused/x.go --
package x
-- .hidden/x.go --
package x
-- drafts/_x.go --
package x
-- nested/go.mod --
module example.com/m/nested
-- nested/x.go --
package x
`

func TestPatterns(t *testing.T) {
	t.Parallel()
	dir := write(t, layout)
	const all = "m m/_used m/a m/a/b m/a/generated m/ab m/top m/win"
	for _, test := range []struct{ in, patterns, want string }{
		{".", "", all},
		{".", "example.com/m/...", all},
		{".", "all", all},
		{".", ".", "m m/_used"},
		{".", "./a/...", "m/a m/a/b m/a/generated"},
		{".", "./a...", "m/a m/a/b m/a/generated m/ab"},
		{".", "./.../b", "m/a/b"},
		{".", "./win/ example.com/m/a", "m/a m/win"},
		{".", "./a/testdata/x", "m/a/testdata/x"},
		{".", "./a/testdata/x/...", "m/a/testdata/x"},
		{".", "a/b/b.go", "m/a/b"},
		{"a", "", "m/a m/a/b m/a/generated"},
		{"a/b", ".. ../../top/...", "m/a m/top"},
	} {
		w := open(t, load.Options{Dir: filepath.Join(dir, test.in), Patterns: strings.Fields(test.patterns)})
		equal(t, test.patterns+" in "+test.in, strings.Join(selected(w), " "), test.want)
	}

	w := open(t, load.Options{Dir: dir, Patterns: []string{filepath.Join(dir, "a", "b", "b.go")}})
	equal(t, "nested modules", w.NestedModules(), []string{filepath.Join(dir, "nested")})
	equal(t, "the imported hidden package", w.Units()[1].Path, "example.com/m/_used")
	if u := w.Units()[3]; len(u.Files) != 2 || len(u.Named) != 1 || u.Named[0] != u.Files[0] {
		t.Errorf("%s has files %v, of which %v are named", u.Path, u.Files, u.Named)
	}
}

func TestImporters(t *testing.T) {
	t.Parallel()
	w := open(t, load.Options{Dir: write(t, layout)})
	// Only the tests of ab import b, so top does not depend on it.
	equal(t, "importers", w.Importers([]string{"example.com/m/a"}), []string{"example.com/m/a/b", "example.com/m/ab", "example.com/m/win"})
}

func TestOpenNamesTheCause(t *testing.T) {
	t.Parallel()
	dir := write(t, layout)
	for _, test := range []struct {
		opts load.Options
		want string
	}{
		{load.Options{Dir: t.TempDir()}, "is not in a Go module"},
		{load.Options{Dir: filepath.Join(dir, "m.go")}, "is not a directory"},
		{load.Options{Dir: write(t, goMod)}, "no first-party package"},
		{load.Options{Dir: write(t, goMod+"requier x\n")}, "go.mod:4…requier"},
		{load.Options{Dir: dir, Env: []string{"GO111MODULE=off"}}, "GO111MODULE"},
		{load.Options{Dir: dir, Env: []string{"GOFLAGS=-trimpath '--overlay=an overlay.json'"}}, "GOFLAGS has -overlay"},
		{load.Options{Dir: dir, Patterns: []string{"./a", "./typo/...", "fmt"}}, `"./typo/..."…no such directory…"fmt"`},
		{load.Options{Dir: dir, Patterns: []string{"a/..."}}, `write "./a/..."`},
		{load.Options{Dir: dir, Patterns: []string{"./nested/..."}}, "a module of its own"},
		{load.Options{Dir: dir, Patterns: []string{"./drafts"}}, "matches no first-party package"},
		{load.Options{Dir: dir, Patterns: []string{"gone.go"}}, "no such file"},
	} {
		test.opts.Env = environment(test.opts.Env...)
		if _, err := load.Open(t.Context(), test.opts); err == nil {
			t.Errorf("no error, want %s", test.want)
		} else {
			matchAll(t, []string{err.Error()}, test.want)
		}
	}
}

func TestGoMissing(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := load.Open(t.Context(), load.Options{Dir: t.TempDir()}); err == nil || !strings.Contains(err.Error(), "not on PATH") {
		t.Errorf("got %v", err)
	}
}

func TestCancel(t *testing.T) {
	t.Parallel()
	dir := write(t, layout)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := load.Open(ctx, load.Options{Dir: dir}); !errors.Is(err, context.Canceled) {
		t.Errorf("Open: %v", err)
	}
	b := open(t, load.Options{Dir: dir}).Builds()[0]
	if _, err := b.Load(ctx, b.Roots); !errors.Is(err, context.Canceled) {
		t.Errorf("Load: %v", err)
	}
}

func TestLinkKeepsItsSpelling(t *testing.T) {
	t.Parallel()
	dir, link := write(t, layout), filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(dir, link); err != nil {
		t.Skip(err)
	}
	w := open(t, load.Options{Dir: filepath.Join(link, "a"), Patterns: []string{filepath.Join(dir, "top")}})
	equal(t, "modules", w.Modules(), []load.Module{{Path: "example.com/m", Dir: link}})
	equal(t, "selected", selected(w), []string{"m/top"})
	equal(t, "file", w.Units()[0].Files[0].Path, filepath.Join(link, "m.go"))
}

func TestOverlay(t *testing.T) {
	t.Parallel()
	dir := write(t, goMod+"-- a/a.go --\npackage a\nfunc Old() {}\n")
	w := open(t, load.Options{Dir: dir, Overlay: map[string][]byte{
		filepath.Join(dir, "a", "a.go"):           []byte("package a\nfunc New() { added() }"),
		filepath.Join(dir, "a", "b.go"):           []byte("package a\nfunc added() {}"),
		filepath.Join(dir, "new", "deep", "d.go"): []byte("package deep\nimport \"example.com/m/a\"\nfunc F() { a.New(); a.Old() }"),
		filepath.Join(dir, "destructlint.toml"):   []byte("version = 1"),
	}})
	equal(t, "selected", selected(w), []string{"m/a", "m/new/deep"})
	matchAll(t, allErrors(t, w), "d.go:3:23: undefined: a.Old")
}

func TestGoWork(t *testing.T) {
	t.Parallel()
	dir := write(t, `
-- go.work --
go 1.26
use (
	./app
	./app/lib
)
replace example.com/third => ./third
-- app/go.mod --
module example.com/app
go 1.26
require example.com/third v1.0.0
-- app/main.go --
package main
import ("example.com/lib"; "example.com/third")
func main() { lib.F(third.T{}.N) }
-- app/lib/go.mod --
module example.com/lib
go 1.21
-- app/lib/lib.go --
package lib
func F(n int) { for range n {} }
-- third/go.mod --
module example.com/third
-- third/t.go --
package third
type T struct{ N int }
`)
	w := open(t, load.Options{Dir: dir})
	equal(t, "selected", selected(w), []string{"app", "lib"})
	equal(t, "nested modules", w.NestedModules(), nil)
	matchAll(t, allErrors(t, w), "lib.go:2:…requires go1.22")
}

// Left to itself, go would add a go line and a requirement to this go.mod.
func TestWritesNothing(t *testing.T) {
	t.Parallel()
	dir := write(t, `
-- go.mod --
module example.com/m
replace example.com/third => ./third
-- m.go --
package m
import "example.com/third"
var V third.T
-- third/go.mod --
module example.com/third
-- third/t.go --
package third
type T int
`)
	before := snapshot(t, dir)
	matchAll(t, allErrors(t, open(t, load.Options{Dir: dir, Env: []string{"GOFLAGS=-mod=mod"}})), "could not import example.com/third…not required")
	equal(t, "the tree", snapshot(t, dir), before)
}

func snapshot(t *testing.T, dir string) map[string]string {
	files := make(map[string]string)
	err := filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(name)
		files[name] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestDeclared(t *testing.T) {
	t.Parallel()
	w := open(t, load.Options{Dir: write(t, goMod+`
-- m.go --
package m
type G[K comparable, V any] struct{}
func (*G[K, V]) Drop() {}
type I interface{ Purge() error; error }
var Hook, other = func() {}, 1
const C = 1
-- m_plan9.go --
package m
type T int
func (T) Wipe() {}
`)})
	names, ok := w.Declared(t.Context(), "example.com/m")
	equal(t, "names", slices.Sorted(maps.Keys(names)), []string{"(*G).Drop", "(I).Purge", "(T).Wipe", "Hook", "other"})
	if !ok || names["Hook"].Constrained || !names["(T).Wipe"].Constrained {
		t.Errorf("ok = %v, files = %v", ok, names)
	}
	if names, _ := w.Declared(t.Context(), "syscall"); names["DeleteFile"] == nil || names["Unlinkat"] == nil {
		t.Error("syscall lacks the functions of some system")
	}
	for _, path := range []string{"example.com/m/gone", "example.com/gone", "gone", "std", "-x", "os/...", ""} {
		if _, ok := w.Declared(t.Context(), path); ok {
			t.Errorf("%q exists", path)
		}
	}
}
