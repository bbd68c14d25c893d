package selftest

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

// TestEveryRuleHasSamples plants both examples of each rule in a module that has
// the guard library, with every rule on.
func TestEveryRuleHasSamples(t *testing.T) {
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	pkg := site.Package{Name: "samples", Path: "samples", Dir: filepath.Join(repo, "internal", "samples")}
	overlay := map[string][]byte{filepath.Join(repo, "destructlint.toml"): []byte("version = 1\n[rules]\nenable = [\"hazard.ignored-check\", \"hazard.unread-switch\"]\n")}
	// The integration module has the libraries for the others.
	planted := slices.DeleteFunc(rules.All(), func(r rules.Rule) bool { return len(r.Imports) > 0 })
	for i, rule := range planted {
		if rule.Summary == "" || rule.Detail == "" || rule.Remedy == "" {
			t.Errorf("%s is not fully described", rule.ID)
		}
		for kind, code := range map[string]string{"bad": rule.Bad, "good": rule.Good} {
			source, err := sampleOf(rule.ID, code).render(pkg, kind+strconv.Itoa(i))
			if err != nil {
				t.Fatalf("the %s example of %s: %v", kind, rule.ID, err)
			}
			overlay[filepath.Join(pkg.Dir, string(rule.ID)+"."+kind+".go")] = source
		}
	}
	r, err := scan.Run(t.Context(), scan.Options{Dir: repo, Patterns: []string{"./internal/samples"}, Overlay: overlay, HostOnly: true, Whole: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range r.Problems {
		t.Errorf("%s: %s", filepath.Base(p.File), p.Message)
	}
	for _, rule := range planted {
		for kind, want := range map[string]bool{"bad": true, "good": false} {
			if got := slices.ContainsFunc(r.Sites, func(s site.Site) bool {
				return filepath.Base(s.File) == string(rule.ID)+"."+kind+".go" && s.Rule == rule.ID && s.Status != site.Proven
			}); got != want {
				t.Errorf("the %s example of %s: reported is %t", kind, rule.ID, got)
			}
		}
	}
}

func TestProofFailsWhenTheAnalysisIsBroken(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{"go.mod": "module example.com/m\ngo 1.26\n", "a/a.go": "package a\n", "b/b.go": "package b\n"} {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, test := range []struct {
		name     string
		sabotage func(*site.Site)
		want     []string
	}{
		{"nothing broken", func(*site.Site) {}, nil},
		{"a rule finds nothing", func(s *site.Site) {
			if s.Rule == rules.Clean {
				s.File = ""
			}
		}, []string{"git.clean"}},
		{"a package is waved through", func(s *site.Site) {
			if s.Package == "example.com/m/b" {
				s.Status = site.Guard
			}
		}, []string{"example.com/m/b"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			scans := 0
			result, err := Run(t.Context(), scan.Options{Dir: dir}, func(ctx context.Context, opts scan.Options) (*site.Report, error) {
				scans++
				r, err := scan.Run(ctx, opts)
				for i := 0; err == nil && i < len(r.Sites); i++ {
					test.sabotage(&r.Sites[i])
				}
				return r, err
			})
			if err != nil {
				t.Fatal(err)
			}
			var failed []string
			for _, trial := range result.Trials {
				if trial.Verdict == Failed {
					failed = append(failed, trial.Subject)
				}
			}
			red := result.Outcome() == site.Findings && strings.Contains(result.Text(), "FAIL")
			if !slices.Equal(failed, test.want) || red != (test.want != nil) || scans != 2 {
				t.Errorf("after %d scans, %q failed; want %q\n%s", scans, failed, test.want, result.Text())
			}
		})
	}
}

func TestProofFailsWhenAnEditKeepsACallersApproval(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{"go.mod": "module example.com/m\ngo 1.26\n", "a.go": "package a\n", "destructlint.toml": "version = 2\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	result, err := Run(t.Context(), scan.Options{Dir: dir}, func(ctx context.Context, opts scan.Options) (*site.Report, error) {
		r, err := scan.Run(ctx, opts)
		for i := 0; err == nil && i < len(r.Sites); i++ {
			if s := &r.Sites[i]; s.Former != nil && strings.HasSuffix(s.Func, "forced") {
				s.Status = site.Allowed
			}
		}
		return r, err
	})
	if err != nil {
		t.Fatal(err)
	}
	failed := slices.DeleteFunc(slices.Clone(result.Trials), func(trial Trial) bool { return trial.Verdict != Failed })
	if len(failed) != 1 || failed[0].Kind != Decision || result.Outcome() != site.Findings {
		t.Errorf("got:\n%s", result.Text())
	}
}
