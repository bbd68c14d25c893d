package guard

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
)

func TestPurgeKeepsWhatChangedInTheTrash(t *testing.T) {
	for name, change := range map[string]layout{"added": {"sub/new": "mine"}, "edited": {"sub/f": "own"}, "directory": {"new/": ""}} {
		t.Run(name, func(t *testing.T) {
			r := newRoot(t, layout{"early/sub/f": "old", "late/sub/f": "old"})
			age(t, r)
			trash := later(r.Trash("trash", time.Hour), 2*time.Hour)
			early, late := quarantine(t, later(trash, 0), "early"), quarantine(t, later(trash, 0), "late")
			change.build(t, r.Path("trash/"+early))
			expect(t, Kept, ErrUnproven)(trash.Purge(early))
			before(r, stepRename, 1, func() error { change.build(t, r.Path("trash/"+late)); return nil })
			expect(t, Kept, ErrUnproven)(trash.Purge(late))

			expect(t, Moved, nil)(trash.Restore(late))
			expect(t, Removed, nil)(trash.Purge(quarantine(t, later(trash, 0), "late")))
		})
	}
}

func TestPurgeExpired(t *testing.T) {
	r := newRoot(t, layout{"a/f": "", "b/f": "", "b/g": "", "changed/f": "", "young/f": ""})
	age(t, r)
	must(t, os.Chtimes(r.Path("a/f"), time.Time{}, time.Now().Add(100*time.Hour))) // an odd date is no change
	trash := r.Trash("trash", time.Hour)
	got, err := trash.PurgeExpired()
	must(t, err)
	wantEqual(t, got, nil)
	a, b, changed := quarantine(t, later(trash, -4*time.Hour), "a"), quarantine(t, later(trash, -3*time.Hour), "b"), quarantine(t, later(trash, -2*time.Hour), "changed")
	quarantine(t, trash, "young")
	layout{"new": "mine"}.build(t, r.Path("trash/"+changed))

	ctx, cancel := context.WithCancel(t.Context())
	got, err = trash.PurgeExpired(Context(ctx), Progress(func(name string) {
		if name == "trash/"+b+"/f" {
			cancel()
		}
	}))
	wantError(t, err, context.Canceled)
	wantEqual(t, outcomes(got), map[string]Outcome{a: Removed, b: Partial, changed: Kept})

	got, err = trash.PurgeExpired()
	wantError(t, err, ErrUnproven)
	wantEqual(t, outcomes(got), map[string]Outcome{b: Removed, changed: Kept})
	entries, err := trash.List()
	must(t, err)
	wantEqual(t, len(entries), 2)
}

// Manifests hold fingerprints, so a change to this value would stop every stored tree's purge.
func TestFingerprintIsStable(t *testing.T) {
	tree := node{stamp: stamp{kind: kindDir}, children: []node{{base: "f", stamp: stamp{kind: kindFile, size: 3, modified: 7}}}}
	wantEqual(t, tree.fingerprint(), "sha256:1d7ca2a32afc824c0014282b4a1f442d1455ceba28adb9d572a6153eae3a58d1")
}

// firstRelease opens a root whose trash is as the first release wrote it.
func firstRelease(t *testing.T) (*Root, *Trash) {
	archive, err := txtar.ParseFile("testdata/trash-first-release.txtar")
	must(t, err)
	l := layout{}
	for _, f := range archive.Files {
		l[f.Name] = string(f.Data)
	}
	r := newRoot(t, l)
	ageTo(t, r, time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC))
	return r, r.Trash("trash", time.Hour)
}

func TestTrashOfTheFirstReleaseRestoresWhole(t *testing.T) {
	r, trash := firstRelease(t)
	_, err := trash.Recover()
	must(t, err)
	entries, err := trash.List()
	must(t, err)
	for _, e := range entries {
		expect(t, Moved, nil)(trash.Restore(e.ID))
	}
	wantTree(t, r, layout{"trash/": "", "work/job-7/log": "started\n", "work/job-7/out/.state": "done\n", "notes & café.txt": "mine\n"})
}

func TestTrashOfTheFirstReleasePurgesByTime(t *testing.T) {
	r, trash := firstRelease(t)
	entries, err := trash.List()
	must(t, err)
	tree, file := entries[0], entries[1]
	must(t, os.Chtimes(filepath.Join(r.Path("trash"), tree.ID, "log"), time.Time{}, tree.Quarantined.Add(time.Second)))
	got, err := later(trash, 100*8760*time.Hour).PurgeExpired()
	wantError(t, err, ErrUnproven)
	wantEqual(t, outcomes(got), map[string]Outcome{tree.ID: Kept, file.ID: Removed})
}
