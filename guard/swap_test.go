package guard

import (
	"errors"
	"io/fs"
	"path/filepath"
	"testing"
)

func TestSwapOntoNothing(t *testing.T) {
	r := newRoot(t, layout{"empty/": "", "file": "mine", "full/f": "mine"})
	fresh := layout{"f": "new"}
	expect(t, Created, nil)(r.Swap(tempWith(t, r, fresh), "missing", Proof{}))
	expect(t, Kept, ErrRefused)(r.Swap(tempWith(t, r, fresh), "file", UnprovenForce()))
	expect(t, Kept, ErrUnproven)(r.Swap(tempWith(t, r, fresh), "full", Proof{}))
	expect(t, Kept, ErrRefused)(r.Swap("full", "other", Proof{}))
	before(r, stepRename, 1, writing(t, r, layout{"late/f": "mine"}))
	expect(t, Kept, ErrConflict)(r.Swap(tempWith(t, r, fresh), "late", Proof{}))
	wantTree(t, r, layout{"missing/f": "new", "empty/": "", "file": "mine", "full/f": "mine", "late/f": "mine"})
}

func TestSwapOntoAnEmptyDirectory(t *testing.T) {
	r := newRoot(t, layout{"empty/": "", "late/": ""})
	expect(t, Replaced, nil)(r.Swap(tempWith(t, r, layout{"f": "new"}), "empty", Proof{}))
	before(r, stepRename, 1, writing(t, r, layout{"late/f": "mine"}))
	expect(t, Kept, ErrConflict)(r.Swap(tempWith(t, r, layout{"f": "new"}), "late", Proof{}))
	wantTree(t, r, layout{"empty/f": "new", "late/f": "mine"})
}

func TestSwapOntoATree(t *testing.T) {
	needUnix(t)
	r := newRoot(t, layout{"d/f": "one"})
	expect(t, Replaced, nil)(r.Swap(tempWith(t, r, layout{"g": "two"}), "d", listed(t, r, "d")))
	wantTree(t, r, layout{"d/g": "two"})

	v := expect(t, Replaced, nil)(r.Swap(tempWith(t, r, layout{"h": "three"}), "d", Proof{}, Backup("old")))
	wantEqual(t, v.SavedAt, r.Path("old/d"))

	before(r, stepExchange, 1, writing(t, r, layout{"d/h": "edited"}))
	expect(t, Kept, ErrConflict)(r.Swap(tempWith(t, r, layout{"i": "four"}), "d", listed(t, r, "d")))
	wantTree(t, r, layout{"d/h": "edited", "old/d/g": "two"})
}

func TestSwapThatCannotBeUndoneNamesTheOldTree(t *testing.T) {
	needUnix(t)
	r, exchanged := newRoot(t, layout{"d/f": "old"}), false
	temp, proof := tempWith(t, r, layout{"f": "new"}), listed(t, r, "d")
	broken := errors.New("the disk has gone")
	r.top.seam = func(s step) error {
		if exchanged {
			return broken
		}
		exchanged = s == stepExchange
		return nil
	}
	v := expect(t, Partial, broken)(r.Swap(temp, "d", proof))
	wantTree(t, r, layout{"d/f": "new", filepath.Base(v.SavedAt) + "/f": "old"})
}

func TestUndoneSwapKeepsWhatWasWrittenToTheNewTree(t *testing.T) {
	needUnix(t)
	r := newRoot(t, layout{"d/f": "old"})
	before(r, stepDelete, 1, func() error {
		layout{"d/notes": "mine"}.build(t, r.Path("."))
		return fs.ErrPermission
	})
	v := expect(t, Kept, fs.ErrPermission)(r.Swap(tempWith(t, r, layout{"f": "new"}), "d", listed(t, r, "d")))
	wantTree(t, r, layout{"d/f": "old", filepath.Base(v.SavedAt) + "/notes": "mine"})
}
