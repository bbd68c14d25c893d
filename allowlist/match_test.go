package allowlist_test

import (
	"slices"
	"testing"
	"time"

	"github.com/destructlint/destructlint/allowlist"
)

func TestMatch(t *testing.T) {
	const a, b = "a #0000000a", "b #0000000b"
	site := func(checks ...string) allowlist.Site {
		s := debt("p.F").Site
		s.Checks = checks
		return s
	}
	allowed := func(checks ...string) allowlist.Entry {
		return allowlist.Entry{Kind: allowlist.Allow, Site: site(checks...)}
	}
	otherRule, otherPin, otherCall := site(), site(), site()
	otherRule.Rule, otherPin.Pin, otherCall.Call = "fs.rename", "v1:ffffffffffff", "other()"
	type entries = []allowlist.Entry
	type sites = []allowlist.Site
	tests := map[string]struct {
		entries entries
		sites   sites
		want    []int
	}{
		"function, rule and pin decide":   {entries{allowed()}, sites{debt("p.G").Site, otherRule, otherPin, otherCall}, []int{-1, -1, -1, 0}},
		"one entry, one site":             {entries{allowed()}, sites{site(), site()}, []int{0, -1}},
		"an added check":                  {entries{allowed(a)}, sites{site(b, a)}, []int{0}},
		"a lost check":                    {entries{allowed(a, b)}, sites{site(a)}, []int{-1}},
		"a label does not count":          {entries{allowed(a)}, sites{site("renamed #0000000a")}, []int{0}},
		"a check without a digest":        {entries{allowed("a")}, sites{site("a")}, []int{-1}},
		"the closest twin":                {entries{allowed()}, sites{site(a), site()}, []int{-1, 0}},
		"an entry makes room for another": {entries{allowed(), allowed(a)}, sites{site(a), site(b)}, []int{1, 0}},
		"the surplus entry is the debt":   {entries{debt("p.F"), allowed()}, sites{site()}, []int{1}},
	}
	for title, test := range tests {
		if got := allowlist.Match(test.entries, test.sites); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", title, got, test.want)
		}
	}
}

func TestChecksMissingFrom(t *testing.T) {
	had := allowlist.Site{Checks: []string{"kept #0000000a", `s == " #x" #0000000b #0000000c`}}
	has := allowlist.Site{Checks: []string{"both #0000000a #0000000b"}}
	if got, want := had.ChecksMissingFrom(has), []string{`s == " #x"`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestExpired(t *testing.T) {
	day := time.Date(2027, 6, 1, 0, 0, 0, 0, time.UTC)
	e, midnight := allowlist.Entry{Expires: day}, day.AddDate(0, 0, 1)
	if e.Expired(midnight.Add(-time.Second).In(time.FixedZone("east", 12*3600))) {
		t.Error("expired on its last day")
	}
	if !e.Expired(midnight) {
		t.Error("valid after its last day")
	}
	if (allowlist.Entry{}).Expired(midnight) {
		t.Error("expired without a date")
	}
}

func TestEnforces(t *testing.T) {
	rules := mustParse(t, golden(t)).Rules
	for rule, want := range map[string][2]bool{ // by default, and under the golden policy
		"fs.remove": {true, true}, "custom.purge": {true, true}, "fs.overwrite": {false, true},
		"git.clean": {true, true}, "git.reset-hard": {true, false}, "git.stash-push": {false, false},
	} {
		if got := [2]bool{allowlist.Rules{}.Enforces(rule), rules.Enforces(rule)}; got != want {
			t.Errorf("%s: got %v, want %v", rule, got, want)
		}
	}
}

func TestCovers(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"m/a", "m/a"}: true, {"m/a", "m/a/b"}: false,
		{"m/a/...", "m/a"}: true, {"m/a/...", "m/a/b/c"}: true, {"m/a/...", "m/ab"}: false, {"m/a/...", "m"}: false,
	} {
		if got := name(1, pair[0]).Covers(pair[1]); got != want {
			t.Errorf("%s covers %s: got %v", pair[0], pair[1], got)
		}
	}
}
