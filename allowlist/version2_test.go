package allowlist_test

import (
	_ "embed"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/destructlint/destructlint/allowlist"
)

//go:embed testdata/v2.toml
var golden2 string

// The first release let its users compare sinks.
var _ map[allowlist.Sink]bool

func version2() *allowlist.Policy {
	const remove = "example.com/app/vcs.(Backend).Remove"
	return &allowlist.Policy{
		Version: 2,
		Sinks: []allowlist.Sink{
			{Func: name(5, remove), Rule: name(6, "git.worktree-remove"), Inferred: true, Targets: "1", When: "2.Force !3 ?1[].Keep"},
			{Func: name(12, remove), Rule: name(13, "guard.unproven"), Inferred: true},
		},
		Disposables: []allowlist.Disposable{
			{Under: name(17, "example.com/app/paths.CacheDir"), TrustNames: true, Pin: "v2:0000000000000000000c", Reason: "Everything in it is downloaded again.", Line: 16},
			{Name: name(23, "*.pid"), Reason: "Written anew at each start.", Line: 22},
		},
		Entries: []allowlist.Entry{{Kind: allowlist.Debt, Line: 26, Site: allowlist.Site{
			Func: "app.main", Rule: "fs.remove-all", Call: "os.RemoveAll(dir)", Target: "<home>/.app/<id>", Pin: "v2:00000000000000000001",
			Checks: []string{"test of `dirty` #000000000000000a", "step `backup` #000000000000000b"},
		}}},
	}
}

func TestVersion2(t *testing.T) {
	for form, save := range savedForms() {
		if diff := cmp.Diff(version2(), mustParse(t, save(golden2))); diff != "" {
			t.Error(form, diff)
		}
	}
}

func TestVersion2Refuses(t *testing.T) {
	testRefusals(t, golden2, []refusal{
		{"v2:00000000000000000001", "v1:000000000001", 31, "destructlint upgrade"},
		{"v2:0000000000000000000c", "c", 19, `not a pin, which is "v2:"`},
		{`["1"]`, `["!1"]`, 8, "not an argument"},
		{`"!3"`, `"force"`, 9, "not an argument"},
		{"\"guard.unproven\"\ninferred = true", `"guard.unproven"`, 13, "cannot be the rule of a sink"},
		{"example.com/app/paths.CacheDir", "/var/cache", 17, "not a function, field or package variable"},
		{"under =", "undr =", 17, `did you mean "under"?`},
		{`name = "*.pid"`, "", 22, `either "under" or "name"`},
		{"trust_names = true", `name = "a.pid"`, 16, `either "under" or "name"`},
		{`"*.pid"`, "\"*.pid\"\ntrust_names = true", 22, `go with "under"`},
		{"*.pid", "*", 23, "nearly every file"},
		{"*.pid", "*.*", 23, "nearly every file"},
		{"*.pid", ".*", 23, "nearly every file"},
		{"*.pid", "*e*", 23, "nearly every file"},
		{"*.pid", "run/*.pid", 23, "last element only"},
		{"*.pid", "?*", 23, "only wildcard"},
		{"Written anew at each start.", "safe", 24, "placeholder"},
	})
}

func TestVersion2IsWrittenAsItIsRead(t *testing.T) {
	p := version2()
	for i := range p.Disposables {
		p.Disposables[i].Line = 0
	}
	start, _, _ := strings.Cut(golden2, "\n\n")
	got := mustEdit(t, start+"\n", allowlist.Change{Add: p.Entries, Declare: p.Disposables, AddSinks: []allowlist.Sink{p.Sinks[1], p.Sinks[0]}})
	if diff := cmp.Diff(golden2, got); diff != "" {
		t.Error(diff)
	}
}

func TestEditOfSinksAndDeclarations(t *testing.T) {
	p := version2()
	repinned, earlier := p.Disposables[0], p.Sinks[1]
	repinned.Pin, repinned.TrustNames, earlier.Func.Text = "v2:ffffffffffffffffffff", false, "example.com/app/a.F"
	change := allowlist.Change{
		RemoveSinks: p.Sinks[1:], AddSinks: []allowlist.Sink{earlier}, Declare: []allowlist.Disposable{repinned}, Retract: p.Disposables[1:],
	}
	tables := strings.Split(golden2, "\n\n")
	want := strings.Join([]string{
		tables[0], strings.Replace(tables[2], "vcs.(Backend).Remove", "a.F", 1), tables[1],
		strings.Replace(tables[3], "trust_names = true\npin = \"v2:0000000000000000000c", `pin = "v2:ffffffffffffffffffff`, 1), tables[5],
	}, "\n\n")
	for form, save := range savedForms() {
		if diff := cmp.Diff(save(want), mustEdit(t, save(golden2), change)); diff != "" {
			t.Error(form, diff)
		}
	}
}

func TestAnotherVersionNeedsOtherPins(t *testing.T) {
	text := "version = 1 # ours\n" + debtText("a.F")
	if _, err := allowlist.Edit([]byte(text), allowlist.Change{Version: 2}); err == nil {
		t.Error("a version 1 pin was left in a version 2 policy")
	}
	got := mustEdit(t, text, allowlist.Change{Version: 2, Replace: at(3, pinned2(debt("a.F")))})
	if want := strings.NewReplacer("= 1", "= 2", "v1:", "v2:00000000").Replace(text); !strings.HasPrefix(got, want) {
		t.Errorf("got:\n%s", got)
	}
}

func pinned2(e allowlist.Entry) allowlist.Entry {
	e.Pin = strings.Replace(e.Pin, "v1:", "v2:00000000", 1)
	return e
}

func TestALongListOfChecksIsPacked(t *testing.T) {
	e := pinned2(debt("a.F"))
	e.Checks = slices.Repeat([]string{"test of `dirty` #000000000000000a"}, 8)
	if got := mustEdit(t, "version = 2\n", adding(e)); strings.Count(got, "\n") != 8 {
		t.Errorf("want the checks on two lines, got:\n%s", got)
	}
}
