package guard

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A layout describes a tree. A name that ends in a slash is an empty directory,
// and a value that starts with an arrow is a link.
type layout map[string]string

const arrow = "-> "

// tester is the part of testing.TB that rapid.T has too.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func (l layout) build(t tester, dir string) {
	t.Helper()
	for name, content := range l {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if target, ok := strings.CutPrefix(content, arrow); ok {
			must(t, os.Symlink(target, path))
		} else if strings.HasSuffix(name, "/") {
			must(t, os.MkdirAll(path, 0o755))
		} else {
			must(t, os.WriteFile(path, []byte(content), 0o644))
		}
	}
}

func dump(t tester, dir string) layout {
	t.Helper()
	l := layout{}
	must(t, filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if err != nil || path == dir {
			return err
		}
		name := filepath.ToSlash(path[len(dir)+1:])
		if d.Name() == backupMarker {
			return nil // it stands for an extended attribute
		}
		delete(l, parentOf(name)+"/")
		switch {
		case d.IsDir():
			l[name+"/"] = ""
		case d.Type() == fs.ModeSymlink:
			target, err := os.Readlink(path)
			l[name] = arrow + target
			return err
		case d.Type().IsRegular():
			data, err := os.ReadFile(path)
			l[name] = string(data)
			return err
		default:
			l[name] = "special"
		}
		return nil
	}))
	return l
}

// under returns the part of the layout that lies in the directory name.
func (l layout) under(name string) layout {
	sub := layout{}
	for path, content := range l {
		if rest, ok := strings.CutPrefix(path, name+"/"); ok && rest != "" {
			sub[rest] = content
		}
	}
	return sub
}

func openAt(t testing.TB, dir string) *Root {
	t.Helper()
	r, err := Open(dir)
	must(t, err)
	t.Cleanup(func() { must(t, r.Close()) })
	return r
}

func newRoot(t testing.TB, l layout) *Root {
	t.Helper()
	r := openAt(t, t.TempDir())
	l.build(t, r.Path("."))
	return r
}

func wantTree(t tester, r *Root, want layout) {
	t.Helper()
	if diff := cmp.Diff(want, dump(t, r.Path("."))); diff != "" {
		t.Fatalf("tree (-want +got):\n%s", diff)
	}
}

// expect returns a check of a verb's results: expect(t, Kept, ErrRefused)(r.Remove(...)).
func expect(t tester, outcome Outcome, reason error) func(Verdict, error) Verdict {
	return func(v Verdict, err error) Verdict {
		t.Helper()
		if v.Outcome != outcome || !errors.Is(err, reason) {
			t.Fatalf("got %v, error %v; want %v, error %v", v, err, outcome, reason)
		}
		if err != nil && (v.Reason == "" || !strings.Contains(err.Error(), v.Path)) {
			t.Fatalf("the failure lacks a reason or the path: %v, %v", v, err)
		}
		return v
	}
}

func wantError(t tester, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
}

func wantEqual[T any](t tester, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
}

func snapshotOf(t tester, r *Root, name string) Snapshot {
	t.Helper()
	_, seen, err := r.Read(name, 1<<20)
	must(t, err)
	return seen
}

func listed(t tester, r *Root, name string) Proof {
	t.Helper()
	m, err := r.Manifest(name)
	must(t, err)
	return Listed(m)
}

func tempWith(t tester, r *Root, l layout) string {
	t.Helper()
	temp, err := r.MkdirTemp(".", 0o755)
	must(t, err)
	l.build(t, r.Path(temp))
	return temp
}

// before runs meddle just before the nth step of kind s, and fails that step with its error.
func before(r *Root, s step, nth int, meddle func() error) {
	r.top.seam = func(now step) error {
		if now == s {
			if nth--; nth == 0 {
				return meddle()
			}
		}
		return nil
	}
}

// writing returns a meddler that writes files.
func writing(t tester, r *Root, l layout) func() error {
	return func() error {
		l.build(t, r.Path("."))
		return nil
	}
}

func needUnix(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links, an atomic exchange, or the renaming of an open directory")
	}
}
