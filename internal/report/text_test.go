package report_test

import (
	"strings"
	"testing"

	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/site"
)

func TestExcerpt(t *testing.T) {
	for _, tt := range []struct{ name, source, call, line, marks string }{
		{"indent", "\t\tx := f(a)", "f(a)", "x := f(a)", "     ^^^^"},
		{"inner tab", "x,\ty := f(\ta)", "f(\ta)", "x,    y := f(    a)", "           ^^^^^^^^"},
		{"wide", `名 := f("世界")`, `f("世界")`, `名 := f("世界")`, "      ^^^^^^^^^"},
		{"combining", "/* e\u0301 */ f()", "f()", "/* e\u0301 */ f()", "        ^^^"},
		{"control", "/*\x1b\u202e\xff*/f()\r", "f()", `/*\x1b\u202e\xff*/f()`, "                  ^^^"},
		{"long before", strings.Repeat("a", 500) + " f()", "f()", "..." + strings.Repeat("a", 23) + " f()", strings.Repeat(" ", 27) + "^^^"},
		{"long after", "f() " + strings.Repeat("a", 500), "f()", "f() " + strings.Repeat("a", 116) + "...", "^^^"},
		{"long span", strings.Repeat("f", 500), strings.Repeat("f", 500), strings.Repeat("f", 120) + "...", strings.Repeat("^", 120)},
	} {
		t.Run(tt.name, func(t *testing.T) {
			out := check(t, census(violation("a.go", tt.source, tt.call)), options(report.Text))
			wantText(t, out, "7 | "+tt.line+"\n  | "+tt.marks+"\n")
		})
	}
}

func TestSpanOfSeveralLinesEndsWithTheFirst(t *testing.T) {
	s := violation("a.go", "/*😀*/ run(git,", "run(")
	s.EndLine, s.EndColumn = 9, 2
	wantText(t, check(t, census(s), options(report.Text)), "\n  |        ^^^^^^^^\n")
	wantText(t, check(t, census(s), options(report.GitHub)), "line=7,col=8,endColumn=16,")
	wantText(t, strings.Join(strings.Fields(check(t, census(s), options(report.SARIF))), ""),
		`"startLine":7,"startColumn":8,"endLine":7,"endColumn":16`)
}

func TestNextCommandPicksOneSite(t *testing.T) {
	const source = "a(); b()"
	first, twin, other := violation("a.go", source, "a()"), violation("a.go", source, "b()"), violation("a.go", source, "a()")
	other.Rule = "custom.other"
	for want, sites := range map[string][]site.Site{
		"a.go:7":                       {first},
		"a.go:7:6":                     {first, twin},
		"a.go:7 --rule custom.other":   {first, other},
		"a.go:7:1 --rule custom.purge": {first, other, twin},
		"./-a.go:7":                    {violation("-a.go", source, "a()")},
		"'my dir/a.go:7'":              {violation("my dir/a.go", source, "a()")},
	} {
		wantText(t, check(t, census(sites...), options(report.Text)), "destructlint allow "+want+" --reason \"…\"\n")
	}
	o := options(report.Text)
	o.Chdir = "my app"
	wantText(t, check(t, census(first), o), "destructlint -C 'my app' allow a.go:7 ")
}

func TestDirectCallHasNoChain(t *testing.T) {
	for call, shown := range map[string]bool{"blob.Purge(x)": false, "blob.Purge": false, "purge(x)": true} {
		s := violation("a.go", call, call)
		s.Via = []string{"example.com/blob.Purge"}
		if out := check(t, census(s), options(report.Text)); strings.Contains(out, "via ") != shown {
			t.Errorf("for %s:\n%s", call, out)
		}
	}
}

func TestALongPathKeepsItsEnds(t *testing.T) {
	s := violation("a.go", "f()", "f()")
	for line := range 9 {
		s.From = append(s.From, site.Step{File: path("b.go"), Line: line + 1, Note: "a step"})
	}
	wantText(t, check(t, census(s), options(report.Text)),
		"  = from: b.go:1: a step\n  = then: b.go:2: a step\n  = then: … 5 more\n  = then: b.go:8: a step\n  = then: b.go:9: a step\n")
}
