package guard

import (
	"io/fs"
	"os"
	"testing"
)

func TestRemoveEmptyDir(t *testing.T) {
	r := newRoot(t, layout{"empty/": "", "full/f": "", "nested/d/": "", "late/": ""})
	for _, name := range []string{"full", "full/f", "nested"} {
		expect(t, Kept, ErrRefused)(r.RemoveEmptyDir(name))
	}
	expect(t, Removed, nil)(r.RemoveEmptyDir("empty"))
	expect(t, Absent, nil)(r.RemoveEmptyDir("empty"))
	before(r, stepDelete, 1, writing(t, r, layout{"late/f": "mine"}))
	expect(t, Kept, ErrRefused)(r.RemoveEmptyDir("late"))
	wantTree(t, r, layout{"full/f": "", "nested/d/": "", "late/f": "mine"})
}

func TestRemoveLink(t *testing.T) {
	needUnix(t)
	r := newRoot(t, layout{"d/": "", "f": "mine", "l": arrow + "d", "dangling": arrow + "none", "late": arrow + "f"})
	expect(t, Kept, ErrRefused)(r.RemoveEmptyDir("l"))
	expect(t, Kept, ErrRefused)(r.Move("l", "m"))
	expect(t, Kept, ErrRefused)(r.Move("f", "dangling"))
	expect(t, Kept, ErrRefused)(r.RemoveLink("d"))
	expect(t, Kept, ErrRefused)(r.RemoveLink("f"))
	expect(t, Removed, nil)(r.RemoveLink("l"))
	expect(t, Removed, nil)(r.RemoveLink("dangling"))
	before(r, stepRename, 1, func() error { return os.Rename(r.Path("f"), r.Path("late")) })
	expect(t, Kept, ErrConflict)(r.RemoveLink("late"))
	wantTree(t, r, layout{"d/": "", "late": "mine"})
}

func TestMove(t *testing.T) {
	r := newRoot(t, layout{"d/f": "one", "g": "two", "empty/": ""})
	expect(t, Kept, fs.ErrExist)(r.Move("g", "d/f"))
	expect(t, Kept, fs.ErrExist)(r.Move("d", "empty"))
	expect(t, Kept, ErrRefused)(r.Move("d", "d/inner"))
	expect(t, Kept, fs.ErrNotExist)(r.Move("none", "x"))
	expect(t, Kept, fs.ErrNotExist)(r.Move("g", "none/g"))
	wantEqual(t, expect(t, Moved, nil)(r.Move("d", "empty/d")).SavedAt, r.Path("empty/d"))
	before(r, stepRename, 1, writing(t, r, layout{"h": "late"}))
	expect(t, Kept, ErrConflict)(r.Move("g", "h"))
	wantTree(t, r, layout{"empty/d/f": "one", "g": "two", "h": "late"})
}

func TestTemp(t *testing.T) {
	start := layout{tempPrefix + "other/f": "mine", "f": "mine"}
	r := newRoot(t, start)
	temp := tempWith(t, r, layout{"a/b": "scratch"})
	expect(t, Kept, ErrRefused)(r.RemoveTemp(tempPrefix + "other"))
	expect(t, Kept, ErrRefused)(r.RemoveTemp(temp + "/a"))
	expect(t, Kept, ErrRefused)(openAt(t, r.Path(".")).RemoveTemp(temp))
	expect(t, Kept, ErrRefused)(r.Move("f", temp+"/f"))
	expect(t, Kept, ErrRefused)(r.Remove("f", Proof{}, Backup(temp)))
	expect(t, Removed, nil)(r.RemoveTemp(temp))
	expect(t, Absent, nil)(r.RemoveTemp(temp))
	expect(t, Removed, nil)(r.Remove(tempWith(t, r, layout{"f": "scratch"}), CreatedHere()))
	wantTree(t, r, start)
}

func TestTempThatWasRecreatedOrMovedIsNotOwned(t *testing.T) {
	needUnix(t)
	r := newRoot(t, nil)
	temp := tempWith(t, r, nil)
	must(t, os.Remove(r.Path(temp)))
	layout{temp + "/f": "mine"}.build(t, r.Path("."))
	expect(t, Kept, ErrRefused)(r.RemoveTemp(temp))
	expect(t, Kept, ErrUnproven)(r.Remove(temp, CreatedHere()))

	expect(t, Moved, nil)(r.Move(tempWith(t, r, layout{"f": "result"}), "done"))
	expect(t, Kept, ErrRefused)(r.RemoveTemp("done"))
	expect(t, Kept, ErrUnproven)(r.Remove("done", CreatedHere()))
	wantTree(t, r, layout{temp + "/f": "mine", "done/f": "result"})
}
