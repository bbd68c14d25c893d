package guard

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// age makes everything in the root a day old.
func age(t *testing.T, r *Root) { ageTo(t, r, time.Now().Add(-24*time.Hour)) }

func ageTo(t *testing.T, r *Root, then time.Time) {
	must(t, filepath.WalkDir(r.Path("."), func(path string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if d.Type() == fs.ModeSymlink {
			return exec.Command("touch", "-h", "-t", then.Local().Format("200601021504"), path).Run()
		}
		return os.Chtimes(path, then, then)
	}))
}

func livePaths(paths ...string) func() ([]string, error) {
	return func() ([]string, error) { return paths, nil }
}

func outcomes(verdicts []Verdict) map[string]Outcome {
	m := map[string]Outcome{}
	for _, v := range verdicts {
		m[filepath.Base(v.Path)] = v.Outcome
	}
	return m
}

func TestSweep(t *testing.T) {
	r := newRoot(t, layout{
		"w/dead/f": "", "w/live/f": "", "w/live2/f": "", "w/holds/x/f": "", "w/Case/f": "", "w/busy/a/b/c/f": "",
		"w/file": "", "w/trash/": "", "w/" + heldPrefix + "x/f": "",
	})
	age(t, r)
	layout{"w/busy/a/b/c/f": "edited"}.build(t, r.Path("."))
	trash := r.Trash("w/trash", time.Hour)
	got, err := trash.Sweep("w", livePaths("w/live", r.Path("w/holds/x/not-yet"), "w/case"), time.Hour)
	must(t, err)
	wantEqual(t, outcomes(got), map[string]Outcome{
		"dead": Moved, "live2": Moved, "live": Spared, "holds": Spared, "Case": Spared, "busy": Spared, "trash": Spared, heldPrefix + "x": Spared,
	})
	entries, err := trash.List()
	must(t, err)
	wantEqual(t, len(entries), 2)
}

func TestSweepSparesWhatALiveLinkReaches(t *testing.T) {
	needUnix(t)
	r := newRoot(t, layout{"w/v1/f": "", "w/v2/f": "", "w/v3/f": "", "w/current": arrow + "v2", "alias": arrow + "w"})
	age(t, r)
	got, err := r.Trash("trash", time.Hour).Sweep("w", livePaths("w/current", r.Path("alias/v3/none")), time.Hour)
	must(t, err)
	wantEqual(t, outcomes(got), map[string]Outcome{"v1": Moved, "v2": Spared, "v3": Spared})
}

func TestSweepWithADoubtfulListMovesNothing(t *testing.T) {
	r := newRoot(t, layout{"w/a/f": "", "w/b/f": ""})
	age(t, r)
	forbidSteps(t, r)
	trash := r.Trash("trash", time.Hour)
	partial := func() ([]string, error) { return []string{"w/a"}, errors.New("page 2 timed out") }
	for _, live := range []func() ([]string, error){partial, nil, livePaths("a"), livePaths(""), livePaths("w/a/")} {
		_, err := trash.Sweep("w", live, time.Hour)
		wantError(t, err, ErrRefused)
	}
	_, err := trash.Sweep("w", livePaths(), 0)
	wantError(t, err, ErrRefused)
}

func TestSweepPutsBackATreeTouchedMidway(t *testing.T) {
	r := newRoot(t, layout{"w/a/deep/f": "old"})
	age(t, r)
	before(r, stepRename, 2, writing(t, r, layout{"w/a/deep/f": "edited"}))
	got, err := r.Trash("trash", time.Hour).Sweep("w", livePaths(), time.Hour)
	expect(t, Spared, nil)(got[0], err)
	wantTree(t, r, layout{"w/a/deep/f": "edited", "trash/": ""})
}

func TestSweepSparesEachTreeOnTheWayToALivePath(t *testing.T) {
	needUnix(t)
	r := newRoot(t, layout{
		"current": arrow + "w/hop/next", "w/hop/next": arrow + "../end", "w/end/f": "",
		"inner": arrow + "w/up/sub", "w/up/sub/": "", "w/dead/f": "",
	})
	age(t, r)
	got, err := r.Trash("trash", time.Hour).Sweep("w", livePaths(r.Path("current"), r.Path("inner")+"/../none"), time.Hour)
	must(t, err)
	wantEqual(t, outcomes(got), map[string]Outcome{"hop": Spared, "end": Spared, "up": Spared, "dead": Moved})
}

func TestSweepAfterTheRootWasRenamed(t *testing.T) {
	needUnix(t)
	outer := newRoot(t, layout{"old/a/f": "", "old/b/f": "", "old/c/f": "", "old/dead/f": ""})
	age(t, outer)
	r := openAt(t, outer.Path("old"))
	must(t, os.Rename(outer.Path("old"), outer.Path("new")))
	got, err := r.Trash("trash", time.Hour).Sweep(".", livePaths(outer.Path("new/a"), outer.Path("old/b"), "c"), time.Hour)
	must(t, err)
	wantEqual(t, outcomes(got), map[string]Outcome{"a": Spared, "b": Spared, "c": Spared, "dead": Moved})
	wantEqual(t, filepath.Dir(got[3].SavedAt), outer.Path("new/trash"))
}

func TestSweepSparesWhatTheGuardPutAway(t *testing.T) {
	r := newRoot(t, layout{"a/sub/f": "mine", "b/f": "mine", "c/x/" + heldPrefix + "x": "mine", "marked/" + backupMarker: ""})
	expect(t, Moved, nil)(r.Remove("a", Proof{}, Backup("old/backups")))
	quarantine(t, r.Trash("long", 1000*time.Hour), "b")
	age(t, r)
	other := openAt(t, r.Path("."))
	forbidSteps(t, other)
	for _, dir := range []string{".", "old", "old/backups", "old/backups/a", "long"} {
		got, err := other.Trash("trash", time.Hour).Sweep(dir, livePaths(), time.Hour)
		expect(t, Spared, nil)(got[0], err)
	}
}

func TestSweepProven(t *testing.T) {
	r := newRoot(t, layout{"w/ours/f": "x", "w/edited/f": "x", "w/unknown/f": "x"})
	proofs := map[string]Proof{"w/ours": listed(t, r, "w/ours"), "w/edited": listed(t, r, "w/edited")}
	layout{"w/edited/f": "mine"}.build(t, r.Path("."))
	age(t, r)
	trash := r.Trash("trash", time.Hour)
	_, err := trash.SweepProven("w", livePaths(), time.Hour, nil)
	wantError(t, err, ErrRefused)
	got, err := trash.SweepProven("w", livePaths(), time.Hour, func(name string) Proof { return proofs[name] })
	must(t, err)
	wantEqual(t, outcomes(got), map[string]Outcome{"ours": Moved, "edited": Spared, "unknown": Spared})
}
