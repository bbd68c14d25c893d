package load_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/destructlint/destructlint/internal/load"
)

// Each file is "name | constraint | declarations", and each build is its name and
// the files that it owns.
var planTests = []struct {
	name, files, want string
	env               []string
}{
	{name: "systems share a build", files: `
		a.go | | func F() { sys() }
		a_linux.go | | func sys() {}
		a_windows.go | | func sys() {}
		b.go | !linux | func G() {}
		c_arm64.go | | func H() {}
		only/o_windows.go | | func F() {}`,
		want: "linux/amd64: a.go a_linux.go; linux/arm64: c_arm64.go; windows/amd64: a_windows.go b.go o_windows.go"},
	{name: "a port where the package is whole", files: `
		a.go | | func F() { sys() }
		a_linux.go | | func sys() {}
		a_freebsd.go | | func sys() {}
		b.go | !linux | func G() {}
		w/w_windows.go | | func F() {}`,
		want: "linux/amd64: a.go a_linux.go; windows/amd64: w_windows.go; freebsd/amd64: a_freebsd.go b.go"},
	{name: "a local is not a missing name", files: `
		a_linux.go | | func mode() {}
		a_windows.go | | func F(mode int) int { return mode }`,
		want: "linux/amd64: a_linux.go; windows/amd64: a_windows.go"},
	{name: "tags share a build, on the host", files: `
		a.go | e2e | func A() {}
		b.go | pro && !oss | func B() {}
		c_windows.go | | func C() {}`,
		want: "linux/amd64:; windows/amd64: c_windows.go; linux/amd64,e2e,pro: a.go b.go"},
	{name: "tags that exclude each other", files: `
		a.go | mysql | func open() {}
		b.go | sqlite | func open() {}
		c.go | !mysql && !sqlite | func open() {}`,
		want: "linux/amd64: c.go; linux/amd64,mysql: a.go; linux/amd64,sqlite: b.go"},
	{name: "a tag that counts on another", files: `
		a.go | slow | func A() { helper() }
		b.go | integration | func helper() {}`,
		want: "linux/amd64:; linux/amd64,integration,slow: a.go b.go"},
	{name: "the tags of GOFLAGS", env: []string{"GOFLAGS=-tags=pro"}, files: `
		a.go | pro | func F() {}
		b.go | !pro | func F() {}`,
		want: "linux/amd64: a.go; linux/amd64,!pro: b.go"},
	{name: "cgo with no compiler", env: []string{"CGO_ENABLED=0", "CC=absent"}, files: `
		a.go | | import "C"; type T struct{ n C.int }; func F(t T) int { return int(C.f(t.n)) }
		b.go | !cgo | func F() {}`,
		want: "linux/amd64: b.go; linux/amd64,cgo: a.go"},
	{name: "sizes", files: `
		a_amd64.go | | import "unsafe"; var _ [8]byte = [unsafe.Sizeof(0)]byte{}
		a_386.go | | import ("strconv"; "unsafe"); var _, _ [4]byte = [unsafe.Sizeof(0)]byte{}, [strconv.IntSize / 8]byte{}`,
		want: "linux/amd64: a_amd64.go; linux/386: a_386.go"},
	{name: "unbuilt", files: `
		a.go | | func F() {}; func G() {}
		gccgo.go | gccgo | func F() { G() }
		future.go | go1.99 | func F() { G(); next() }
		future2.go | go1.99 | func next() {}
		arena.go | goexperiment.absent | func H() { F() }
		wire.go | wireinject | func F() { G() }
		tools.go | tools | import _ "example.com/absent/tool"
		gen.go | ignore | package main; import p "example.com/m"; func main() { p.F(); shared() }
		gen2.go | ignore | package main; func main() { shared() }
		shared.go | ignore | package main; func shared() {}
		genwin.go | ignore && windows | package main; import "syscall"; func main() { syscall.DeleteFile(nil) }
		x_test.go | ignore | package p_test; import p "example.com/m"; var _ = p.F`,
		want: "linux/amd64: a.go; unbuilt linux/amd64: arena.go future.go future2.go gccgo.go gen.go gen2.go shared.go tools.go wire.go x_test.go; " +
			"unbuilt windows/amd64: genwin.go"},
	{name: "programs outnumber the package", files: `
		a.go | | func F() {}
		gen1.go | gen | package main; func main() {}
		gen2.go | gen | package main; func main() {}`,
		want: "linux/amd64: a.go; unbuilt linux/amd64: gen1.go gen2.go"},
}

func TestBuilds(t *testing.T) {
	t.Parallel()
	for _, test := range planTests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			w := open(t, load.Options{Dir: write(t, archiveOf(test.files)), Env: test.env})
			equal(t, "builds", describeBuilds(w), test.want)
			equal(t, "errors", allErrors(t, w), nil)
			for _, b := range w.Builds() {
				requireOwnedFiles(t, w, b)
			}
		})
	}
}

func requireOwnedFiles(t *testing.T, w *load.Workspace, b *load.Build) {
	loaded := make(map[string]bool)
	for _, p := range loadRoots(t, b) {
		for _, file := range p.Files {
			loaded[file.Path] = true
		}
	}
	for _, u := range w.Units() {
		for _, file := range u.Files {
			if b.Owns(file) && !loaded[file.Path] {
				t.Errorf("%s owns %s, but does not load it", b.Name, file.Path)
			}
		}
	}
}

func archiveOf(files string) string {
	archive := goMod
	for line := range strings.Lines(strings.TrimSpace(files)) {
		fields := strings.Split(line, "|")
		archive += "-- " + strings.TrimSpace(fields[0]) + " --\n"
		if when := strings.TrimSpace(fields[1]); when != "" {
			archive += "//go:build " + when + "\n\n"
		}
		if !strings.HasPrefix(fields[2], " package ") {
			archive += "package p;"
		}
		archive += strings.TrimSpace(fields[2]) + "\n"
	}
	return archive
}

func describeBuilds(w *load.Workspace) string {
	var builds []string
	for _, b := range w.Builds() {
		text := b.Name + ":"
		if b.Unbuilt {
			text = "unbuilt " + text
		}
		for _, u := range w.Units() {
			for _, file := range u.Files {
				if b.Owns(file) {
					text += " " + filepath.Base(file.Path)
				}
			}
		}
		builds = append(builds, text)
	}
	return strings.Join(builds, "; ")
}

func TestOlderBuildLines(t *testing.T) {
	t.Parallel()
	w := open(t, load.Options{Dir: write(t, goMod+`
-- a.go --
// +build windows darwin
// +build !arm64,!darwin

package p
-- b.go --
// +build windows
package p
`)})
	equal(t, "builds", describeBuilds(w), "linux/amd64: b.go; windows/amd64: a.go")
}

func TestHostOnly(t *testing.T) {
	t.Parallel()
	w := open(t, load.Options{Dir: write(t, archiveOf(planTests[0].files)), HostOnly: true})
	equal(t, "builds", describeBuilds(w), "linux/amd64: a.go a_linux.go")
}

func TestUnbuiltFileWithMissingImport(t *testing.T) {
	bothModes(t, func(t *testing.T, whole bool) {
		w := open(t, load.Options{Whole: whole, Dir: write(t, goMod+`
-- gen.go --
//go:build ignore

package main
import "example.com/absent"
func main() { absent.Purge() }
func fine() {}
`)})
		matchAll(t, allErrors(t, w), "gen.go:5:15: could not import example.com/absent")
	})
}
