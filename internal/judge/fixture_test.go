package judge_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/judge"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

// A trial is one package, a, with its policy and census.
type trial struct {
	policy  allowlist.Policy
	code    string // of a/a.go, which the run has read
	unread  string // of a/a_plan9.go, which only a run of every build has
	sites   []site.Site
	oneHost bool // the view of go vet

	inferred []allowlist.Sink
}

// pin spells a pin of version 2 by a digit for each half.
func pin(halves string) string {
	return "v2:" + strings.Repeat(halves[:1], 10) + strings.Repeat(halves[1:], 10)
}

// check does the same for a check.
func check(label, halves string) string {
	return label + " #" + strings.Repeat(halves[:1], 8) + strings.Repeat(halves[1:], 8)
}

func found(function, rule, call, halves string, status site.Status, checks ...string) site.Site {
	return site.Site{Package: "x.io/m/a", Func: "a." + function, Rule: rules.ID(rule), Call: call, Pin: pin(halves), Status: status, Checks: checks}
}

func debt(function, rule, call, halves string, checks ...string) allowlist.Entry {
	return allowlist.Entry{Kind: allowlist.Debt, Site: found(function, rule, call, halves, "", checks...).Key()}
}

func policy(version int, entries ...allowlist.Entry) allowlist.Policy {
	return allowlist.Policy{Version: version, Entries: entries}
}

func (tr trial) judge(t *testing.T) *site.Report {
	t.Helper()
	m := site.Module{Path: "x.io/m", Dir: t.TempDir(), Policy: &tr.policy, Inferred: tr.inferred}
	file := filepath.Join(m.Dir, "a", "a.go")
	if err := os.Mkdir(filepath.Dir(file), 0o755); err != nil {
		t.Fatal(err)
	}
	for name, code := range map[string]string{file: tr.code, filepath.Join(m.Dir, "a", "a_plan9.go"): tr.unread} {
		if err := os.WriteFile(name, []byte("package a\n"+code), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	m.View = site.View{Everything: !tr.oneHost, AllBuilds: !tr.oneHost, Read: map[string]bool{file: true}}
	r := &site.Report{Modules: []site.Module{m}}
	for i, s := range tr.sites {
		s.Module, s.Span = m.Dir, site.Span{File: file, Line: i + 1}
		r.Sites = append(r.Sites, s)
	}
	judge.Report(r)
	once := outcome(r)
	if judge.Report(r); outcome(r) != once {
		t.Errorf("judged once: %s\ntwice: %s", once, outcome(r))
	}
	return r
}

// outcome lists the statuses, then the kinds of problem, then those of note.
func outcome(r *site.Report) string {
	var words []string
	for _, s := range r.Sites {
		words = append(words, string(s.Status))
	}
	for _, p := range r.Problems {
		words = append(words, fmt.Sprint("FAIL:", p.Kind))
	}
	for _, n := range r.Notes {
		words = append(words, fmt.Sprint("note:", n.Kind))
	}
	return strings.Join(words, " ")
}

// expect judges the trial as the command does, and as go vet does.
func (tr trial) expect(t *testing.T, name, command, vet string) {
	t.Helper()
	for oneHost, want := range map[bool]string{false: command, true: vet} {
		tr.oneHost = oneHost
		if got := outcome(tr.judge(t)); got != want {
			t.Errorf("%s (one host: %t): got %q, want %q", name, oneHost, got, want)
		}
	}
}
