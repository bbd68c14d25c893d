package guard

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"
	"testing"
)

func TestWriteFile(t *testing.T) {
	r := newRoot(t, layout{"d/": ""})
	expect(t, Created, nil)(r.WriteFile("f", []byte("one"), 0o644))
	expect(t, Replaced, nil)(r.WriteFile("f", []byte("two"), 0o644))
	t.Chdir(r.Path("d"))
	must(t, WriteFile("g", []byte("three"), 0o644))
	for _, path := range []string{"", ".", "..", "g/", r.Path("d")} {
		if err := WriteFile(path, nil, 0o644); err == nil {
			t.Errorf("WriteFile(%q) succeeded", path)
		}
	}
	wantTree(t, r, layout{"f": "two", "d/g": "three"})
}

func TestWritesToOneFileTakeTurns(t *testing.T) {
	r := newRoot(t, nil)
	errs := make([]error, 8)
	var wg sync.WaitGroup
	for i := range errs {
		wg.Go(func() { errs[i] = WriteFile(r.Path("f"), []byte("same"), 0o644) })
	}
	wg.Wait()
	must(t, errors.Join(errs...))
	wantTree(t, r, layout{"f": "same"})
}

func TestWriteStream(t *testing.T) {
	r, long := newRoot(t, nil), strings.Repeat("0123456789", 10_000)
	var kept io.Writer
	expect(t, Created, nil)(r.WriteStream("f", 0o644, func(w io.Writer) error {
		kept = w
		_, err := io.Copy(w, io.LimitReader(strings.NewReader(long), int64(len(long))))
		return err
	}))
	_, err := kept.Write([]byte("late"))
	wantError(t, err, fs.ErrClosed)
	wantTree(t, r, layout{"f": long})
	expect(t, Removed, nil)(r.Remove("f", CreatedHere()))
}

func TestFailedStreamLeavesTheFile(t *testing.T) {
	r := newRoot(t, layout{"f": "old"})
	for name := range (layout{"f": "", "missing": ""}) {
		expect(t, Kept, io.ErrUnexpectedEOF)(r.WriteStream(name, 0o644, func(w io.Writer) error {
			fmt.Fprint(w, "half")
			return io.ErrUnexpectedEOF
		}))
		func() {
			defer func() { wantEqual(t, recover(), "bug") }()
			_, _ = r.WriteStream(name, 0o644, func(io.Writer) error { panic("bug") })
		}()
		wantTree(t, r, layout{"f": "old"})
	}
	expect(t, Kept, ErrConflict)(r.WriteStream("f", 0o644, func(io.Writer) error { return os.WriteFile(r.Path("f"), []byte("the user's"), 0o644) }))
	wantTree(t, r, layout{"f": "the user's"})
}

func TestFileWithSeveralLinks(t *testing.T) {
	r := newRoot(t, layout{"f": "text"})
	data, _, err := r.ReadUnshared("f", 10)
	must(t, err)
	wantEqual(t, string(data), "text")
	must(t, os.Link(r.Path("f"), r.Path("g")))
	_, _, err = r.ReadUnshared("f", 10)
	wantError(t, err, ErrRefused)
	snapshotOf(t, r, "f")
	expect(t, Kept, ErrConflict)(r.WriteFile("f", nil, 0o644))
}
