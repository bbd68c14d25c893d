package gitguard

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/destructlint/destructlint/guard"
)

// Each case turns a text into the bytes that a checkout has under its settings.
func TestBackupAppliesUnderConversions(t *testing.T) {
	for name, c := range map[string]struct {
		set    func(work site)
		onDisk func(text string) string
	}{
		"autocrlf": {func(work site) { work.git("config", "core.autocrlf", "true") }, strings.NewReplacer("\n", "\r\n").Replace},
		"encoding": {
			func(work site) { work.write(".git/info/attributes", "t text working-tree-encoding=UTF-16LE\n") },
			func(text string) string { return strings.Join(strings.Split(text, ""), "\x00") + "\x00" },
		},
		"filter": {func(work site) { work.filter("t", "tr A-Z a-z", "tr a-z A-Z") }, strings.ToUpper},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			up, work := cloned(t)
			c.set(work)
			up.commit("t", "a\nb\nc\nd\ne\n")
			work.git("pull", "-q")
			work.equal(work.expect(guard.Replaced, nil)(work.reset("main")()).SavedAt, "") // a conversion is no edit

			up.commit("t", "a\nb\nc\nd\ntheirs\n")
			work.git("fetch", "-q")
			edited := c.onDisk("mine\nb\nc\nd\ne\n")
			work.write("t", edited)
			v := work.expect(guard.Replaced, nil)(work.reset("main", Backup())())
			work.saved(v, map[string]string{"^2^2:t": strings.TrimSuffix(edited, "\n")})
			work.git("stash", "apply", "--index", v.SavedAt)
			work.equal(work.files()["t"], c.onDisk("mine\nb\nc\nd\ntheirs\n"))
		})
	}
}

func TestResetUndoesASavedEditThatAFilterHides(t *testing.T) {
	_, work := cloned(t)
	work.filter("a", "sed s/LOCAL//", "")
	work.write("a", "oneLOCAL")
	work.git("add", "a")
	work.saved(work.expect(guard.Replaced, nil)(work.reset("main", Backup())()), map[string]string{":a": "oneLOCAL"})
	work.equal(work.files()["a"], "one")
}

func TestResetOfAFlaggedFileThatWasOnlyTouched(t *testing.T) {
	for _, opts := range [][]Option{nil, {UnprovenForce()}} {
		up, work := cloned(t)
		up.commit("a", "two")
		work.git("fetch", "-q")
		work.git("update-index", "--skip-worktree", "a")
		work.git("update-index", "--assume-unchanged", "d/f")
		work.must(os.Chtimes(work.at("a").dir, time.Time{}, time.Now().Add(-time.Hour)))
		work.expect(guard.Replaced, nil)(work.reset("main", opts...)())
		work.equal(work.files(), up.files())
		work.equal(work.git("ls-files", "-v", "a", "d/f"), "S a\nh d/f")
	}
}
