package guard

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"testing"
	"time"
)

func TestRemoveKnownContent(t *testing.T) {
	r := newRoot(t, layout{"f": "known", "d/f": "known"})
	for _, proof := range []Proof{Content([]byte("knowN")), Content([]byte("know")), Content(nil), {}, Listed(nil), CreatedHere()} {
		expect(t, Kept, ErrUnproven)(r.Remove("f", proof))
	}
	expect(t, Kept, ErrUnproven)(r.Remove("d", Content([]byte("known"))))
	v := expect(t, Removed, nil)(r.Remove("f", Content([]byte("known"))))
	wantEqual(t, v, Verdict{Removed, r.Path("f"), "its bytes equal the known copy", ""})
	expect(t, Absent, nil)(r.Remove("f", Proof{}))
	expect(t, Absent, nil)(r.Remove("no/such/f", Proof{}))
	wantTree(t, r, layout{"d/f": "known"})
}

func TestOneStrangerKeepsAListedTree(t *testing.T) {
	for name, extra := range map[string]layout{
		"edit":      {"d/sub/b": "B"},
		"file":      {"d/sub/notes": "mine"},
		"link":      {"d/link": arrow + "a"},
		"directory": {"d/empty/": ""},
		"checkout":  {"d/sub/.git/HEAD": "ref: refs/heads/main"},
	} {
		t.Run(name, func(t *testing.T) {
			if name == "link" {
				needUnix(t)
			}
			want := layout{"d/a": "a", "d/sub/b": "b"}
			r := newRoot(t, want)
			proof := listed(t, r, "d")
			extra.build(t, r.Path("."))
			maps.Copy(want, extra)
			r.top.seam = func(s step) error { t.Errorf("an unproven tree saw the step %s", s); return nil }
			expect(t, Kept, ErrUnproven)(r.Remove("d", proof))
			wantTree(t, r, want)
		})
	}
}

func TestListedNeedsNoDirectoriesAndToleratesMissingFiles(t *testing.T) {
	const emptySum = "sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
	r := newRoot(t, layout{"d/x/y/f": "", "file": ""})
	expect(t, Removed, nil)(r.Remove("d", Listed(Manifest{"x/y/f": emptySum, "gone": emptySum, "/odd/../..": "?"})))
	expect(t, Removed, nil)(r.Remove("file", Listed(Manifest{".": emptySum})))
	wantTree(t, r, layout{})
}

func TestLinkInsideATreeIsAnEntry(t *testing.T) {
	needUnix(t)
	r := newRoot(t, layout{"d/dir": arrow + "../keep", "d/file": arrow + "../keep/f", "keep/f": "mine"})
	m, err := r.Manifest("d")
	must(t, err)
	wantEqual(t, m, Manifest{".": "dir", "dir": "link:../keep", "file": "link:../keep/f"})
	expect(t, Kept, ErrRefused)(r.Remove("d/dir", UnprovenForce()))
	expect(t, Kept, ErrRefused)(r.Remove("d/dir", Proof{}, Backup("b")))
	expect(t, Removed, nil)(r.Remove("d", Listed(m)))
	wantTree(t, r, layout{"keep/f": "mine"})
}

func TestCreatedHere(t *testing.T) {
	r := newRoot(t, layout{"theirs": "text"})
	must(t, r.MkdirAll("d/sub", 0o755))
	expect(t, Created, nil)(r.Create("d/sub/f", []byte("one"), 0o644))
	expect(t, Replaced, nil)(r.Replace("d/sub/f", []byte("two"), snapshotOf(t, r, "d/sub/f")))
	expect(t, Moved, nil)(r.Move("d", "e"))
	expect(t, Kept, ErrUnproven)(openAt(t, r.Path(".")).Remove("e", CreatedHere()))
	expect(t, Removed, nil)(r.Remove("e", CreatedHere()))

	expect(t, Replaced, nil)(r.Replace("theirs", []byte("text, and more"), snapshotOf(t, r, "theirs")))
	expect(t, Kept, ErrUnproven)(r.Remove("theirs", CreatedHere()))

	expect(t, Created, nil)(r.Create("f", []byte("ours"), 0o644))
	i, err := os.Stat(r.Path("f"))
	must(t, err)
	layout{"f": "mine"}.build(t, r.Path("."))
	must(t, os.Chtimes(r.Path("f"), i.ModTime(), i.ModTime()))
	expect(t, Kept, ErrUnproven)(r.Remove("f", CreatedHere()))
	expect(t, Replaced, nil)(r.Replace("f", []byte("mine too"), snapshotOf(t, r, "f")))
	expect(t, Kept, ErrUnproven)(r.Remove("f", CreatedHere()))
	wantTree(t, r, layout{"theirs": "text, and more", "f": "mine too"})
}

func TestBackup(t *testing.T) {
	r := newRoot(t, layout{"d/f": "first", "g": "known"})
	long := time.Date(2001, 2, 3, 4, 5, 6, 0, time.UTC)
	must(t, os.Chmod(r.Path("d/f"), 0o640))
	must(t, os.Chtimes(r.Path("d/f"), long, long))
	was, err := os.Stat(r.Path("d/f"))
	must(t, err)

	expect(t, Kept, ErrRefused)(r.Remove("d", Proof{}, Backup("d/old")))
	wantEqual(t, expect(t, Moved, nil)(r.Remove("d", Proof{}, Backup("b/old"))).SavedAt, r.Path("b/old/d"))
	now, err := os.Stat(r.Path("b/old/d/f"))
	must(t, err)
	wantEqual(t, now.Mode(), was.Mode())
	wantEqual(t, now.ModTime(), was.ModTime())

	layout{"d": "second"}.build(t, r.Path("."))
	wantEqual(t, expect(t, Moved, nil)(r.Remove("d", Proof{}, Backup("b/old"))).SavedAt, r.Path("b/old/d.1"))
	expect(t, Removed, nil)(r.Remove("g", Content([]byte("known")), Backup("unused")))
	expect(t, Kept, ErrUnproven)(r.Remove("b", CreatedHere()))
	wantTree(t, r, layout{"b/old/d/f": "first", "b/old/d.1": "second"})
}

func TestEditBetweenProofAndDelete(t *testing.T) {
	r := newRoot(t, layout{"d/a": "a", "d/b": "b"})
	before(r, stepRename, 1, writing(t, r, layout{"d/b": "B"}))
	expect(t, Kept, ErrConflict)(r.Remove("d", listed(t, r, "d")))
	wantTree(t, r, layout{"d/a": "a", "d/b": "B"})
}

// heldIn returns the path of the one held entry in the root.
func heldIn(t *testing.T, r *Root) string {
	paths, err := filepath.Glob(filepath.Join(r.Path("."), heldPrefix+"*"))
	must(t, err)
	wantEqual(t, len(paths), 1)
	return paths[0]
}

func TestEditDuringDelete(t *testing.T) {
	for name, want := range map[string]string{"b": "edited", "new": "added"} {
		r := newRoot(t, layout{"d/a": "a", "d/b": "b"})
		before(r, stepDelete, 2, func() error { return os.WriteFile(filepath.Join(heldIn(t, r), name), []byte(want), 0o644) })
		expect(t, Partial, ErrConflict)(r.Remove("d", listed(t, r, "d")))
		wantTree(t, r, layout{"d/" + name: want})
	}
}

func TestTreeThatCannotGoBackIsNamed(t *testing.T) {
	r := newRoot(t, layout{"f": "known"})
	before(r, stepDelete, 1, func() error {
		layout{"f": "newcomer"}.build(t, r.Path("."))
		return fs.ErrPermission
	})
	v := expect(t, Partial, fs.ErrPermission)(r.Remove("f", Content([]byte("known"))))
	wantTree(t, r, layout{"f": "newcomer", filepath.Base(v.SavedAt): "known"})
}

func TestSwappedForALinkMidway(t *testing.T) {
	needUnix(t)
	swap := func(r *Root, name, target string) func() error {
		return func() error {
			return errors.Join(os.Rename(r.Path(name), r.Path("aside")), os.Symlink(target, r.Path(name)))
		}
	}
	r := newRoot(t, layout{"d/f": "same", "other/f": "same"})
	before(r, stepRename, 1, swap(r, "d", "other"))
	expect(t, Removed, nil)(r.Remove("d/f", Content([]byte("same"))))
	wantTree(t, r, layout{"aside/": "", "d": arrow + "other", "other/f": "same"})

	for _, force := range []bool{false, true} {
		r = newRoot(t, layout{"d/f": "same", "other/f": "same"})
		proof := listed(t, r, "d")
		if force {
			proof = UnprovenForce()
		}
		before(r, stepRename, 1, swap(r, "d", "other"))
		expect(t, Kept, ErrConflict)(r.Remove("d", proof))
		wantTree(t, r, layout{"aside/f": "same", "d": arrow + "other", "other/f": "same"})
	}
}

func TestEscapeHatches(t *testing.T) {
	start := layout{"Gen-1/f": "x", "gen-2/f": "x", "upper/.OURS": "", "nested/.ours/": "", "marked/.ours": "", "marked/f": "x", "any/f": "x"}
	r := newRoot(t, start)
	expect(t, Kept, ErrUnproven)(r.Remove("Gen-1", UnprovenName("gen-*")))
	expect(t, Kept, path.ErrBadPattern)(r.Remove("Gen-1", UnprovenName("[")))
	if v, _ := r.Remove("gen-1", UnprovenName("gen-*")); v.Outcome != Absent && v.Outcome != Kept {
		t.Errorf("a name in another case was owned: %v", v)
	}
	for _, name := range []string{"upper", "nested", "any", "any/f"} {
		expect(t, Kept, ErrUnproven)(r.Remove(name, UnprovenMarker(".ours")))
	}
	expect(t, Kept, ErrUnproven)(r.Remove("any", UnprovenMarker("../marked/.ours")))
	wantTree(t, r, start)

	expect(t, Removed, nil)(r.Remove("gen-2", UnprovenName("gen-*")))
	expect(t, Removed, nil)(r.Remove("marked", UnprovenMarker(".ours")))
	wantEqual(t, expect(t, Removed, nil)(r.Remove("any", UnprovenForce())).Reason, "unproven: forced")
	wantTree(t, r, layout{"Gen-1/f": "x", "upper/.OURS": "", "nested/.ours/": ""})
}

func TestRemovalsOfOneNameTakeTurns(t *testing.T) {
	r := newRoot(t, layout{"f": "known"})
	other, second := openAt(t, r.Path(".")), make(chan Outcome)
	before(r, stepDelete, 1, func() error {
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
		defer cancel()
		expect(t, Kept, context.DeadlineExceeded)(other.Remove("f", Proof{}, Context(ctx)))
		go func() {
			v, _ := other.Remove("f", Proof{})
			second <- v.Outcome
		}()
		return nil
	})
	expect(t, Removed, nil)(r.Remove("f", Content([]byte("known"))))
	wantEqual(t, <-second, Absent)
}

func TestEntriesThatVanishAreNoFailure(t *testing.T) {
	r := newRoot(t, layout{"f": "known", "d/a": "a", "d/b": "b"})
	before(r, stepRename, 1, func() error { return os.Remove(r.Path("f")) })
	expect(t, Absent, nil)(r.Remove("f", Content([]byte("known"))))
	before(r, stepDelete, 1, func() error { return os.Remove(filepath.Join(heldIn(t, r), "b")) })
	expect(t, Removed, nil)(r.Remove("d", listed(t, r, "d")))
}

func TestCancelledProofIsNoReasonForABackup(t *testing.T) {
	r := newRoot(t, layout{"d/f": "x"})
	ctx, cancel := context.WithCancel(t.Context())
	proof := listed(t, r, "d")
	check := proof.check
	proof.check = func(c claim) error {
		if c.kind == kindFile {
			cancel()
		}
		return check(c)
	}
	forbidSteps(t, r)
	expect(t, Kept, context.Canceled)(r.Remove("d", proof, Backup("bak"), Context(ctx)))
}
