package diff_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/destructlint/destructlint/internal/diff"
	"github.com/destructlint/destructlint/internal/site"
)

func TestSites(t *testing.T) {
	r := compare(t, side{sites: sites(
		call(1, "a.Moved", "fs.remove", "1", site.Proven),
		call(2, "a.Twins", "fs.remove", "2", site.Proven),
		call(3, "a.Edited", "fs.remove", "3", site.Guard),
		call(4, "a.Unchecked", "fs.remove", "4", site.Guard, "ok #0123abcd"),
		call(5, "a.Unproven", "fs.remove", "5", site.Proven),
		call(6, "a.Gone", "fs.remove", "6", site.Guard),
	)}, side{sites: sites(
		call(11, "a.Moved", "fs.remove", "1", site.Proven),
		call(12, "a.Twins", "fs.remove", "9", site.Proven),
		call(13, "a.Twins", "fs.remove", "2", site.Proven),
		call(14, "a.Edited", "fs.remove", "8", site.Guard),
		call(15, "a.Unchecked", "fs.remove", "4", site.Guard),
		call(16, "a.Unproven", "fs.remove", "5", site.Violation),
	)})
	var got []string
	for _, c := range r.Sites {
		s := c.After
		if c.Verb == diff.Removed {
			s = c.Before
		}
		if !diff.Within(s.File, r.Head.Modules[0].Dir) {
			t.Errorf("%s is not in the work tree", s.File)
		}
		got = append(got, fmt.Sprintln(c.Verb, s.Func, s.Line))
	}
	want := []string{"removed a.Gone 6\n", "added a.Twins 12\n", "changed a.Edited 14\n", "changed a.Unchecked 15\n", "changed a.Unproven 16\n"}
	if d := cmp.Diff(want, got); d != "" {
		t.Error(d)
	}
}

func TestGuardEdits(t *testing.T) {
	const policy = `
guard.packages = ["x.io/m/safe/..."]
guard.functions = ["x.io/m/vcs.(*Repo).discard"]
guard.check = [{func = "x.io/m/vcs.Own", rules = ["fs.*"]}]`
	r := compare(t, side{policy: policy, files: map[string]string{
		"safe/a.go":          "package safe\nfunc Same(a, b int) { f(a, b) }\nfunc Weak() { if ok { rm() } }\nfunc Gone() {}\nconst (A = iota; B)",
		"safe/a_test.go":     "package safe\nfunc TestA() {}",
		"safe/tagged/a.go":   "//go:build unix\npackage tagged\nfunc F() {}",
		"safe/imports/a.go":  "package imports\nimport p \"path\"\nvar _ = p.Clean",
		"safe/testdata/a.go": "package a\nfunc F() {}",
		"vcs/a.go":           "package vcs\nfunc (r *Repo[T]) discard() { a() }\nfunc Own() { a() }\nfunc other() { a() }",
	}}, side{policy: policy, files: map[string]string{
		"safe/b.go":         "package safe\nimport \"os\"\n// Same has a comment.\nfunc Same(a, b int) {\nf(\na,\nb,\n)\n}\nfunc Weak() { rm() }\nconst (B = iota; A)",
		"safe/a_test.go":    "package safe\nfunc TestB() {}",
		"safe/tagged/a.go":  "//go:build linux\npackage tagged\nfunc F() {}",
		"safe/imports/a.go": "package imports\nimport p \"path/filepath\"\nvar _ = p.Clean",
		"safe/new/a.go":     "package new\nfunc Broken( {",
		"vcs/a.go":          "package vcs\nfunc (r *Repo[T]) discard() { b() }\nfunc Own() { b() }\nfunc other() { b() }",
	}})
	var got []string
	for _, e := range r.Guard {
		got = append(got, string(e.Verb)+" "+e.Name)
	}
	want := []string{
		"removed x.io/m/safe.Gone", "removed x.io/m/safe.A", "changed x.io/m/safe.Weak", "added x.io/m/safe.B",
		"changed x.io/m/safe/imports.(imports)", "added x.io/m/safe/new.Broken", "changed x.io/m/safe/tagged.F",
		"changed x.io/m/vcs.Repo.discard", "changed x.io/m/vcs.Own",
	}
	if d := cmp.Diff(want, got); d != "" {
		t.Error(d)
	}
}
