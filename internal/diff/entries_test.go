package diff_test

import (
	"strings"
	"testing"

	"github.com/destructlint/destructlint/internal/site"
)

func sites(all ...site.Site) []site.Site { return all }

func source(declarations ...string) map[string]string {
	return map[string]string{"a/a.go": "package a\n" + strings.Join(declarations, "\n")}
}

func TestEntries(t *testing.T) {
	const valid, checked = "valid(x) #0123abcd", "checks = ['valid(x) #0123abcd']"
	debt, allow := table("debt", "a.F", "1", ""), table("allow", "a.F", "1", "")
	until := func(day string) string { return table("debt", "a.F", "1", "expires = "+day) }
	for _, tt := range []struct {
		name, before, after string
		sites               []site.Site
		want                string
	}{
		{"approved", "", allow, nil, "approved"},
		{"promoted", until("2030-01-01"), allow, nil, "promoted"},
		{"demoted", allow, debt, nil, "entry-demoted"},
		{"demoted and repinned", allow, table("debt", "a.F", "2", ""), nil, "entry-demoted"},
		{"reworded", allow, table("allow", "a.F", "1", "reason = 'Some other words here.'"), nil, "reworded"},
		{"repinned", allow, table("allow", "a.F", "2", ""), nil, "repinned"},
		{"debt repinned", debt, table("debt", "a.F", "2", ""), nil, "repinned"},
		{"debt paid", debt, "", nil, "dropped"},
		{"debt added", "", debt, nil, "debt-added"},
		{"debt doubled", debt, debt + debt, nil, "debt-added"},
		{"debt swapped", debt, table("debt", "a.G", "2", ""), nil, "debt-added dropped"},
		{"promotion buys no room", debt, allow + table("debt", "a.F", "2", ""), nil, "debt-added promoted"},
		{"twins reordered", until("2030-01-01") + debt + allow, allow + debt + until("2030-01-01"), nil, ""},
		{"expiry set", debt, until("2030-01-01"), nil, ""},
		{"expiry sooner", until("2030-01-02"), until("2030-01-01"), nil, ""},
		{"expiry later", until("2030-01-01"), until("2030-01-02"), nil, "expiry-delayed"},
		{"expiry removed", until("2030-01-01"), debt, nil, "expiry-delayed"},
		{"expiry removed in a repin", until("2030-01-01"), table("debt", "a.F", "2", ""), nil, "expiry-delayed repinned"},
		{"check recorded", debt, table("debt", "a.F", "1", checked), nil, ""},
		{"check lost", table("debt", "a.F", "1", checked), debt, sites(call(2, "a.F", "fs.remove", "1", site.Debt)), "repinned"},
		{"check erased", table("debt", "a.F", "1", checked), debt, sites(call(2, "a.F", "fs.remove", "1", site.Debt, valid)), "check-erased"},
		{"check erased out of sight", table("debt", "a.F", "1", checked), debt, nil, "check-erased"},
	} {
		if got := told(compare(t, side{policy: tt.before}, side{policy: tt.after, sites: tt.sites})); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestDebtFollowsOnlyARename(t *testing.T) {
	const f, g = "func F() { rm() }", "func G() { rm() }"
	for _, tt := range []struct {
		before, after map[string]string
		want          string
	}{
		{source(f), source(g), "renamed"},
		{source(f), source(g, "func F() {}"), "debt-added dropped"},
		{source(f, "func G() {}"), source(g), "debt-added dropped"},
	} {
		got := told(compare(t,
			side{policy: table("debt", "a.F", "1", ""), files: tt.before, sites: sites(call(2, "a.F", "fs.remove", "1", site.Debt))},
			side{policy: table("debt", "a.G", "1", ""), files: tt.after, sites: sites(call(2, "a.G", "fs.remove", "1", site.Debt))}))
		if got != tt.want {
			t.Errorf("from %q to %q: got %q, want %q", tt.before, tt.after, got, tt.want)
		}
	}
}

func TestDebtIsInheritedOnlyForOldCodeUnderAStricterPolicy(t *testing.T) {
	const off, old, edited = "rules.disable = ['fs.remove']\n", "func F() { rm() }", "func F() { log(); rm() }"
	was := func(status site.Status) []site.Site { return sites(call(2, "a.F", "fs.remove", "1", status)) }
	for _, tt := range []struct {
		name, before, after string
		sites               []site.Site
		code, want          string
	}{
		{"rule enabled", off, "", was(site.Off), edited, "inherited"},
		{"rule enabled, base does not load", off, "", nil, old, "inherited"},
		{"rule enabled with new code", off, "", nil, edited, "debt-added"},
		{"tests enforced", "", "rules.tests = true\n", was(site.Off), old, "inherited"},
		{"test package dropped", "rules.test_packages = ['x.io/m/a']\n", "", was(site.Off), old, "inherited"},
		{"moved out of a test file", "", "", was(site.Off), old, "debt-added"},
		{"guard shrunk", "guard.packages = ['x.io/m/a']\n", "", was(site.Guard), old, "inherited"},
		{"proofs off", "", "rules.proofs = false\n", was(site.Proven), old, "inherited"},
		{"proof lost", "", "", was(site.Proven), edited, "debt-added"},
		{"check untrusted", "[[guard.check]]\nfunc = 'x.io/m/a.Own'\nrules = ['fs.*']\n", "", was(site.Routed), old, "inherited"},
		{"route lost", "", "", was(site.Routed), edited, "debt-added"},
		{"old violation", "", "", was(site.Violation), old, "debt-added"},
	} {
		got := told(compare(t,
			side{policy: tt.before, files: source(old), sites: tt.sites},
			side{policy: tt.after + table("debt", "a.F", "1", ""), files: source(tt.code), sites: was(site.Debt)}))
		if got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
	debt := table("debt", "a.F", "1", "")
	got := told(compare(t,
		side{policy: off, files: source(old), sites: was(site.Off)},
		side{policy: debt + debt, files: source("func F() { rm(); rm() }"), sites: append(was(site.Debt), was(site.Debt)...)}))
	if got != "debt-added inherited" {
		t.Errorf("with a copy of the site: got %q", got)
	}
}
