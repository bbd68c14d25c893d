package guard

import (
	"context"
	"os"
	"testing"
	"time"
)

const claimText = "app\n"

func own(t *testing.T, r *Root, name string, l layout) *OwnedDir {
	t.Helper()
	o, err := Own(r.Path(name), "app")
	must(t, err)
	l.build(t, r.Path(name))
	return o
}

func TestOwnClaimsOnlyWhatHoldsNothing(t *testing.T) {
	r := newRoot(t, layout{"empty/": "", "volume/lost+found/": "", "used/.hidden": "mine", "file": "mine"})
	for _, name := range []string{"new/deep", "empty", "volume"} {
		own(t, r, name, layout{"f": "cached"})
		expect(t, Removed, nil)(own(t, r, name, nil).Empty())
	}
	for name, owner := range map[string]string{"used": "app", "empty": "other", "new": "app"} {
		_, err := Own(r.Path(name), owner)
		wantError(t, err, ErrUnproven)
	}
	for path, owner := range map[string]string{"": "app", r.Path("none"): "", r.Path("file"): "app"} {
		if _, err := Own(path, owner); err == nil {
			t.Errorf("Own(%q, %q) succeeded", path, owner)
		}
	}
	wantTree(t, r, layout{
		"new/deep/" + ownerMarker: claimText, "empty/" + ownerMarker: claimText, "volume/" + ownerMarker: claimText,
		"volume/lost+found/": "", "used/.hidden": "mine", "file": "mine",
	})
}

func TestOwnedRemoveTakesOnlyAChild(t *testing.T) {
	r := newRoot(t, layout{"outside": "mine"})
	o := own(t, r, "jobs", layout{"7/a/b": "x", "8": "x"})
	for _, child := range []string{"", ".", "..", "../outside", "7/a", "7/", r.Path("outside"), ownerMarker, ".GUARD-OWNER", "a\x00"} {
		expect(t, Kept, ErrRefused)(o.Remove(child))
	}
	expect(t, Kept, ErrUnproven)(r.Remove("jobs/"+ownerMarker, OwnedBy("app")))
	expect(t, Kept, ErrUnproven)(r.Remove("jobs/7", OwnedBy("other")))
	expect(t, Kept, ErrUnproven)(r.Remove("outside", OwnedBy("app")))
	wantEqual(t, expect(t, Removed, nil)(o.Remove("7")).Path, r.Path("jobs/7"))
	expect(t, Absent, nil)(o.Remove("7"))

	expect(t, Removed, nil)(r.Remove("jobs", OwnedBy("app")))
	expect(t, Absent, nil)(o.Empty())
	layout{"jobs/8": "mine"}.build(t, r.Path("."))
	expect(t, Kept, ErrUnproven)(o.Remove("8"))
	expect(t, Kept, ErrUnproven)(o.Empty())
	expect(t, Kept, ErrUnproven)(o.Rotate("8", 1))
	wantTree(t, r, layout{"outside": "mine", "jobs/8": "mine"})
}

func TestEmptyRemovesALinkAndNotItsTarget(t *testing.T) {
	needUnix(t)
	r := newRoot(t, layout{"outside/f": "mine"})
	expect(t, Removed, nil)(own(t, r, "cache", layout{"l": arrow + "../outside"}).Empty())
	wantTree(t, r, layout{"outside/f": "mine", "cache/" + ownerMarker: claimText})
}

func TestEmptyLeavesWhatIsInUseOrPutAway(t *testing.T) {
	r := newRoot(t, layout{"notes": "mine", "thesis": "mine"})
	o := own(t, r, "cache", layout{"a/f": "x", tempPrefix + "aaaaaaaaaaaa/f": "x"})
	temp, err := r.MkdirTemp("cache", 0o700)
	must(t, err)
	expect(t, Moved, nil)(r.Remove("notes", Proof{}, Backup("cache/backups")))
	id := quarantine(t, r.Trash("cache/deep/trash", time.Hour), "thesis")
	expect(t, Partial, ErrUnproven)(o.Empty())
	for name, want := range map[string]bool{"cache/a": false, "cache/" + tempPrefix + "aaaaaaaaaaaa": false, temp: true, "cache/backups/notes": true, "cache/deep/trash/" + id: true} {
		wantEqual(t, r.find(name) == nil, want)
	}
}

func TestInterruptedRemovalLeavesTheMarker(t *testing.T) {
	for _, proof := range []Proof{OwnedBy("app"), UnprovenMarker(ownerMarker)} {
		r := newRoot(t, nil)
		own(t, r, "d", layout{"a": "x", "b": "x"})
		ctx, cancel := context.WithCancel(t.Context())
		expect(t, Partial, context.Canceled)(r.Remove("d", proof, Context(ctx), Progress(func(string) { cancel() })))
		expect(t, Removed, nil)(r.Remove("d", proof))
	}
}

func TestRotateAChild(t *testing.T) {
	r := newRoot(t, nil)
	o := own(t, r, ".", nil)
	expect(t, Absent, nil)(o.Rotate("log", 2))
	expect(t, Kept, ErrRefused)(o.Rotate("log", 0))
	expect(t, Kept, ErrRefused)(o.Rotate("../log", 2))
	for _, day := range []string{"Mon", "Tue", "Wed"} {
		layout{"log": day}.build(t, r.Path("."))
		wantEqual(t, expect(t, Moved, nil)(o.Rotate("log", 2)).SavedAt, r.Path("log.1"))
	}
	wantTree(t, r, layout{ownerMarker: claimText, "log.1": "Wed", "log.2": "Tue"})

	must(t, os.Rename(r.Path("log.1"), r.Path("log"))) // as a crash before the last rename leaves it
	expect(t, Moved, nil)(o.Rotate("log", 2))
	wantTree(t, r, layout{ownerMarker: claimText, "log.1": "Wed", "log.2": "Tue"})
}

func TestRotateTheDirectory(t *testing.T) {
	r := newRoot(t, nil)
	o := own(t, r, "logs", nil)
	for _, day := range []string{"Mon", "Tue"} {
		layout{"logs/f": day}.build(t, r.Path("."))
		expect(t, Moved, nil)(o.Rotate(".", 1))
	}
	layout{"logs.2/f": "mine"}.build(t, r.Path("."))
	expect(t, Kept, ErrUnproven)(o.Rotate(".", 2))
	wantTree(t, r, layout{"logs/" + ownerMarker: claimText, "logs.1/" + ownerMarker: claimText, "logs.1/f": "Tue", "logs.2/f": "mine"})
}
