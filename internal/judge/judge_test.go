package judge_test

import (
	"testing"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/site"
)

const (
	remove   = "fs.remove-all"
	needless = "note:needless-entry"
	stale    = "FAIL:stale-entry"
)

func sites(all ...site.Site) []site.Site { return all }

func TestAnEntryOfAnExemptSiteIsANote(t *testing.T) {
	for _, version := range []int{1, 2} {
		entry := policy(version, debt("F", remove, "wipe(dir)", "11"))
		for _, status := range []site.Status{site.Proven, site.Routed, site.Advice} {
			same, edited := found("F", remove, "wipe(tmp)", "11", status), found("F", remove, "wipe(dir)", "22", status)
			trial{policy: entry, sites: sites(same)}.expect(t, "same pin", string(status)+" "+needless, string(status))
			trial{policy: entry, sites: sites(edited)}.expect(t, "same call", string(status)+" "+needless, string(status))
		}
		trial{policy: entry, sites: sites(found("F", remove, "wipe(dir)", "11", site.Off))}.expect(t, "off", "off "+needless, "off "+needless)
		trial{policy: entry, sites: sites(found("F", remove, "wipe(tmp)", "22", site.Proven)), code: "func F() { wipe(tmp) }"}.
			expect(t, "another call is proven", "proven "+stale, "proven "+stale)
	}
}

func TestACallThatIsNoSiteAnyMore(t *testing.T) {
	for _, test := range []struct {
		name, rule, call, body string
		remains                bool
	}{
		{"a wrapper's caller", remove, "s.wipe(dir, 1)", "s.wipe(\ndir, // why\n1,\n)", true},
		{"with renamed locals", remove, "s.wipe(dir)", "store.wipe(path)", true},
		{"cut short", "shell.rm", `sh("rm x", "and so o…`, `sh("rm  x", "and so on")`, true},
		{"a hazard", "hazard.parent-dir", "os.RemoveAll(dir)", "os.RemoveAll(dir)", true},
		{"deleted", remove, "wipe(dir)", "use(dir)", false},
		{"commented out", remove, "wipe(dir)", "// wipe(dir)\n", false},
		{"another argument", remove, "wipe(dir)", "use(dir); wipe(other)", false},
		{"another function", remove, "wipe(dir)", "other.wipe(dir)", false},
		{"routed by hand", remove, "os.RemoveAll(dir)", "safe.RemoveAll(dir)", false},
		{"another command line", "git.clean", "git(args...)", "git(others...)", false},
		{"an entry without its call", remove, "", "wipe(dir)", false},
	} {
		tr := trial{policy: policy(1, debt("F", test.rule, test.call, "11")), code: "func F() {" + test.body + "}"}
		if test.remains {
			tr.expect(t, test.name, needless, "")
		} else {
			tr.expect(t, test.name, stale, stale)
		}
	}
}

func TestOneCallAccountsForOneEntry(t *testing.T) {
	twins := policy(1, debt("F", remove, "wipe(a)", "11"), debt("F", remove, "wipe(b)", "22"))
	tr := trial{policy: twins, code: "func F() { wipe(a) }"}
	tr.expect(t, "no site", stale+" "+needless, stale)
	tr.sites = sites(found("F", remove, "wipe(a)", "11", site.Violation))
	tr.expect(t, "a site", "debt "+stale, "debt "+stale)
}

func TestARenamedFunction(t *testing.T) {
	const renamed = "debt note:renamed-entry"
	entry := debt("Old", remove, "wipe(dir)", "11", check("test of `dirty`", "33"))
	moved := found("New", remove, "wipe(dir)", "11", site.Violation, entry.Checks...)
	trial{policy: policy(2, entry), sites: sites(moved)}.expect(t, "version 2", renamed, renamed)
	trial{policy: policy(1, entry), sites: sites(moved)}.expect(t, "version 1", "violation "+stale, "violation "+stale)

	unchecked, elsewhere, original := moved, moved, moved
	unchecked.Checks, elsewhere.Func, original.Func = nil, "b.New", "a.Old"
	trial{policy: policy(2, entry), sites: sites(unchecked)}.expect(t, "a lost check", "violation "+stale, "violation "+stale)
	trial{policy: policy(2, entry), sites: sites(elsewhere)}.expect(t, "another package", "violation "+stale, "violation "+stale)
	trial{policy: policy(2, entry), sites: sites(moved, original)}.expect(t, "a copy", "violation debt", "violation debt")

	hidden := trial{policy: policy(2, entry), sites: sites(moved), unread: "func Old() { wipe(dir) }", oneHost: true}
	if got := outcome(hidden.judge(t)); got != "violation" {
		t.Errorf("a copy of another platform's site: got %q", got)
	}
	never := policy(2, entry)
	never.Guard.Never = []allowlist.Name{{Text: "x.io/m/a"}}
	trial{policy: never, sites: sites(moved)}.expect(t, "under never", "violation FAIL:forbidden-entry", "violation FAIL:forbidden-entry")
}

func TestLapsesOfVersion2(t *testing.T) {
	dirty, backup := check("test of `dirty`", "33"), check("step `backup`", "44")
	entry := debt("F", remove, "wipe(dir)", "11", dirty, backup)
	entry.Target = "<cache>/<id>"
	for _, test := range []struct {
		pin, target string
		checks      []string
		want        string
	}{
		{"12", "<cache>/<key>", []string{check("test of `changed`", "53"), backup}, ""},
		{"22", "<cache>", entry.Checks, "the target was <cache>/<id> and is now <cache>"},
		{"22", "<cache>/<id>", entry.Checks, "something that feeds the call has changed"},
		{"11", "<cache>/<id>", []string{backup}, "the test of `dirty` is gone"},
		{"11", "<cache>/<id>", []string{check("test of `dirty`", "55")}, "the test of `dirty` has changed, and the step `backup` is gone"},
	} {
		s := found("F", remove, "wipe(dir)", test.pin, site.Violation, test.checks...)
		s.Pinned = test.target
		got := trial{policy: policy(2, entry), sites: sites(s)}.judge(t).Sites[0]
		if got.Lapse != test.want || (got.Status == site.Debt) != (test.want == "") {
			t.Errorf("got %s, %q; want %q", got.Status, got.Lapse, test.want)
		}
	}
}
