package report_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/triage"
)

func ranked() *site.Report {
	at := func(call string, status site.Status, target string, risk site.Risk, weight int) site.Site {
		s := newSite("custom.purge", status, "a.go", 1, call, call)
		s.Target, s.Risk, s.Weight = target, risk, weight
		return s
	}
	return census(
		at("test()", site.Off, "work", site.High, 9), at("pid()", site.Violation, "run", site.Low, 5),
		at("one()", site.Violation, "work", site.Medium, 0), at("tree()", site.Violation, "home", site.High, 1),
		at("all()", site.Violation, "work", site.High, 2), at("tmp()", site.Proven, "run", site.Low, 0),
	)
}

func TestLayouts(t *testing.T) {
	for _, tt := range []struct {
		layout report.Layout
		want   string
	}{
		{report.Layout{}, "test() pid() one() tree() all() tmp()"},
		{report.Layout{GravestFirst: true}, "== high all() tree() test() == medium one() == low pid() tmp()"},
		{report.Layout{GravestFirst: true, OmitQuiet: true}, "== high all() tree() == medium one() == low pid() 2 sites left out"},
		{report.Layout{GravestFirst: true, GroupBy: triage.ByTarget}, "== work all() test() one() == home tree() == run pid() tmp()"},
	} {
		out := listAs(t, ranked(), tt.layout, options(report.Text))
		if got := strings.Join(regexp.MustCompile(`== \w+|\w+\(\)|\d+ sites left out`).FindAllString(out, -1), " "); got != tt.want {
			t.Errorf("%+v:\ngot  %s\nwant %s", tt.layout, got, tt.want)
		}
	}
}

func TestGroupsInJSON(t *testing.T) {
	type row struct{ Call, Group string }
	var got struct{ Sites []row }
	if err := json.Unmarshal([]byte(listAs(t, ranked(), report.Layout{GroupBy: triage.ByTarget}, options(report.JSON))), &got); err != nil {
		t.Fatal(err)
	}
	want := []row{{"test()", "work"}, {"one()", "work"}, {"all()", "work"}, {"pid()", "run"}, {"tmp()", "run"}, {"tree()", "home"}}
	if d := cmp.Diff(want, got.Sites); d != "" {
		t.Error(d)
	}
}

func TestProseIsWrappedOnATerminal(t *testing.T) {
	s := violation("a.go", "f()", "f()")
	s.Why = strings.Repeat("世界 word ", 8)
	o := options(report.Text)
	o.Width = 40
	wantText(t, explain(t, census(s), o), "Risk    medium: 世界 word 世界 word 世界\n        word 世界 word 世界 word 世界\n")
}

func TestTargetsFormATree(t *testing.T) {
	for target, want := range map[string]string{
		"<home>/.app/<a/b>/x.json": `"Other","\u003chome\u003e",".app","\u003ca/b\u003e","x.json"`,
		"/var/run/":                `"Other","/var","run/"`,
		"a/b or c/d":               `"Other","a","b"`,
		". or <tmp>/d":             `"Other","\u003ctmp\u003e","d"`,
		"":                         `"Other","an unknown target"`,
	} {
		s := violation("a.go", "f()", "f()")
		s.Target = target
		wantText(t, list(t, census(s), options(report.HTML)), `"path":[`+want+`]`)
	}
}

func TestAScreenIsAbridgedToFit(t *testing.T) {
	s := violation("a.go", "f()", "f()")
	for line := range 30 {
		s.From = append(s.From, site.Step{File: path("b.go"), Line: line + 1, Note: "a step"})
	}
	r, screen := census(s), report.Screen{Options: options(report.Text)}
	text, abridged := screen.Site("1 of 1", r, &r.Sites[0], 30)
	if rows := strings.Count(text, "\n"); !abridged || rows > 27 || rows < 25 {
		t.Errorf("abridged is %v, with %d rows:\n%s", abridged, rows, text)
	}
	wantText(t, text, "b.go:1: ", " more\n", "b.go:30: ")
	if text, abridged = screen.Site("1 of 1", r, &r.Sites[0], 0); abridged || strings.Count(text, "a step") != 30 {
		t.Errorf("in full:\n%s", text)
	}
}

func TestAnExplanationNamesTheOtherSitesOfItsCall(t *testing.T) {
	s, other, hazard := violation("a.go", "f()", "f()"), violation("a.go", "f()", "f()"), violation("a.go", "f()", "f()")
	other.Rule, other.Message, hazard.Rule, hazard.Message, hazard.Status = "custom.drop", "drops a table", "hazard.dry-run", "runs in a dry run", site.Advice
	wantText(t, explain(t, census(s, other, hazard), options(report.Text)),
		"Also    drops a table (custom.drop, violation)\nHazard  runs in a dry run (hazard.dry-run, advice)\n")
}
