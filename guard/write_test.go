package guard

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"
	"testing"
)

func TestCreateReadReplace(t *testing.T) {
	r := newRoot(t, layout{"d/": ""})
	for _, name := range []string{"d/f", "none/f"} {
		_, _, err := r.Read(name, 10)
		wantError(t, err, fs.ErrNotExist)
	}
	expect(t, Kept, fs.ErrNotExist)(r.Create("none/f", nil, 0o644))
	expect(t, Created, nil)(r.Create("d/f", []byte("old"), 0o644))
	expect(t, Kept, ErrConflict)(r.Create("d/f", []byte("other"), 0o644))
	expect(t, Kept, fs.ErrExist)(r.Create("d", nil, 0o644))

	_, _, err := r.Read("d/f", 2)
	wantError(t, err, ErrRefused)
	_, _, err = r.Read("d", 1<<20)
	wantError(t, err, ErrRefused)
	data, seen, err := r.Read("d/f", 3)
	must(t, err)
	wantEqual(t, string(data), "old")

	expect(t, Kept, ErrConflict)(r.Replace("d/f", []byte("new"), Snapshot{}))
	expect(t, Replaced, nil)(r.Replace("d/f", []byte("new"), seen))
	wantTree(t, r, layout{"d/f": "new"})
}

func TestLongestName(t *testing.T) {
	r, name := newRoot(t, nil), "x"+strings.Repeat("é", 127)
	expect(t, Created, nil)(r.Create(name, []byte("old"), 0o644))
	expect(t, Replaced, nil)(r.Replace(name, []byte("new"), snapshotOf(t, r, name)))
	expect(t, Removed, nil)(r.Remove(name, CreatedHere()))
}

func TestReplaceConflicts(t *testing.T) {
	changes := map[string]func(t *testing.T, path string){
		"edited with the same size and time": func(t *testing.T, path string) {
			i, err := os.Stat(path)
			must(t, err)
			must(t, os.WriteFile(path, []byte("odd"), 0o644))
			must(t, os.Chtimes(path, i.ModTime(), i.ModTime()))
		},
		"deleted":     func(t *testing.T, path string) { must(t, os.Remove(path)) },
		"hard-linked": func(t *testing.T, path string) { must(t, os.Link(path, path+"2")) },
		"renamed over": func(t *testing.T, path string) {
			must(t, os.WriteFile(path+"~", []byte("theirs"), 0o644))
			must(t, os.Rename(path+"~", path))
		},
	}
	for name, change := range changes {
		t.Run(name+" before", func(t *testing.T) {
			r := newRoot(t, layout{"f": "old"})
			seen := snapshotOf(t, r, "f")
			change(t, r.Path("f"))
			want := dump(t, r.Path("."))
			expect(t, Kept, ErrConflict)(r.Replace("f", []byte("new"), seen))
			wantTree(t, r, want)
		})
		t.Run(name+" midway", func(t *testing.T) {
			needUnix(t)
			r, twin := newRoot(t, layout{"f": "old"}), newRoot(t, layout{"f": "old"})
			change(t, twin.Path("f"))
			before(r, stepExchange, 1, func() error { change(t, r.Path("f")); return nil })
			expect(t, Kept, ErrConflict)(r.Replace("f", []byte("new"), snapshotOf(t, r, "f")))
			wantTree(t, r, dump(t, twin.Path(".")))
		})
	}
}

func TestUndoKeepsAWriteToTheNewFile(t *testing.T) {
	needUnix(t)
	r, exchanges := newRoot(t, layout{"f": "old"}), 0
	r.top.seam = func(s step) error {
		if s == stepExchange {
			exchanges++
			layout{"f": fmt.Sprint("edit ", exchanges)}.build(t, r.Path("."))
		}
		return nil
	}
	v := expect(t, Kept, ErrConflict)(r.Replace("f", []byte("new"), snapshotOf(t, r, "f")))
	wantTree(t, r, layout{"f": "edit 1", v.SavedAt[len(r.Path("."))+1:]: "edit 2"})
}

func TestFileAppearsAtTheLastMomentOfCreate(t *testing.T) {
	r := newRoot(t, nil)
	before(r, stepRename, 1, writing(t, r, layout{"f": "theirs"}))
	expect(t, Kept, ErrConflict)(r.Create("f", []byte("ours"), 0o644))
	wantTree(t, r, layout{"f": "theirs"})
}

func TestWritesAndLinks(t *testing.T) {
	needUnix(t)
	start := layout{"real": "mine", "live": arrow + "real", "dangling": arrow + "nowhere"}
	r := newRoot(t, start)
	for _, name := range []string{"live", "dangling"} {
		expect(t, Kept, ErrRefused)(r.Create(name, []byte("new"), 0o644))
		expect(t, Kept, ErrRefused)(r.Replace(name, []byte("new"), snapshotOf(t, r, "real")))
		_, _, err := r.Read(name, 100)
		wantError(t, err, ErrRefused)
	}
	expect(t, Kept, ErrRefused)(r.ReplaceLink("real", []byte("new"), 0o644))
	wantTree(t, r, start)

	expect(t, Replaced, nil)(r.ReplaceLink("live", []byte("new"), 0o644))
	expect(t, Replaced, nil)(r.ReplaceLink("dangling", []byte("new"), 0o644))
	wantTree(t, r, layout{"real": "mine", "live": "new", "dangling": "new"})
}

func TestLinkBecomesAFileDuringReplaceLink(t *testing.T) {
	needUnix(t)
	r := newRoot(t, layout{"l": arrow + "nowhere"})
	before(r, stepExchange, 1, func() error {
		return errors.Join(os.Remove(r.Path("l")), os.WriteFile(r.Path("l"), []byte("mine"), 0o644))
	})
	expect(t, Kept, ErrRefused)(r.ReplaceLink("l", []byte("new"), 0o644))
	wantTree(t, r, layout{"l": "mine"})
}

func TestOneOfManyReplacesWins(t *testing.T) {
	r := newRoot(t, layout{"f": "start"})
	for round := range 10 {
		seen := snapshotOf(t, r, "f")
		errs := make([]error, 4)
		var wg sync.WaitGroup
		for i := range errs {
			wg.Go(func() { _, errs[i] = r.Replace("f", fmt.Append(nil, round, i), seen) })
		}
		wg.Wait()
		winners := 0
		for i, err := range errs {
			if err != nil {
				wantError(t, err, ErrConflict)
				continue
			}
			winners++
			wantTree(t, r, layout{"f": fmt.Sprint(round, i)})
		}
		wantEqual(t, winners, 1)
	}
}
