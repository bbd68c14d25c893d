package diff_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/site"
)

// halves spells a digest of version 2 by a digit for each half.
func halves(digits string) string {
	return strings.Repeat(digits[:1], 10) + strings.Repeat(digits[1:], 10)
}

const inferredSink = "[[sink]]\nfunc = 'x.io/m/a.(I).Drop'\nrule = 'fs.remove'\ninferred = true\ntargets = ['1']\n"

func TestPolicyOfVersion2(t *testing.T) {
	const (
		reason = "[[disposable]]\nreason = 'It is made again.'\n"
		sink   = "[[sink]]\nfunc = 'x.io/m/a.(I).Drop'\nrule = 'fs.remove'\n"
	)
	under := func(pin string) string { return reason + "under = 'x.io/m/a.Cache'\npin = 'v2:" + halves(pin) + "'\n" }
	for _, tt := range []struct{ before, after, forward, back string }{
		{"", under("11"), "data-disposable", ""},
		{under("11"), under("11") + "trust_names = true", "data-disposable", ""},
		{under("11"), under("22"), "data-disposable", "data-disposable"},
		{under("11"), under("12"), "", ""},
		{reason + "name = 'app.pid'", reason + "name = '*.pid'", "data-disposable", ""},
		{sink, sink + "when = ['2']", "sink-removed", ""},
		{sink, sink + "targets = ['1']", "sink-removed", "sink-removed"},
		{sink + "targets = ['1']", inferredSink, "sink-removed", ""},
		{"rules.disable = ['sql.*']", "", "", "rule-disabled"},
	} {
		before, after := side{version: 2, policy: tt.before}, side{version: 2, policy: tt.after}
		if forward, back := told(compare(t, before, after)), told(compare(t, after, before)); forward != tt.forward || back != tt.back {
			t.Errorf("from\n%s\nto\n%s\ngot %q, and %q back; want %q and %q", tt.before, tt.after, forward, back, tt.forward, tt.back)
		}
	}
	if got := told(compare(t, side{version: 2}, side{})); got != "version-lowered" {
		t.Errorf("back to version 1: got %q", got)
	}
}

func TestInferredSinks(t *testing.T) {
	needed := []allowlist.Sink{{Func: allowlist.Name{Text: "x.io/m/a.(I).Drop"}, Rule: allowlist.Name{Text: "fs.remove"}, Targets: "1"}}
	for name, tt := range map[string]struct {
		before  string
		after   side
		loosens bool
	}{
		"added":                 {"", side{policy: inferredSink, inferred: needed}, false},
		"widened":               {inferredSink + "when = ['2']", side{policy: inferredSink, inferred: needed}, false},
		"gone with its code":    {inferredSink, side{}, false},
		"removed":               {inferredSink, side{inferred: needed}, true},
		"narrowed":              {inferredSink, side{policy: inferredSink + "when = ['2']", inferred: needed}, true},
		"gone, by a narrow run": {inferredSink, side{narrowed: true}, true},
	} {
		tt.after.version = 2
		r := compare(t, side{version: 2, policy: tt.before}, tt.after)
		if len(r.Loosenings)+len(r.Notes) != 1 || (told(r) == "sink-removed") != tt.loosens {
			t.Errorf("%s: got %q and %q", name, told(r), r.Notes)
		}
	}
}

func TestAPinMadeOfAnOldAndANewHalfIsShown(t *testing.T) {
	with := func(entry, code string) side {
		s := call(1, "a.F", "fs.remove", "1", site.Debt)
		s.Pin = "v2:" + halves(code)
		return side{version: 2, policy: strings.Replace(table("debt", "a.F", "1", ""), pinOf("1"), "v2:"+halves(entry), 1), sites: sites(s)}
	}
	if got := told(compare(t, with("11", "11"), with("12", "12"))); got != "" {
		t.Errorf("refreshed: got %q", got)
	}
	if got := told(compare(t, with("11", "11"), with("12", "22"))); got != "repinned" {
		t.Errorf("spliced: got %q", got)
	}
}

func TestDecisions(t *testing.T) {
	influence := func(line int, function, note, digest string) site.Influence {
		return site.Influence{Step: site.Step{File: "a/a.go", Line: line, Note: note}, Func: function, Digest: halves(digest)}
	}
	// Every influence reaches two sites of high risk, of which the second is the graver.
	with := func(code string, influences ...site.Influence) side {
		s := side{files: map[string]string{"a/a.go": "package a\n" + code}}
		for weight := range 2 {
			one := call(20+weight, fmt.Sprint("a.Wipe", weight), "fs.remove-all", "1", site.Guard)
			one.Risk, one.Weight, one.Influences = site.High, weight, influences
			s.sites = append(s.sites, one)
		}
		return s
	}
	const code = "func F() { keep(1) }\nfunc G() { test() }\n"
	edited := strings.Replace(code, "1", "0", 1)
	limit, test := influence(2, "a.F", "the limit", "11"), influence(3, "a.G", "the test", "22")
	for name, tt := range map[string]struct {
		after side
		want  []string
	}{
		"moved down":         {with("\n"+code, influence(3, "a.F", "the limit", "11"), influence(4, "a.G", "the test", "22")), nil},
		"renamed":            {with(strings.Replace(code, "F", "H", 1), influence(2, "a.H", "the limit", "13"), test), nil},
		"changed":            {with("\n"+edited, influence(3, "a.F", "the limit", "33"), test), []string{"a.go:3 the limit has changed a.Wipe1 +1"}},
		"gone":               {with(edited, test), []string{"a.go:2 the limit is gone a.Wipe1 +1"}},
		"new":                {with(edited, limit, test, influence(2, "a.F", "a step", "44")), []string{"a.go:2 a step is new a.Wipe1 +1"}},
		"with what follows":  {with(edited, influence(2, "a.F", "the limit", "33")), []string{"a.go:2 the limit has changed a.Wipe1 +1"}},
		"only what followed": {with(code, limit), []string{"a.go:3 the test is gone a.Wipe1 +1"}},
	} {
		r := compare(t, with(code, limit, test), tt.after)
		var got []string
		for _, c := range r.Decisions {
			if filepath.Dir(filepath.Dir(c.File)) != r.Head.Modules[0].Dir {
				t.Errorf("%s: %s lies outside the work tree", name, c.File)
			}
			got = append(got, fmt.Sprintf("%s:%d %s %s +%d", filepath.Base(c.File), c.Line, c.What, c.Site.Func, c.Others))
		}
		if diff := cmp.Diff(tt.want, got); diff != "" || r.Outcome() != site.Clean {
			t.Errorf("%s: outcome %d\n%s", name, r.Outcome(), diff)
		}
	}
}
