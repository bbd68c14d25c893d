package allowlist_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/destructlint/destructlint/allowlist"
)

const (
	head      = "version = 1\n"
	somePin   = "v1:0123456789ab"
	theReason = "The cache is rebuilt on demand."
)

func debt(function string) allowlist.Entry {
	return allowlist.Entry{Kind: allowlist.Debt, Site: allowlist.Site{Func: function, Rule: "fs.remove", Pin: somePin}}
}

func allow(function string) allowlist.Entry {
	e := debt(function)
	e.Kind, e.Reason = allowlist.Allow, theReason
	return e
}

func at(line int, e allowlist.Entry) []allowlist.Entry {
	e.Line = line
	return []allowlist.Entry{e}
}

func debtText(function string) string {
	return fmt.Sprintf("\n[[debt]]\nfunc = %q\nrule = \"fs.remove\"\npin = %q\n", function, somePin)
}

func allowText(function string) string {
	return strings.Replace(debtText(function), "debt", "allow", 1) + fmt.Sprintf("reason = %q\n", theReason)
}

func adding(entries ...allowlist.Entry) allowlist.Change { return allowlist.Change{Add: entries} }

func mustEdit(t testing.TB, text string, c allowlist.Change) string {
	t.Helper()
	result, err := allowlist.Edit([]byte(text), c)
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, text)
	}
	return string(result)
}

const annotated = head + `
# above
[[ "debt" ]] # header
  func = 'b.F' # name
  rule = "fs.remove"
  # inside
  pin   =   """v1:0123456789ab"""
  checks = [ # opening
    # one
    # two
    "x #00000001", # element
  ] # closing
  owner = "me" # owner
`

func TestEdit(t *testing.T) {
	promoted := allow("b.F")
	promoted.Pin, promoted.Checks = "v1:ffffffffffff", []string{"x #00000001", "y #00000002"}
	renamed := debt("z.F")
	renamed.Checks, renamed.Owner = []string{"x #00000001"}, "me"
	tests := map[string]struct {
		before string
		change allowlist.Change
		after  string
	}{
		"sorted whatever the kind": {
			head + debtText("b.F") + debtText("d.F"), adding(allow("e.F"), allow("a.F"), allow("c.F")),
			head + allowText("a.F") + debtText("b.F") + allowText("c.F") + debtText("d.F") + allowText("e.F"),
		},
		"kinds that the author keeps apart": {
			head + allowText("x.F") + debtText("a.F"), adding(allow("b.F"), debt("y.F")),
			head + allowText("b.F") + allowText("x.F") + debtText("a.F") + debtText("y.F"),
		},
		"notes stay with their entry": {
			head + "\n# about b" + debtText("b.F") + "# more about b\n\n[rules]\n", adding(debt("a.F"), debt("c.F")),
			head + debtText("a.F") + "\n# about b" + debtText("b.F") + "# more about b\n" + debtText("c.F") + "\n[rules]\n",
		},
		"sections and exclusions": {
			head + "\n# --- a ---\n",
			allowlist.Change{
				Add: []allowlist.Entry{debt("a/b.F"), debt("a.F")}, Sections: []string{"a/b", "a", "a/b", "x\n[rules]"},
				Exclude: []allowlist.Exclusion{{File: name(0, "x.go"), Reason: "Nothing builds it."}},
			},
			head + "\n[[exclude]]\nfile = \"x.go\"\nreason = \"Nothing builds it.\"\n\n# --- a ---\n" + debtText("a.F") + "\n# --- a/b ---\n" + debtText("a/b.F"),
		},
		"a heading among keys is no place for a table": {
			head + "[rules]\n# --- a ---\ntests = true\n", adding(debt("a.F")),
			head + "[rules]\n# --- a ---\ntests = true\n" + debtText("a.F"),
		},
		"removal keeps the comments": {
			annotated + debtText("c.F"), allowlist.Change{Remove: at(4, debt("b.F"))},
			head + "\n# above\n# header\n# name\n  # inside\n# opening\n    # one\n    # two\n# element\n# closing\n# owner\n" + debtText("c.F"),
		},
		"replacement touches only what differs": {
			annotated, allowlist.Change{Replace: at(4, promoted)}, head + `
# above
[[ allow ]] # header
  func = 'b.F' # name
  rule = "fs.remove"
  # inside
  pin   =   "v1:ffffffffffff"
# opening
    # one
    # two
# element
  checks = [
  "x #00000001",
  "y #00000002",
] # closing
  reason = "The cache is rebuilt on demand."
# owner
`,
		},
		"a renamed entry moves with its comments": {
			annotated + debtText("c.F"), allowlist.Change{Replace: at(4, renamed)},
			head + debtText("c.F") + strings.Replace(annotated[len(head):], "'b.F'", `"z.F"`, 1),
		},
		"an inline array of the other kind": {
			head + "allow = []\n", adding(debt("a.F")), head + "allow = []\n" + debtText("a.F"),
		},
	}
	for title, test := range tests {
		for form, save := range savedForms() {
			t.Run(title+"/"+form, func(t *testing.T) {
				if diff := cmp.Diff(save(test.after), mustEdit(t, save(test.before), test.change)); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

func savedForms() map[string]func(string) string {
	crlf := func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }
	cut := func(s string) string { return strings.TrimSuffix(s, "\n") }
	return map[string]func(string) string{
		"plain": strings.Clone, "CRLF": crlf, "no final newline": cut,
		"BOM":       func(s string) string { return "\ufeff" + s },
		"all three": func(s string) string { return "\ufeff" + crlf(cut(s)) },
	}
}

func TestEditRefuses(t *testing.T) {
	unreasoned, garbled, odd := allow("a.F"), debt("a.F"), debt("a.F")
	unreasoned.Reason, garbled.Call, odd.Kind = "ok", "\xff", "rules"
	inline := head + `debt = [{func = "a.F", rule = "fs.remove", pin = "` + somePin + `"}]`
	tests := []struct {
		text   string
		change allowlist.Change
		want   string
	}{
		{inline, adding(debt("b.F")), "line 2: debt is an inline array"},
		{inline, allowlist.Change{Remove: at(2, debt("a.F"))}, "line 2: debt is an inline array"},
		{inline, allowlist.Change{Replace: at(2, allow("a.F"))}, "line 2: debt is an inline array"},
		{head, allowlist.Change{Remove: at(1, debt("a.F"))}, "one that the policy lacks"},
		{head + debtText("a.F"), allowlist.Change{Remove: at(3, odd), Replace: at(3, allow("a.F"))}, "twice"},
		{head, adding(unreasoned), "placeholder"},
		{head, adding(garbled), "not those intended"},
		{head, adding(odd), "unknown kind"},
		{"", adding(debt("a.F")), "version is missing"},
	}
	for _, test := range tests {
		if got, err := allowlist.Edit([]byte(test.text), test.change); got != nil || !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("Edit(%q) = %q, %v; want an error with %q", test.text, got, err, test.want)
		}
	}
}

func TestHostileTextStaysText(t *testing.T) {
	e := allow("a.F")
	e.Reason = "one two three\"\n[rules]\ndisable = [\"fs.*\"]\r\n''' \"\"\" \\u0041 \x00\x1b\x7f \u202e \U000e0041 é"
	text := mustEdit(t, head, adding(e))
	if strings.Count(text, "\n") != 7 || strings.ContainsAny(text, "\r\x00\x1b\x7f\u202e\U000e0041") {
		t.Errorf("not escaped: %q", text)
	}
	if diff := cmp.Diff(&allowlist.Policy{Version: 1, Entries: at(3, e)}, mustParse(t, text)); diff != "" {
		t.Error(diff)
	}
}

// FuzzEdit holds that a readable policy takes every edit, and that adding an
// entry and removing it again leaves no trace.
func FuzzEdit(f *testing.F) {
	for _, text := range []string{golden(f), mustEdit(f, golden2, allowlist.Change{Version: 2}), annotated + debtText("c.F"), head + "\n# --- a ---\n# note\n", head + allowText("x.F") + "# note" + debtText("a.F")} {
		for _, save := range savedForms() {
			f.Add(save(text), "call(\"x\")\n", uint8(0))
		}
	}
	f.Fuzz(func(t *testing.T, text, call string, pick uint8) {
		policy, err := allowlist.Parse([]byte(text))
		if err != nil {
			return
		}
		e := allow(string('a'+rune(pick%26)) + ".Fuzzed")
		if policy.Version == 2 {
			e = pinned2(e)
		}
		e.Call, e.Checks = strings.ToValidUTF8(call, ""), slices.Repeat([]string{"c"}, int(pick%3))
		try := func(c allowlist.Change) []byte {
			result, err := allowlist.Edit([]byte(text), c)
			if err != nil && !strings.Contains(err.Error(), "inline array") {
				t.Fatalf("%+v: %v", c, err)
			}
			return result
		}
		if added := try(adding(e)); added != nil && !strings.Contains(text, "Fuzzed") {
			entries := mustParse(t, string(added)).Entries
			i := slices.IndexFunc(entries, func(x allowlist.Entry) bool { return x.Func == e.Func })
			if got := mustEdit(t, string(added), allowlist.Change{Remove: entries[i : i+1]}); got != text {
				t.Errorf("adding and removing gave %q", got)
			}
		}
		try(allowlist.Change{Remove: policy.Entries, Add: []allowlist.Entry{e}, Sections: []string{call, "b"}, Exclude: policy.Exclude})
		var moved, kept []allowlist.Entry
		for _, old := range policy.Entries {
			moved = append(moved, at(old.Line, e)...)
			kept = append(kept, at(old.Line, e)...)
			kept[len(kept)-1].Func, kept[len(kept)-1].Rule = old.Func, old.Rule
		}
		try(allowlist.Change{Version: 2, Remove: policy.Entries, RemoveSinks: policy.Sinks, AddSinks: policy.Sinks, Declare: policy.Disposables})
		try(allowlist.Change{Replace: moved})
		try(allowlist.Change{Replace: kept})
	})
}

func BenchmarkEntries(b *testing.B) {
	for _, n := range []int{1_000, 10_000} {
		var c allowlist.Change
		for i := range n {
			c.Add = append(c.Add, allow(fmt.Sprintf("p%d.F%d", i%100, i)))
		}
		text := mustEdit(b, head, c)
		b.Run(fmt.Sprint("parse/", n), func(b *testing.B) {
			for b.Loop() {
				mustParse(b, text)
			}
		})
		b.Run(fmt.Sprint("double/", n), func(b *testing.B) {
			for b.Loop() {
				mustEdit(b, text, c)
			}
		})
	}
}
