package allowlist_test

import (
	"os"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/destructlint/destructlint/allowlist"
)

func golden(t testing.TB) string {
	t.Helper()
	data, err := os.ReadFile("testdata/v1.toml")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func mustParse(t testing.TB, text string) *allowlist.Policy {
	t.Helper()
	policy, err := allowlist.Parse([]byte(text))
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, text)
	}
	return policy
}

func names(line int, texts ...string) []allowlist.Name {
	var all []allowlist.Name
	for _, text := range texts {
		all = append(all, name(line, text))
	}
	return all
}

func name(line int, text string) allowlist.Name { return allowlist.Name{Text: text, Line: line} }

func TestVersion1(t *testing.T) {
	const app = "example.com/app/"
	want := &allowlist.Policy{
		Version: 1,
		Rules: allowlist.Rules{
			Enable: names(5, "fs.overwrite", "git.clean"), Disable: names(6, "git.*"),
			Tests: true, TestPackages: names(8, app+"internal/testutil/..."), NoProofs: true,
		},
		Guard: allowlist.Guard{
			Packages:  names(12, app+"internal/safefs"),
			Functions: names(13, app+"vcs.discard", app+"vcs.(Repo).Drop", app+"vcs.Repo.Wipe"),
			Routed:    &allowlist.Routed{Packages: names(14, app+"internal/migrate"), Line: 14},
			Never:     names(15, app+"internal/notes/..."),
			Replace:   []allowlist.Replacement{{From: name(18, "os.RemoveAll"), To: name(18, app+"internal/safefs.RemoveAll")}},
			Checks:    []allowlist.Check{{Func: name(21, app+"internal/safefs.MustOwn"), Rules: names(22, "fs.*", "custom.purge")}},
		},
		Sinks:    []allowlist.Sink{{Func: name(25, "example.com/blob.(*Bucket).Purge"), Rule: name(26, "custom.purge")}},
		Commands: []allowlist.Command{{Words: []string{"trash", "--empty"}, Rule: name(30, "shell.rm")}},
		Exclude:  []allowlist.Exclusion{{File: name(33, "tools/gen.go"), Reason: "A template that no build includes."}},
		Entries: []allowlist.Entry{{
			Site: allowlist.Site{Func: "app.main", Rule: "custom.purge", Call: "b.Purge()", Pin: "v1:000000000001", Checks: []string{"force #0000000a"}},
			Kind: allowlist.Debt, Reason: "legacy", Owner: "storage", Expires: time.Date(2027, 6, 1, 0, 0, 0, 0, time.UTC), Line: 36,
		}, {
			Site: allowlist.Site{
				Func: "internal/cache.(*Store).Evict", Rule: "fs.remove-all", Call: "os.RemoveAll(s.dir(key))",
				Pin: "v1:9f2c41d07be3", Checks: []string{"validKey(key) #1f0c22ab"},
			},
			Kind: allowlist.Allow, Reason: "Cache entries are rebuilt on demand.", Line: 46,
		}},
	}
	if diff := cmp.Diff(want, mustParse(t, golden(t))); diff != "" {
		t.Error(diff)
	}
}
