package load_test

import (
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/tools/txtar"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/load"
)

const goMod = "-- go.mod --\nmodule example.com/m\n\ngo 1.26\n"

// write unpacks a txtar archive into a new directory.
func write(t testing.TB, archive string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "dépôt de code")
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// environment is the same host on every machine, with no network.
func environment(more ...string) []string {
	return slices.Concat(os.Environ(), []string{"GOOS=linux", "GOARCH=amd64", "CGO_ENABLED=1", "GOFLAGS=", "GOWORK=", "GOPROXY=off"}, more)
}

func open(t testing.TB, opts load.Options) *load.Workspace {
	t.Helper()
	opts.Env = environment(opts.Env...)
	w, err := load.Open(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func loadRoots(t testing.TB, b *load.Build) []*load.Package {
	t.Helper()
	packages, err := b.Load(t.Context(), b.Roots)
	if err != nil {
		t.Fatal(err)
	}
	return packages
}

// bodies loads every body in the files that b owns.
func bodies(b *load.Build, packages []*load.Package) []*flow.Body {
	var all []*flow.Body
	for _, p := range packages {
		for _, d := range p.Decls {
			if d.Kind != token.CONST && b.Owns(d.File) {
				all = append(all, d.Body())
			}
		}
	}
	return all
}

// allErrors returns the errors of every package and body of every build, as
// "file:line:column: message".
func allErrors(t *testing.T, w *load.Workspace) []string {
	t.Helper()
	var errs []string
	for _, b := range w.Builds() {
		packages := loadRoots(t, b)
		for _, p := range packages {
			for _, err := range p.Errors {
				errs = append(errs, fmt.Sprintf("%s:%d:%d: %s", filepath.Base(err.File), err.Line, err.Column, err.Message))
			}
		}
		for _, body := range bodies(b, packages) {
			for _, err := range body.Errors {
				at := body.Position(err.Pos)
				errs = append(errs, fmt.Sprintf("%s:%d:%d: %s", filepath.Base(at.Filename), at.Line, at.Column, err.Msg))
			}
		}
		b.Close()
	}
	slices.Sort(errs)
	return slices.Compact(errs)
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// matchAll checks that each of got holds the fragments of its want, which are
// separated by "…".
func matchAll(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(text, fragments string) bool {
		return !slices.ContainsFunc(strings.Split(fragments, "…"), func(f string) bool { return !strings.Contains(text, f) })
	}) {
		t.Errorf("got:\n\t%s\nwant:\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

func selected(w *load.Workspace) []string {
	var paths []string
	for _, u := range w.Units() {
		if u.Selected {
			paths = append(paths, strings.TrimPrefix(u.Path, "example.com/"))
		}
	}
	return paths
}

func bothModes(t *testing.T, test func(t *testing.T, whole bool)) {
	t.Parallel()
	t.Run("lazy", func(t *testing.T) { test(t, false) })
	t.Run("whole", func(t *testing.T) { test(t, true) })
}
