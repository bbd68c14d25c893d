package guard_test

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/destructlint/destructlint/guard"
)

func ExampleWriteFile() {
	root, done := scratch()
	defer done()
	path := root.Path("state.json")

	check(guard.WriteFile(path, []byte(`{"runs": 1}`), 0o644))
	check(guard.WriteFile(path, []byte(`{"runs": 2}`), 0o644))
	data, err := os.ReadFile(path)
	fmt.Println(string(data), err)
	// Output: {"runs": 2} <nil>
}

func ExampleRoot_WriteFile() {
	root, done := scratch()
	defer done()

	for range 2 {
		v, err := root.WriteFile("pid", []byte("42\n"), 0o644)
		fmt.Println(v.Outcome, err)
	}
	// Output:
	// created <nil>
	// replaced <nil>
}

func ExampleRoot_WriteStream() {
	root, done := scratch()
	defer done()

	v, err := root.WriteStream("report.gz", 0o644, func(w io.Writer) error {
		zipped := gzip.NewWriter(w)
		fmt.Fprintln(zipped, "any amount of text")
		return zipped.Close()
	})
	fmt.Println(v.Outcome, err)
	// Output: created <nil>
}

func ExampleRoot_ReadUnshared() {
	root, done := scratch()
	defer done()
	put(root, "secret", "not for the uploads")
	check(os.Link(root.Path("secret"), root.Path("upload")))

	_, _, err := root.ReadUnshared("upload", 1<<20)
	fmt.Println(errors.Is(err, guard.ErrRefused))
	// Output: true
}

func ExampleOwn() {
	root, done := scratch()
	defer done()
	put(root, "documents/thesis", "the user's")

	_, err := guard.Own(root.Path("documents"), "example.com/app")
	fmt.Println(errors.Is(err, guard.ErrUnproven))
	_, err = guard.Own(root.Path("cache"), "example.com/app")
	fmt.Println(err)
	// Output:
	// true
	// <nil>
}

// owned claims the directory name of a scratch root, and puts a file in it.
func owned(root *guard.Root, name, file string) *guard.OwnedDir {
	dir, err := guard.Own(root.Path(name), "example.com/app")
	check(err)
	put(root, name+"/"+file, "output")
	return dir
}

func ExampleOwnedDir_Remove() {
	root, done := scratch()
	defer done()
	jobs := owned(root, "jobs", "7/log")

	for _, id := range []string{"", "..", "7"} {
		v, _ := jobs.Remove(id)
		fmt.Printf("%q %v\n", id, v.Outcome)
	}
	// Output:
	// "" kept
	// ".." kept
	// "7" removed
}

func ExampleOwnedDir_Empty() {
	root, done := scratch()
	defer done()
	cache := owned(root, "cache", "ab/cdef")

	v, err := cache.Empty()
	fmt.Println(v.Outcome, err)
	// Output: removed <nil>
}

func ExampleOwnedDir_Rotate() {
	root, done := scratch()
	defer done()
	logs := owned(root, "logs", "app.log")

	v, err := logs.Rotate("app.log", 5)
	fmt.Println(v.Outcome, filepath.Base(v.SavedAt), err)
	// Output: moved app.log.1 <nil>
}

func ExampleOwnedBy() {
	root, done := scratch()
	defer done()
	owned(root, "cache", "ab/cdef")

	v, err := root.Remove("cache", guard.OwnedBy("example.com/app"))
	check(err)
	fmt.Printf("%v: %s\n", v.Outcome, v.Reason)
	// Output: removed: the program owns its directory
}

func ExampleProgress() {
	root, done := scratch()
	defer done()
	cache := owned(root, "cache", "ab/cdef")

	_, err := cache.Empty(guard.Progress(func(name string) { fmt.Println("deleted", name) }))
	check(err)
	// Output:
	// deleted ab/cdef
	// deleted ab
}

func ExampleContext() {
	root, done := scratch()
	defer done()
	cache := owned(root, "cache", "ab/cdef")
	ctx, cancel := context.WithCancel(context.Background())
	cancel()

	v, err := cache.Empty(guard.Context(ctx))
	fmt.Println(v.Outcome, errors.Is(err, context.Canceled))
	// Output: kept true
}

func ExampleRoot_Recover() {
	root, done := scratch()
	defer done()
	crashed, err := guard.Open(root.Path("."))
	check(err)
	_, err = crashed.MkdirTemp(".", 0o700)
	check(errors.Join(err, crashed.Close()))

	left, err := root.Leftovers(".")
	fmt.Println(len(left), err)
	verdicts, err := root.Recover(".", guard.Backup("recovered"))
	fmt.Println(verdicts[0].Outcome, err)
	// Output:
	// 1 <nil>
	// removed <nil>
}

func ExamplePlan_ApplyPreviewed() {
	root, done := scratch()
	defer done()
	put(root, "old.go", "package old")
	plan := root.Plan()
	plan.Remove("old.go", guard.Content([]byte("package old")), guard.Backup("backups"))

	shown, err := plan.DryRun()
	fmt.Println(shown[0].Outcome, err)
	put(root, "old.go", "package edited") // while the user reads the preview
	verdicts, err := plan.ApplyPreviewed()
	fmt.Println(verdicts[0].Outcome, errors.Is(err, guard.ErrConflict))
	// Output:
	// removed <nil>
	// kept true
}

func ExampleTrash_PurgeExpired() {
	root, done := scratch()
	defer done()
	put(root, "jobs/7/log", "12345")
	trash := root.Trash(".trash", time.Millisecond)
	_, err := trash.Quarantine("jobs/7")
	check(err)
	time.Sleep(2 * time.Millisecond)

	verdicts, err := trash.PurgeExpired()
	fmt.Println(verdicts[0].Outcome, err)
	// Output: removed <nil>
}

func ExampleTrash_SweepProven() {
	root, done := scratch()
	defer done()
	owned(root, "jobs/7", "log")
	put(root, "jobs/notes/todo", "the user's")
	time.Sleep(50 * time.Millisecond)
	noneLive := func() ([]string, error) { return nil, nil }
	marked := func(string) guard.Proof { return guard.OwnedBy("example.com/app") }

	verdicts, err := root.Trash(".trash", time.Hour).SweepProven("jobs", noneLive, time.Millisecond, marked)
	check(err)
	for _, v := range verdicts {
		fmt.Println(filepath.Base(v.Path), v.Outcome)
	}
	// Output:
	// 7 moved
	// notes spared
}
