package guard

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const goldenID = "20260102-030405-abcdefgh2345"

func golden(t *testing.T) string {
	data, err := os.ReadFile("testdata/manifest-v1.json")
	must(t, err)
	return string(data)
}

func quarantine(t tester, trash *Trash, name string) (id string) {
	t.Helper()
	return filepath.Base(expect(t, Moved, nil)(trash.Quarantine(name)).SavedAt)
}

// later returns the same trash as it will be after d.
func later(trash *Trash, d time.Duration) *Trash {
	return &Trash{trash.root, trash.dir, trash.retention, func() time.Time { return time.Now().Add(d) }}
}

func TestQuarantineListMeasureRestore(t *testing.T) {
	r := newRoot(t, layout{"w/job/a": "12345", "w/job/sub/b": "678"})
	trash := r.Trash("trash", time.Hour)
	entries, err := trash.List()
	must(t, err)
	wantEqual(t, len(entries), 0)
	expect(t, Absent, nil)(trash.Quarantine("none"))

	id := quarantine(t, trash, "w/job")
	entries, err = trash.List()
	must(t, err)
	at := entries[0].Quarantined
	wantEqual(t, entries, []TrashEntry{{id, "w/job", at, at.Add(time.Hour)}})
	size, err := trash.Size(id)
	must(t, err)
	wantEqual(t, size, 8)

	layout{"w/job/": ""}.build(t, r.Path("."))
	held := dump(t, r.Path("."))
	expect(t, Kept, fs.ErrExist)(trash.Restore(id))
	expect(t, Kept, ErrRefused)(trash.Purge(id))
	expect(t, Kept, ErrRefused)(later(r.Trash("trash", time.Second), time.Minute).Purge(id))
	wantTree(t, r, held)

	must(t, os.RemoveAll(r.Path("w")))
	wantEqual(t, expect(t, Moved, nil)(trash.Restore(id)).SavedAt, r.Path("w/job"))
	wantTree(t, r, layout{"w/job/a": "12345", "w/job/sub/b": "678", "trash/": ""})

	expect(t, Removed, nil)(later(trash, 2*time.Hour).Purge(quarantine(t, trash, "w")))
	wantTree(t, r, layout{"trash/": ""})
}

func TestQuarantineSyncsTheManifestBeforeItsOneRename(t *testing.T) {
	r := newRoot(t, layout{"d/f": "", "trash/": ""})
	var steps []step
	r.top.seam = func(s step) error { steps = append(steps, s); return nil }
	quarantine(t, r.Trash("trash", time.Hour), "d")
	wantEqual(t, steps, []step{stepCreate, stepWrite, stepSync, stepRename, stepSync, stepRename, stepSync, stepSync})
}

func TestTrashRefusals(t *testing.T) {
	r := newRoot(t, layout{"d/f": "mine", "v/trash/x": "mine"})
	forbidSteps(t, r)
	trash := r.Trash("v/trash", time.Hour)
	for _, name := range []string{"v", "v/trash", "v/trash/x"} {
		expect(t, Kept, ErrRefused)(trash.Quarantine(name))
	}
	for _, bad := range []*Trash{r.Trash(".", time.Hour), r.Trash("", time.Hour), r.Trash("t", 0)} {
		expect(t, Kept, ErrRefused)(bad.Quarantine("d"))
	}
	for _, id := range []string{"", "x", "../../d"} {
		expect(t, Kept, ErrRefused)(trash.Purge(id))
		expect(t, Kept, ErrRefused)(trash.Restore(id))
	}
	expect(t, Kept, fs.ErrNotExist)(trash.Purge(goldenID))
}

func TestTrashAndLinks(t *testing.T) {
	needUnix(t)
	const tree = "real/trash/" + goldenID
	r := newRoot(t, layout{
		"d/f": "mine", tree + "/f": "mine", tree + ".json": golden(t), "parent": arrow + "real", "direct": arrow + "real/trash",
		"bad/" + goldenID + "/f": "mine", "bad/" + goldenID + ".json": arrow + "../" + tree + ".json",
		"odd/" + goldenID: arrow + "../d", "odd/" + goldenID + ".json": golden(t),
	})
	forbidSteps(t, r)
	for _, dir := range []string{"parent/trash", "direct", "bad", "odd"} {
		trash := r.Trash(dir, time.Hour)
		expect(t, Kept, ErrRefused)(trash.Restore(goldenID))
		expect(t, Kept, ErrRefused)(later(trash, 100*8760*time.Hour).Purge(goldenID))
		_, err := trash.List()
		wantError(t, err, ErrRefused)
		_, err = trash.Recover()
		wantError(t, err, ErrRefused)
	}
	for _, dir := range []string{"parent/trash", "parent/new", "direct"} {
		expect(t, Kept, ErrRefused)(r.Trash(dir, time.Hour).Quarantine("d"))
	}
}

func TestManifestVersion1(t *testing.T) {
	at := time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)
	want := TrashEntry{goldenID, "work/job-7", at, at.AddDate(0, 0, 7)}
	written, err := record{TrashEntry: want}.encode()
	must(t, err)
	wantEqual(t, string(written), golden(t))

	r := newRoot(t, layout{"trash/" + goldenID + "/f": "mine", "trash/" + goldenID + ".json": golden(t)})
	trash := r.Trash("trash", time.Hour)
	entries, err := trash.List()
	must(t, err)
	wantEqual(t, entries, []TrashEntry{want})
	expect(t, Moved, nil)(trash.Restore(goldenID))
	wantTree(t, r, layout{"trash/": "", "work/job-7/f": "mine"})
}

func TestManifestKeepsAnyName(t *testing.T) {
	now := time.Now()
	want := TrashEntry{goldenID, "caf\xe9/a&b", now, now.Add(time.Hour)}
	data, err := record{TrashEntry: want}.encode()
	must(t, err)
	got, err := decodeEntry(goldenID, data)
	must(t, err)
	wantEqual(t, got.TrashEntry, want)
}

func TestUnsoundManifestsKeepTheirTrees(t *testing.T) {
	for from, to := range map[string]string{
		`"version": 1`: `"version": 2`, "work/job-7": "../outside", "abcdefgh": "zzzzzzzz", "purge_after": "unknown", "}": "",
	} {
		r := newRoot(t, layout{"trash/" + goldenID + "/f": "mine", "trash/" + goldenID + ".json": strings.Replace(golden(t), from, to, 1)})
		forbidSteps(t, r)
		trash := r.Trash("trash", time.Hour)
		expect(t, Kept, ErrRefused)(trash.Purge(goldenID))
		expect(t, Kept, ErrRefused)(trash.Restore(goldenID))
		verdicts, err := trash.Recover()
		expect(t, Kept, ErrRefused)(verdicts[0], err)
	}
}

func TestRecoverKeepsStraysAndGoesOn(t *testing.T) {
	const orphan = "trash/20250101-000000-aaaaaaaaaaaa"
	strays := layout{orphan + "/f": "mine", "trash/notes.draft": "mine"}
	r := newRoot(t, strays)
	layout{"trash/" + goldenID + ".json": golden(t)}.build(t, r.Path("."))
	got, err := r.Trash("trash", time.Hour).Recover()
	expect(t, Kept, fs.ErrNotExist)(got[0], err)
	expect(t, Absent, nil)(got[1], nil)
	expect(t, Kept, ErrRefused)(got[2], err)
	wantTree(t, r, strays)
}
