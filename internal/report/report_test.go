package report_test

import (
	"encoding/json"
	"flag"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

var update = flag.Bool("update", false, "rewrite the files in testdata")

func TestGolden(t *testing.T) {
	outputs := map[string]string{
		"list.text":     list(t, everything(), options(report.Text)),
		"explain.text":  explain(t, everything(), options(report.Text)),
		"briefing.text": brief(t, everything(), options(report.Text)),
	}
	for _, name := range report.Formats() {
		outputs["check."+name] = check(t, everything(), options(report.Format(name)))
		outputs["diff."+name] = compare(t, change(), options(report.Format(name)))
	}
	for name, got := range outputs {
		file := filepath.Join("testdata", name)
		if *update {
			if err := os.WriteFile(file, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if d := cmp.Diff(strings.ReplaceAll(string(want), "\r\n", "\n"), got); d != "" {
			t.Errorf("%s (-want +got); if that is meant, run with -update:\n%s", file, d)
		}
	}
}

func TestFormatFlag(t *testing.T) {
	var f report.Format
	if err := f.Set("sarif"); err != nil || f != report.SARIF {
		t.Errorf("Set(sarif) = %v, giving %q", err, f)
	}
	for _, err := range []error{
		f.Set("sarfi"),
		report.Check(io.Discard, census(), options("sarfi")),
		report.Diff(io.Discard, change(), options("sarfi")),
		report.List(io.Discard, census(), report.Layout{}, options("sarfi")),
	} {
		if err == nil {
			t.Fatal("a misspelt format was accepted")
		}
		wantText(t, err.Error(), `"sarfi"`, "json")
	}
}

func TestEmptyListsAreNotNull(t *testing.T) {
	d := change()
	d.Head, d.Sites, d.Entries, d.Guard, d.Loosenings, d.Notes = &site.Report{}, nil, nil, nil, nil, nil
	for _, format := range []report.Format{report.JSON, report.SARIF, report.GitLab} {
		o := options(format)
		for _, out := range []string{check(t, &site.Report{}, o), check(t, census(site.Site{Status: site.Violation}), o), compare(t, d, o)} {
			if strings.Contains(out, "null") || !json.Valid([]byte(out)) {
				t.Errorf("%s:\n%s", format, out)
			}
		}
	}
}

func TestListAndCheckShareTheirJSON(t *testing.T) {
	if d := cmp.Diff(check(t, everything(), options(report.JSON)), list(t, everything(), options(report.JSON))); d != "" {
		t.Error(d)
	}
}

func TestColourAddsNothingElse(t *testing.T) {
	o := options(report.Text)
	o.Width = 50
	all := func() string {
		r := everything()
		return check(t, r, o) + compare(t, change(), o) + list(t, r, o) + explain(t, r, o) + brief(t, r, o)
	}
	plain := all()
	o.Color = true
	coloured := all()
	if coloured == plain || regexp.MustCompile("\x1b\\[[0-9;]+m").ReplaceAllString(coloured, "") != plain {
		t.Errorf("coloured:\n%s", coloured)
	}
	for _, name := range report.Formats()[1:] {
		if o.Format = report.Format(name); strings.Contains(check(t, everything(), o), "\x1b") {
			t.Errorf("%s has colour", name)
		}
	}
}

func TestHazardsAreWhereTheyAreSeen(t *testing.T) {
	plain, hazard := violation("a.go", "plain()", "plain()"), violation("a.go", "risky()", "risky()")
	hazard.Rule, hazard.Line = rules.SharedRoot, 9
	for _, r := range []*site.Report{census(plain, hazard), census(hazard, plain)} {
		for _, format := range []report.Format{report.Text, report.GitHub, report.Markdown, report.GitLab, report.SARIF} {
			out := check(t, r, options(format))
			// A terminal shows the end of the output, and a code host the start.
			if last := strings.Index(out, "hazard.shared-root") > strings.Index(out, "custom.purge"); last != (format == report.Text) {
				t.Errorf("%s:\n%s", format, out)
			}
		}
	}
	wantText(t, check(t, census(plain, hazard), options(report.Text)), "hazard[hazard.shared-root]: ", "FAIL: 2 violations (1 hazard), ")
}

func TestInitIsOfferedWithoutAPolicy(t *testing.T) {
	r := census(violation("a.go", "f()", "f()"))
	if out := check(t, r, options(report.Text)); strings.Contains(out, "destructlint init") {
		t.Errorf("init is offered although there is a policy:\n%s", out)
	}
	r.Modules[0].Text = nil
	wantText(t, check(t, r, options(report.Text)), "destructlint init\n")
}

func TestMessage(t *testing.T) {
	sites := everything().Sites
	for i, want := range []string{
		"custom.purge: wipe(dir): deletes a bucket (via store.wipe -> blob.Purge); not certain: it depends on a value that is known only at run time",
		"custom.purge: b.Purge(key): deletes a bucket; its [[allow]] entry no longer holds: it lost the check validKey(key)",
		"custom.purge: b.Purge(note): deletes a bucket; no entry can approve it: its package is listed in guard.never",
	} {
		if got := report.Message(sites[i]); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestFingerprints(t *testing.T) {
	fingerprints := func(lines ...int) []string {
		r := census()
		for _, line := range lines {
			r.Sites = append(r.Sites, newSite("custom.purge", site.Violation, "a.go", line, "f()", "f()"))
		}
		return regexp.MustCompile(`"fingerprint": "\w+"`).FindAllString(check(t, r, options(report.GitLab)), -1)
	}
	twins := fingerprints(1, 2)
	if len(twins) != 2 || twins[0] == twins[1] {
		t.Errorf("twins have the fingerprints %q", twins)
	}
	if moved := fingerprints(11, 12); !slices.Equal(moved, twins) {
		t.Errorf("moving the lines turned %q into %q", twins, moved)
	}
}

func TestLimitsOfTheHosts(t *testing.T) {
	long := violation("a.go", "f()", "f()")
	long.Doubt = strings.Repeat("界 ", 5000)
	for line := range strings.Lines(check(t, census(long), options(report.GitHub))) {
		if n := len([]rune(line)); n > 4200 {
			t.Errorf("an annotation has %d characters", n)
		}
	}
	many := census(slices.Repeat([]site.Site{long}, 1000)...)
	if out := check(t, many, options(report.Markdown)); len(out) > 1<<20 || !strings.Contains(out, "more, which") {
		t.Errorf("the summary has %d bytes, or does not say that it is cut short", len(out))
	}
	many.Sites = make([]site.Site, 25001)
	for i := range many.Sites {
		many.Sites[i] = newSite("custom.purge", site.Violation, "a.go", i+1, "f()", "f()")
	}
	if out := check(t, many, options(report.SARIF)); strings.Count(out, `"ruleId"`) != 25000 || !strings.Contains(out, "1 result left out") {
		t.Error("the SARIF log is not cut at 25,000 results, or does not say so")
	}
}

func TestRepositoryRoot(t *testing.T) {
	root := t.TempDir()
	dir := filepath.Join(root, "a", "b")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	// In a linked work tree or a submodule, .git is a file.
	if err := os.WriteFile(filepath.Join(root, ".git"), []byte("gitdir: elsewhere\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	if got := report.RepositoryRoot(dir); got != root {
		t.Errorf("got %s, want %s", got, root)
	}
}
