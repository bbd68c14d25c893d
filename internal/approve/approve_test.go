package approve_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/approve"
	"github.com/destructlint/destructlint/internal/policyfile"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

const inDebt = `version = 1

[[debt]]
func = "app.F"
rule = "fs.remove"
pin = "v1:000000000000"
owner = "storage"
expires = 2020-01-01
`

// changed returns a report of one violation, whose former entry is that of inDebt.
func changed(t *testing.T) (*site.Report, approve.View) {
	t.Helper()
	dir := t.TempDir()
	policy, err := allowlist.Parse([]byte(inDebt))
	if err != nil {
		t.Fatal(err)
	}
	return &site.Report{
		Modules: []site.Module{{Dir: dir, Policy: policy, Text: []byte(inDebt)}},
		Sites: []site.Site{{
			Span:   site.Span{File: filepath.Join(dir, "app.go"), Line: 5, Column: 2, EndLine: 5, EndColumn: 9},
			Module: dir, Func: "app.F", Rule: "fs.remove", Pin: "v1:111111111111", Status: site.Violation, Former: &policy.Entries[0],
		}},
		Problems: []site.Problem{{Kind: site.StaleEntry, File: policyfile.Path(dir), Entry: &policy.Entries[0]}},
	}, approve.View{Dir: dir}
}

func atTheSite() []approve.Place { return []approve.Place{{File: "app.go", Line: 5}} }

func result(t *testing.T, plan *approve.Plan, err error) string {
	t.Helper()
	if err != nil || len(plan.Files) != 1 {
		t.Fatalf("got %+v, %v; want one file", plan, err)
	}
	return string(plan.Files[0].Text)
}

func TestRepinKeepsOwnerAndExpiry(t *testing.T) {
	r, v := changed(t)
	plan, err := approve.Allow(r, approve.Request{Places: atTheSite(), Repin: true}, v)
	if diff := cmp.Diff(strings.Replace(inDebt, "000000000000", "111111111111", 1), result(t, plan, err)); diff != "" {
		t.Error(diff)
	}
}

// In a narrowed run, the likeliest former entry may belong to a twin on another platform.
func TestAnEntryThatIsNotStaleIsNeverReplaced(t *testing.T) {
	r, v := changed(t)
	r.Problems = nil
	if _, err := approve.Allow(r, approve.Request{Places: atTheSite(), Repin: true}, v); !strings.Contains(fmt.Sprint(err), "did not read") {
		t.Errorf("--repin: got %v", err)
	}
	plan, err := approve.Allow(r, approve.Request{Places: atTheSite(), Reason: new("The lock holds no data.")}, v)
	if text := result(t, plan, err); !strings.HasPrefix(text, inDebt+"\n[[allow]]\n") {
		t.Errorf("got:\n%s", text)
	}
}

func TestInheritPassesOverAChangedSite(t *testing.T) {
	r, v := changed(t)
	if plan, err := approve.Inherit(r, nil, []string{"fs.*"}, v); err != nil || len(plan.Files) != 0 || plan.After.Count(site.Violation) != 1 {
		t.Errorf("got %+v, %v", plan, err)
	}
}

func TestALargeModuleGetsNoEmptyHeadings(t *testing.T) {
	dir := t.TempDir()
	files := []string{"main.go", "testdata/x.go", "nested/go.mod", "nested/x.go", "docs/x.md"}
	for i := range 50 {
		files = append(files, fmt.Sprintf("internal/%c/p%d/x.go", 'a'+i%2, i))
	}
	for _, file := range files {
		path := filepath.Join(dir, file)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte("package app\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	plan, err := approve.Init(func(func(*scan.Options)) (*site.Report, error) {
		return &site.Report{Modules: []site.Module{{Dir: dir, Policy: &allowlist.Policy{Version: 2}}}}, nil
	}, approve.View{Dir: dir})
	if text := result(t, plan, err); strings.Contains(text, "# --- ") || !strings.Contains(text, "# slot 1\n") {
		t.Errorf("got:\n%s", text)
	}
}

func TestParsePlace(t *testing.T) {
	for arg, want := range map[string]approve.Place{
		"a.go:4": {File: "a.go", Line: 4}, "a.go:4:9:": {File: "a.go", Line: 4, Column: 9}, `C:\my dir\a.go:4:9`: {File: `C:\my dir\a.go`, Line: 4, Column: 9},
		"a.go": {}, "a.go:0": {}, "a.go:-1": {}, ":4": {}, "./...": {},
	} {
		if got, ok := approve.ParsePlace(arg); got != want || ok != (want.Line > 0) {
			t.Errorf("ParsePlace(%q) = %+v, %v", arg, got, ok)
		}
	}
}
