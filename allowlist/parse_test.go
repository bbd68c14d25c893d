package allowlist_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/pelletier/go-toml/v2"

	"github.com/destructlint/destructlint/allowlist"
)

// TestParseRefuses spoils the golden policy in one place each time.
func TestParseRefuses(t *testing.T) {
	testRefusals(t, golden(t), []refusal{
		{"version = 1\n", "", 1, "version is missing"},
		{"version = 1", "version = 3\nnew = 1", 2, "unknown version 3"},
		{"version = 1", `version = "1"`, 2, "must be the number 1 or 2, not a string"},
		{"[rules]", "[Rules]", 4, `did you mean "rules"?`},
		{"[rules]", "[[rules]]", 4, "must be a table, not an array"},
		{"tests = true", "TESTS = true", 7, `did you mean "tests"?`},
		{"tests = true", "colour = true", 7, "the keys there are enable, disable"},
		{"tests = true", `tests = "true"`, 7, "true or false, not a string"},
		{"tests = true", "tests = true\ntests = false", 8, "already defined on line 7"},
		{"tests = true", "tests = yes", 7, "not valid TOML"},
		{"tests = true", "tests =\u00a0true", 7, "unexpected character U+00A0"},
		{"tests = true\n", "tests = true\r", 7, "CR alone"},
		{"[guard]", "[rules]", 11, "already defined on line 4"},
		{`["git.*"]`, `"git.*"`, 6, "an array of strings, not a string"},
		{`["git.*"]`, "[\n1]", 7, "must be a string, not an integer"},
		{`"git.*"`, `"gti.*"`, 6, `did you mean "git.*"?`},
		{`"git.*"`, `"git"`, 6, `did you mean "git.*"?`},
		{`"git.*"`, `"reset-hard"`, 6, `did you mean "git.reset-hard"?`},
		{`"git.*"`, `"*"`, 6, "unknown rule"},
		{`"git.*"`, `"git.clean"`, 6, "disabled here and enabled on line 5"},
		{`"git.*"`, `"custom.prge"`, 6, `no [[sink]] or [[command]] defines the rule "custom.prge"; did you mean "custom.purge"?`},
		{"example.com/app/internal/notes/...", "./notes", 15, "not a package"},
		{"internal/notes/...", ".../notes", 15, "not a package"},
		{"internal/notes/...", "notes/*", 15, "not a package"},
		{"example.com/app/vcs.discard", "discard", 13, "not a function"},
		{"example.com/app/vcs.discard", "example.com/app/vcs", 13, "not a function"},
		{"example.com/app/vcs.discard", "(*os.Root).Remove", 13, "not a function"},
		{`"os.RemoveAll" =`, "os.RemoveAll =", 18, "needs quotes"},
		{`"os.RemoveAll" =`, "RemoveAll =", 18, "not a function"},
		{`["fs.*", "custom.purge"]`, "[]", 22, "must not be empty"},
		{`"--empty"`, `""`, 29, "must not be empty"},
		{`"shell.rm"`, `"hazard.dry-run"`, 30, "cannot be the rule of a sink"},
		{`"shell.rm"`, `"shell.rn"`, 30, `did you mean "shell.rm"?`},
		{`"shell.rm"`, `"costum.trash"`, 30, `did you mean "custom.trash"?`},
		{"tools/gen.go", "../gen.go", 33, "relative to the module"},
		{"tools/gen.go", "tools/*.go", 33, "one file"},
		{"A template that no build includes.", "generated", 34, "placeholder"},
		{"app.main", "app.*", 37, "without wildcards"},
		{"2027-06-01", `"2027-06-01"`, 44, "a date without quotes"},
		{"2027-06-01", "2027-02-30", 44, "date"},
		{"2027-06-01", "0001-01-01", 44, "not a valid date"},
		{"2027-06-01", "2027-06-01T00:00:00Z", 44, "not a time"},
		{"[[allow]]", "[allow]", 46, "written [[allow]]"},
		{`"fs.remove-all"`, `"fs.*"`, 48, "is a family"},
		{"v1:9f2c41d07be3", "v1:9F2C41D07BE3", 50, "not a pin"},
		{"v1:9f2c41d07be3", "v3:9f2c41d07be3", 50, "not a pin"},
		{"v1:9f2c41d07be3", "v2:9f2c41d07be3", 50, "destructlint upgrade"},
		{`pin = "v1:9`, "target = 'x'\npin = \"v1:9", 50, "destructlint upgrade"},
		{"[[sink]]", "[[sink]]\ninferred = true", 25, "destructlint upgrade"},
		{"[[sink]]", "[[disposable]]\n[[sink]]", 24, "destructlint upgrade"},
		{`reason = "Cache`, `# reason = "Cache`, 46, `lacks the key "reason"`},
		{`reason = "Cache`, `raeson = "Cache`, 52, `did you mean "reason"?`},
		{`reason = "Cache`, "expires = 2027-06-01\nreason = \"Cache", 52, `unknown key "expires" in [[allow]]`},
		{"[[allow]]", "<<<<<<< HEAD\n[[allow]]", 46, "merge conflict"},
		{"#", "\xff\xfe#\x00", 1, "UTF-16"},
		{"#", "#\x00", 1, "UTF-16"},
		{"#", strings.Repeat("#", allowlist.MaxSize), 1, "limit of 16 MiB"},
		{"true", strings.Repeat("[", 17) + strings.Repeat("]", 17), 7, "limit of 16 levels"},
		{"true", strings.Repeat("[", 100_000), 7, "limit of 16 levels"},
		{"tests", strings.Repeat("a.", 1000) + "a", 7, "limit of 16 levels"},
	})
}

// A refusal is an edit that spoils a policy, with the error that it must give.
type refusal struct {
	old, new string
	line     int
	want     string
}

func testRefusals(t *testing.T, text string, tests []refusal) {
	for _, test := range tests {
		policy, err := allowlist.Parse([]byte(strings.Replace(text, test.old, test.new, 1)))
		fault, ok := err.(*allowlist.Error)
		if policy != nil || !ok || fault.Line != test.line || !strings.Contains(fault.Message, test.want) {
			t.Errorf("with %.40q: got %v; want only line %d: …%s…", test.new, err, test.line, test.want)
		}
	}
}

func TestParseBoundsItsErrors(t *testing.T) {
	_, err := allowlist.Parse([]byte(head + strings.Repeat("[[debt]]\n", 100)))
	lines := strings.Split(fmt.Sprint(err), "\n")
	if first, ok := errors.AsType[*allowlist.Error](err); !ok || first.Line != 2 || len(lines) != 21 || !strings.HasSuffix(lines[20], "too many errors") {
		t.Errorf("got %v", err)
	}
}

func TestSpellingsReadTheSame(t *testing.T) {
	const entry = `func = "a.F", rule = "fs.remove", pin = "` + somePin + `", reason = "one\ntwo é"`
	spellings := []string{
		head + "[rules]\nenable = [\"fs.*\"]\n[guard.replace]\n\"os.Remove\" = \"g.Remove\"\n[guard]\nrouted = []\n[[allow]]\n" + strings.ReplaceAll(entry, ", ", "\n") + "\n",
		head + `rules = {enable = ['fs.*']}` + "\n" + `guard = {routed = [], replace = {'os.Remove' = "g.Remove"}}` + "\nallow = [{" + entry + "}]\n",
		`"version" = 0x1
rules . 'enable' = [
	"""fs.*""", # why
]
guard.replace."os.Remove" = '''g.Remove'''
guard.routed = [ ]
[[ "allow" ]]
"f\u0075nc" = "a.F"
reason = """
one
two \
   \u00e9"""
rule='fs.remove'
pin='` + somePin + "'\n",
	}
	want := mustParse(t, spellings[0])
	if want.Guard.Routed == nil || want.Entries[0].Reason != "one\ntwo é" {
		t.Fatalf("misread: %+v", want)
	}
	lines := cmp.Options{cmpopts.IgnoreFields(allowlist.Name{}, "Line"), cmpopts.IgnoreFields(allowlist.Entry{}, "Line"), cmpopts.IgnoreFields(allowlist.Routed{}, "Line")}
	for i, text := range spellings {
		for form, save := range savedForms() {
			if diff := cmp.Diff(want, mustParse(t, save(text)), lines); diff != "" {
				t.Errorf("spelling %d, %s: %s", i, form, diff)
			}
		}
	}
}

func TestCheckReason(t *testing.T) {
	for _, reason := range []string{
		"Rebuilt on demand", "Todo lists are exported first.", "Данные можно восстановить", "캐시는 다시 만들어집니다",
		"缓存可以随时重建", "キャッシュは再生成できる", "แคชสร้างใหม่ได้", "tmp目录每次重建", "यह अस्थायी फ़ाइल है",
	} {
		if err := allowlist.CheckReason(reason); err != nil {
			t.Error(err)
		}
	}
	for _, reason := range []string{
		"", " \n", "TODO", "safe", "it’s safe", "…", "- - -", "ok OK ok.", "TODO explain this later", "todo: explain this later",
		"<why it is safe>", "安全", "安全です", "безопасно", "one two \xff three",
	} {
		if allowlist.CheckReason(reason) == nil {
			t.Errorf("%q is accepted", reason)
		}
	}
}

// FuzzParse holds that whatever Parse accepts is TOML to go-toml's decoder too.
func FuzzParse(f *testing.F) {
	for _, text := range []string{golden(f), annotated, head + "guard.never = []\n[guard.replace]\n[[guard.check]]\n[guard]\n", head + "rules = {}\n[rules]\n"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, err := allowlist.Parse([]byte(text))
		if err == nil {
			if err := toml.Unmarshal([]byte(strings.TrimPrefix(text, "\ufeff")), new(map[string]any)); err != nil {
				t.Errorf("accepted, but go-toml says: %v", err)
			}
		} else if fault, ok := errors.AsType[*allowlist.Error](err); !ok || fault.Line < 1 || fault.Line > strings.Count(text, "\n")+1 {
			t.Errorf("an error without a line of the file: %v", err)
		}
	})
}
