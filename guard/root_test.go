package guard

import (
	"io/fs"
	"os"
	"testing"
	"time"
)

// everyVerb calls each verb that changes something, on name.
func everyVerb(t *testing.T, r *Root, name string, check func(Verdict, error) Verdict) {
	t.Helper()
	check(r.Remove(name, UnprovenForce()))
	check(r.Remove(name, Proof{}, Backup("backup")))
	check(r.RemoveEmptyDir(name))
	check(r.RemoveLink(name))
	check(r.RemoveTemp(name))
	check(r.Move(name, "moved"))
	check(r.Move("d/f", name))
	check(r.Create(name, nil, 0o644))
	check(r.CreatePrivate(name, nil))
	check(r.Replace(name, nil, Snapshot{}))
	check(r.WriteFile(name, nil, 0o644))
	check(r.ReplaceLink(name, nil, 0o644))
	check(r.Swap(tempWith(t, r, nil), name, UnprovenForce()))
	check(r.Trash("trash", time.Hour).Quarantine(name))
}

func TestBadNamesAreRefused(t *testing.T) {
	start := layout{"d/f": "mine"}
	r := newRoot(t, start)
	for _, name := range []string{"", ".", "..", "d/", "d/.", "d/..", "./d", "d//f", "../d", "/d", r.Path("d"), "d\x00"} {
		everyVerb(t, r, name, expect(t, Kept, ErrRefused))
		wantTree(t, r, start)
	}
	for _, dir := range []string{"", "..", "d/"} {
		_, err := r.MkdirTemp(dir, 0o700)
		wantError(t, err, ErrRefused)
		wantError(t, r.MkdirAll(dir, 0o700), ErrRefused)
		expect(t, Kept, ErrRefused)(r.Remove("d", Proof{}, Backup(dir)))
	}
	wantTree(t, r, start)
}

func TestLinkedParentIsRefused(t *testing.T) {
	needUnix(t)
	start := layout{"d/f": "mine", "l": arrow + "d"}
	r := newRoot(t, start)
	everyVerb(t, r, "l/f", expect(t, Kept, ErrRefused))
	wantError(t, r.MkdirAll("l/new", 0o755), ErrRefused)
	expect(t, Kept, ErrRefused)(r.Remove("d/f", Proof{}, Backup("l")))
	wantTree(t, r, start)
}

func TestOpen(t *testing.T) {
	r := newRoot(t, layout{"f": ""})
	for _, path := range []string{"", r.Path("f"), r.Path("none")} {
		if _, err := Open(path); err == nil {
			t.Errorf("Open(%q) succeeded", path)
		}
	}
	must(t, r.Close())
	expect(t, Kept, fs.ErrClosed)(r.Remove("f", UnprovenForce()))
}

func TestOpenResolvesItsOwnLinks(t *testing.T) {
	needUnix(t)
	outer := newRoot(t, layout{"a/b/": "", "l": arrow + "a/b"})
	wantEqual(t, openAt(t, outer.Path("l")).Path("."), outer.Path("a/b"))
	t.Chdir(outer.Path("l"))
	wantEqual(t, openAt(t, "..").Path("."), outer.Path("a"))
}

func TestRootFollowsItsDirectory(t *testing.T) {
	needUnix(t)
	outer := newRoot(t, layout{"a/f": "same"})
	r := openAt(t, outer.Path("a"))
	must(t, os.Rename(outer.Path("a"), outer.Path("b")))
	layout{"a/f": "same"}.build(t, outer.Path("."))
	wantEqual(t, expect(t, Removed, nil)(r.Remove("f", Content([]byte("same")))).Path, outer.Path("b/f"))
	wantTree(t, outer, layout{"a/f": "same", "b/": ""})
}

func TestVerdictString(t *testing.T) {
	wantEqual(t, Verdict{}.String(), `kept ""`)
	wantEqual(t, Verdict{Moved, "/a\nb", "why", "/c"}.String(), `moved "/a\nb": why (saved at "/c")`)
	wantEqual(t, Outcome(99).String(), "Outcome(99)")
}
