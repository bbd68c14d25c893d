package argv

import (
	"strings"
	"testing"
)

func only(t *testing.T, script string) Finding {
	t.Helper()
	found := readScript(script, Process)
	if len(found) != 1 {
		t.Fatalf("%q: %d findings", script, len(found))
	}
	return found[0]
}

// The scripts of one row mean the same, and those of different rows do not.
func TestMeanings(t *testing.T) {
	rows := make(map[string]string)
	for _, row := range [][]string{
		{"git clean -fd", "git clean -d --force -q", "sudo git -C d --no-pager clean -qdf", "git clean -f --no-quiet -d --"},
		{"git clean -fdx"},
		{"git clean -fd -e a", "git clean --exclude=a -df", "git clean -fdea"},
		{"git clean -fd a"},
		{"git --work-tree a clean -fd"},
		{"git push -f o a", "git push o a --force --progress"},
		{"git push -f a o"},
		{"git push -f --first a --second b"},
		{"git push -f --second a --first b"},
		{"git stash drop", "git stash drop -q"},
		{"git stash clear"},
		{"rm -r a", "rm -Rv -- a"},
		{"rm a -- -r"},
		{"rsync --delete --include a --exclude b c d", "rsync -v --delete --include=a --exclude b c d"},
		{"rsync --delete --exclude b --include a c d"},
		{"find d -name a -delete", "find d -name a -print -delete"},
		{"find d -delete -name a"},
		{"ls a | xargs rm"},
		{"ls b | xargs rm"},
	} {
		want := strings.Join(only(t, row[0]).Meanings, " | ")
		if other, taken := rows[want]; taken {
			t.Errorf("%q and %q both mean %q", other, row[0], want)
		}
		rows[want] = row[0]
		for _, script := range row[1:] {
			if got := strings.Join(only(t, script).Meanings, " | "); got != want {
				t.Errorf("%q means %q, but %q means %q", script, got, row[0], want)
			}
		}
	}
}

func TestSubjects(t *testing.T) {
	for script, want := range map[string]string{
		"git reset --hard …":         "uncommitted changes",
		"git clean -f":               "untracked files",
		"git clean -f -e x a b":      "untracked files in a, b",
		"git branch -D topic/… $old": "branch topic/…, $old",
		"git checkout -B … main":     "branch …",
		"git checkout main a":        "uncommitted changes to a",
		"git checkout -- a":          "uncommitted changes to a",
		"git worktree remove -f …":   "worktree …",
		"rm …":                       "",
	} {
		if got := only(t, script).Subject; got.Text != want || len(got.Names) != strings.Count(want, "…") {
			t.Errorf("%q: got %+v, want %q", script, got, want)
		}
	}
}
