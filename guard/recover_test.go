package guard

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// putAside leaves the entry name as a crash in the middle of its removal would.
func putAside(t *testing.T, r *Root, name string) (hidden string) {
	t.Helper()
	p, err := r.locate(name)
	must(t, err)
	defer p.close()
	must(t, p.moveTo(p.hidden(roleAside)))
	return below(parentOf(name), p.hidden(roleAside).base)
}

func leftovers(t *testing.T, r *Root, name string) []string {
	t.Helper()
	found, err := r.Leftovers(name)
	must(t, err)
	return found
}

func TestRetryFindsWhatACrashLeftAside(t *testing.T) {
	for _, name := range []string{"d", strings.Repeat("n", 210)} {
		start := layout{name + "/f": "ours"}
		r := newRoot(t, start)
		proof := listed(t, r, name)
		putAside(t, r, name)
		expect(t, Kept, ErrUnproven)(r.Remove(name, Proof{}))
		wantTree(t, r, start)

		putAside(t, r, name)
		p := r.Plan()
		p.Remove(name, proof)
		dry, err := p.DryRun()
		expect(t, Removed, nil)(dry[0], err)
		real, err := p.ApplyPreviewed()
		expect(t, Removed, nil)(real[0], err)
		wantTree(t, r, layout{})
	}
}

func TestRetryAfterTheNameWasTakenAgain(t *testing.T) {
	r := newRoot(t, layout{"f": "ours", "g": "mine"})
	putAside(t, r, "f")
	hidden := putAside(t, r, "g")
	layout{"f": "ours", "g": "ours"}.build(t, r.Path("."))
	wantEqual(t, expect(t, Removed, nil)(r.Remove("f", Content([]byte("ours")))).SavedAt, "")
	wantEqual(t, expect(t, Removed, nil)(r.Remove("g", Content([]byte("ours")))).SavedAt, r.Path(hidden))
	wantTree(t, r, layout{hidden: "mine"})
}

func TestRecover(t *testing.T) {
	const temp, unknown = "a/" + tempPrefix + "aaaaaaaaaaaa", "a/b/" + heldPrefix + "aaaaaaaaaaaa-conf"
	r := newRoot(t, layout{temp + "/f": "unfinished", unknown: "mine", "a/tree/f": "mine", tempPrefix + "notes": "mine"})
	aside := putAside(t, r, "a/tree")
	wantEqual(t, leftovers(t, r, "."), []string{aside, temp, unknown})
	wantEqual(t, leftovers(t, r, "a/tree"), []string{aside})
	wantEqual(t, leftovers(t, r, "none/x"), nil)
	_, err := r.Leftovers("..")
	wantError(t, err, ErrRefused)

	got, err := r.Recover(".")
	wantEqual(t, expect(t, Moved, nil)(got[0], nil).SavedAt, r.Path("a/tree"))
	expect(t, Removed, nil)(got[1], nil)
	expect(t, Kept, ErrUnproven)(got[2], err)

	got, err = r.Recover("a", Backup("rescued"))
	expect(t, Moved, nil)(got[0], err)
	wantTree(t, r, layout{"a/b/": "", "rescued/conf": "mine", "a/tree/f": "mine", tempPrefix + "notes": "mine"})
}

func TestRecoverLeavesRunningVerbsAlone(t *testing.T) {
	r := newRoot(t, layout{"f": "old", "d/f": "ours"})
	other := openAt(t, r.Path("."))
	temp, proof := tempWith(t, r, layout{"f": "unfinished"}), listed(t, r, "d")
	r.top.seam = func(step) error { wantEqual(t, leftovers(t, other, "."), nil); return nil }
	expect(t, Replaced, nil)(r.WriteFile("f", []byte("new"), 0o644))
	expect(t, Removed, nil)(r.Remove("d", proof))
	must(t, r.Close())
	wantEqual(t, leftovers(t, other, "."), []string{temp})
}

func TestRecoverStaysOutOfBackupsAndTrashes(t *testing.T) {
	const temp = tempPrefix + "aaaaaaaaaaaa"
	r := newRoot(t, layout{"a/" + temp: "", "b/" + temp: ""})
	expect(t, Moved, nil)(r.Remove("a", Proof{}, Backup("backups")))
	quarantine(t, r.Trash("trash", time.Hour), "b")
	wantEqual(t, leftovers(t, r, "."), nil)
}

func TestRecoverKeepsAnEditThatAReplacementDisplaced(t *testing.T) {
	needUnix(t)
	r, exchanged := newRoot(t, layout{"f": "old"}), false
	r.top.seam = func(s step) error {
		if s == stepExchange && exchanged {
			return errors.New("the disk has gone")
		} else if s == stepExchange {
			exchanged = true
			layout{"f": "the user's"}.build(t, r.Path("."))
		}
		return nil
	}
	v := expect(t, Partial, ErrConflict)(r.WriteFile("f", []byte("new"), 0o644))
	r.top.seam = nil
	got, err := r.Recover("f")
	expect(t, Kept, ErrUnproven)(got[0], err)
	wantTree(t, r, layout{"f": "new", filepath.Base(v.SavedAt): "the user's"})
}

func TestTrashRecoveryFindsATreeThatIsAside(t *testing.T) {
	r := newRoot(t, layout{"trash/" + goldenID + ".json": golden(t), "work/job-7/f": "mine"})
	hidden := putAside(t, r, "work/job-7")
	got, err := r.Trash("trash", time.Hour).Recover()
	wantEqual(t, expect(t, Spared, nil)(got[0], err).SavedAt, r.Path(hidden))
}
