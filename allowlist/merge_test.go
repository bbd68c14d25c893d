package allowlist_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/destructlint/destructlint/allowlist"
)

// merge has git merge two edits of base, and reports whether it could.
func merge(t *testing.T, base string, ours, theirs allowlist.Change) (text string, clean bool) {
	t.Helper()
	dir := t.TempDir()
	for file, text := range map[string]string{"base": base, "ours": mustEdit(t, base, ours), "theirs": mustEdit(t, base, theirs)} {
		if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	git := exec.Command("git", "merge-file", "-p", "ours", "base", "theirs")
	git.Dir, git.Env = dir, []string{"HOME=" + dir, "GIT_CONFIG_NOSYSTEM=1"}
	out, err := git.Output()
	if len(out) == 0 {
		t.Fatal(err)
	}
	return string(out), err == nil
}

// Every pair of edits in two packages that have headings merges, and gives the
// file that making both edits in turn would.
func TestEditsOfDifferentPackagesMerge(t *testing.T) {
	packages := []string{"a", "b", "c", "d"}
	base := mustEdit(t, head, allowlist.Change{Sections: packages, Add: []allowlist.Entry{debt("a.M"), debt("b.M")}})
	edits := map[string][]allowlist.Change{}
	for _, pkg := range packages {
		edits[pkg] = []allowlist.Change{adding(allow(pkg + ".A")), adding(debt(pkg + ".Z"))}
	}
	for i, e := range mustParse(t, base).Entries {
		edits[packages[i]] = append(edits[packages[i]], allowlist.Change{Remove: at(e.Line, e)}, allowlist.Change{Replace: at(e.Line, allow(e.Func))})
	}
	for i, pkg := range packages[1:] {
		for _, ours := range edits[packages[i]] {
			for _, theirs := range edits[pkg] {
				// The later package goes first, so that the lines of the earlier one hold.
				want := mustEdit(t, mustEdit(t, base, theirs), ours)
				if got, clean := merge(t, base, ours, theirs); !clean || got != want {
					t.Errorf("%+v and %+v merge to:\n%s", ours, theirs, got)
				}
			}
		}
	}
}

func TestAdditionsAtOnePlaceConflict(t *testing.T) {
	text, clean := merge(t, head, adding(allow("a.F")), adding(allow("b.F")))
	if _, err := allowlist.Parse([]byte(text)); clean || err == nil || !strings.Contains(err.Error(), "merge conflict") {
		t.Errorf("got %v for:\n%s", err, text)
	}
}

func TestNewPackagesWithNeighbouringNamesMerge(t *testing.T) {
	base := mustEdit(t, head, allowlist.Change{Version: 2, Sections: []string{"app"}, Add: []allowlist.Entry{pinned2(debt("app.M"))}})
	// The last pair selects the first and the last slot.
	for _, pair := range [][2]string{{"a", "b"}, {"internal/v1", "internal/v2"}, {"store/cache", "store/cachy"}, {"apo", "apq"}, {"|", "{"}} {
		ours, theirs := adding(pinned2(allow(pair[0]+".F")), pinned2(debt(pair[0]+".(*T).M"))), adding(pinned2(allow(pair[1]+".F")))
		want := mustEdit(t, mustEdit(t, base, theirs), ours)
		if got, clean := merge(t, base, ours, theirs); !clean || got != want {
			t.Errorf("%q merge to:\n%s", pair, got)
		}
		if got := mustEdit(t, want, allowlist.Change{Remove: mustParse(t, want).Entries[1:]}); got != base {
			t.Errorf("removing %q again leaves:\n%s", pair, got)
		}
	}
}
