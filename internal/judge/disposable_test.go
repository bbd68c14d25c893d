package judge_test

import (
	"testing"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/site"
)

func TestDisposable(t *testing.T) {
	under := allowlist.Disposable{Under: allowlist.Name{Text: "x.io/m/a.(*Config).Cache"}, Pin: pin("11")}
	trusting, unpinned := under, under
	trusting.TrustNames, unpinned.Pin = true, ""
	named := func(pattern string) allowlist.Disposable {
		return allowlist.Disposable{Name: allowlist.Name{Text: pattern}}
	}
	below := func(halves string, needsTrust bool) site.Place {
		return site.Place{Under: []site.Base{{Name: "x.io/m/a.Inner"}, {Name: "x.io/m/a.Config.Cache", Pin: pin(halves), NeedsTrust: needsTrust}}}
	}
	type (
		declared = []allowlist.Disposable
		places   = []site.Place
	)
	const changed = "violation FAIL:changed-disposable"
	for _, test := range []struct {
		name string
		declared
		places
		command, vet string
	}{
		{"below", declared{under}, places{below("11", false)}, "disposable", "disposable"},
		{"half of the pin", declared{under}, places{below("21", false)}, "disposable", "disposable"},
		{"another directory", declared{under}, places{below("22", false)}, changed, changed},
		{"no pin", declared{unpinned}, places{below("11", false)}, changed, changed},
		{"a name that may climb", declared{under}, places{below("11", true)}, "violation " + stale, "violation"},
		{"a trusted name", declared{trusting}, places{below("11", true)}, "disposable", "disposable"},
		{"one of two alternatives", declared{under}, places{below("11", false), {Name: "a.pid"}}, "violation", "violation"},
		{"both", declared{under, named("*.pid")}, places{below("11", false), {Name: "a.pid"}}, "disposable", "disposable"},
		{"variable text", declared{named("*.pid")}, places{{Name: "app-*.pid"}}, "disposable", "disposable"},
		{"variable text in the constant part", declared{named("app*.pid")}, places{{Name: "*.pid"}}, "violation " + stale, "violation"},
		{"variable text at the end", declared{named("*.pid")}, places{{Name: "a.pid*"}}, "violation " + stale, "violation"},
		{"a target out of sight", declared{under}, nil, "violation " + stale, "violation"},
	} {
		s := found("F", remove, "wipe(dir)", "99", site.Violation)
		s.Places = test.places
		trial{policy: allowlist.Policy{Version: 2, Disposables: test.declared}, sites: sites(s)}.expect(t, test.name, test.command, test.vet)
	}

	s := found("F", remove, "wipe(dir)", "99", site.Violation)
	s.Places = places{below("11", false)}
	hazard := s
	hazard.Rule = "hazard.unchecked-name"
	p := policy(2, debt("F", remove, "wipe(dir)", "99"))
	p.Disposables = declared{under}
	trial{policy: p, sites: sites(s, hazard)}.expect(t, "an entry and a hazard", "disposable violation "+needless, "disposable violation")
	p.Entries, p.Guard.Never = nil, []allowlist.Name{{Text: "x.io/m/a"}}
	trial{policy: p, sites: sites(s)}.expect(t, "under never", "violation "+stale, "violation")
}

func TestInferredSinks(t *testing.T) {
	sink := func(function string, when ...string) []allowlist.Sink {
		return []allowlist.Sink{{Func: allowlist.Name{Text: function}, Rule: allowlist.Name{Text: remove}, Inferred: true, Targets: "1", When: allowlist.NewArguments(when...)}}
	}
	const drop, missing = "x.io/m/a.(Store).Drop", "FAIL:missing-sink"
	for _, test := range []struct {
		name          string
		held, wanted  []allowlist.Sink
		whole, narrow string
	}{
		{"the same", sink("x.io/m/a.Store.Drop", "2"), sink(drop, "2"), "", ""},
		{"missing", nil, sink(drop), missing, missing},
		{"too narrow", sink(drop, "2"), sink(drop), missing, missing},
		{"wider", sink(drop, "?2"), sink(drop, "2"), missing, ""},
		{"surplus", sink(drop), nil, "note:needless-sink", ""},
		{"of a dependency", sink("x.io/more.Drop"), sink("x.io/m.v2/b.Drop"), "", ""},
	} {
		trial{policy: allowlist.Policy{Version: 2, Sinks: test.held}, inferred: test.wanted}.expect(t, test.name, test.whole, test.narrow)
	}
}
