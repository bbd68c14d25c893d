package guard_test

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/destructlint/destructlint/guard"
)

// scratch opens a new directory for an example.
func scratch() (root *guard.Root, done func()) {
	dir, err := os.MkdirTemp("", "guard-example-")
	check(err)
	root, err = guard.Open(dir)
	check(err)
	return root, func() {
		check(root.Close())
		check(os.RemoveAll(dir))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleRoot_Replace() {
	root, done := scratch()
	defer done()
	check(os.WriteFile(root.Path("config"), []byte("a = 1\n"), 0o644))

	data, seen, err := root.Read("config", 1<<20)
	check(err)
	v, err := root.Replace("config", append(data, "b = 2\n"...), seen)
	fmt.Println(v.Outcome, err)

	// The snapshot is now out of date.
	v, err = root.Replace("config", append(data, "c = 3\n"...), seen)
	fmt.Println(v.Outcome, errors.Is(err, guard.ErrConflict))
	// Output:
	// replaced <nil>
	// kept true
}

func ExampleRoot_Create() {
	root, done := scratch()
	defer done()

	v, err := root.Create("config", []byte("a = 1\n"), 0o644)
	fmt.Println(v.Outcome, err)
	v, err = root.Create("config", []byte("a = 2\n"), 0o644)
	fmt.Println(v.Outcome, errors.Is(err, guard.ErrConflict))
	// Output:
	// created <nil>
	// kept true
}

// put writes a file as a user would, behind the guard's back.
func put(root *guard.Root, name, content string) {
	check(os.MkdirAll(filepath.Dir(root.Path(name)), 0o755))
	check(os.WriteFile(root.Path(name), []byte(content), 0o644))
}

func ExampleRoot_Read() {
	root, done := scratch()
	defer done()
	put(root, "config", "a = 1")

	data, _, err := root.Read("config", 1<<20)
	fmt.Println(string(data), err)
	_, _, err = root.Read("config", 4)
	fmt.Println(errors.Is(err, guard.ErrRefused))
	// Output:
	// a = 1 <nil>
	// true
}

func ExampleRoot_Remove() {
	root, done := scratch()
	defer done()
	const shipped = "theme = dark\n"
	put(root, "untouched.conf", shipped)
	put(root, "edited.conf", "theme = light\n")

	for _, name := range []string{"untouched.conf", "edited.conf"} {
		v, _ := root.Remove(name, guard.Content([]byte(shipped)))
		fmt.Printf("%v: %s\n", v.Outcome, v.Reason)
	}
	// Output:
	// removed: its bytes equal the known copy
	// kept: not proven to be this program's own: "edited.conf" has other content
}

func ExampleRoot_Manifest() {
	root, done := scratch()
	defer done()
	put(root, "plugin/main.js", "run()")
	installed, err := root.Manifest("plugin") // store this beside the program's state
	check(err)

	put(root, "plugin/notes.txt", "the user's")
	v, _ := root.Remove("plugin", guard.Listed(installed))
	fmt.Printf("%v: %s\n", v.Outcome, v.Reason)
	// Output:
	// kept: not proven to be this program's own: "plugin/notes.txt" is not in the manifest
}

func ExampleBackup() {
	root, done := scratch()
	defer done()
	put(root, "plugin/notes.txt", "the user's")

	v, err := root.Remove("plugin", guard.Proof{}, guard.Backup("backups"))
	check(err)
	fmt.Println(v.Outcome, v.SavedAt == root.Path("backups/plugin"))
	// Output: moved true
}

func ExampleRoot_MkdirAll() {
	root, done := scratch()
	defer done()
	check(root.MkdirAll("out/html", 0o755))
	_, err := root.Create("out/html/index.html", []byte("<p>"), 0o644)
	check(err)

	v, err := root.Remove("out", guard.CreatedHere())
	check(err)
	fmt.Printf("%v: %s\n", v.Outcome, v.Reason)
	// Output: removed: this handle created it
}

func ExampleUnprovenMarker() {
	root, done := scratch()
	defer done()
	put(root, "cache/CACHEDIR.TAG", "")

	v, err := root.Remove("cache", guard.UnprovenMarker("CACHEDIR.TAG"))
	check(err)
	fmt.Printf("%v: %s\n", v.Outcome, v.Reason)
	// Output: removed: unproven: it holds the marker "CACHEDIR.TAG"
}

func ExampleRoot_RemoveEmptyDir() {
	root, done := scratch()
	defer done()
	put(root, "full/file", "")
	check(root.MkdirAll("empty", 0o755))

	for _, name := range []string{"empty", "full"} {
		v, _ := root.RemoveEmptyDir(name)
		fmt.Printf("%v: %s\n", v.Outcome, v.Reason)
	}
	// Output:
	// removed: it was an empty directory
	// kept: refused: it is not empty
}

func ExampleRoot_Move() {
	root, done := scratch()
	defer done()
	put(root, "draft", "new")
	put(root, "report", "old")

	v, err := root.Move("draft", "report")
	fmt.Println(v.Outcome, errors.Is(err, guard.ErrConflict))
	v, err = root.Move("draft", "report-2")
	fmt.Println(v.Outcome, err)
	// Output:
	// kept true
	// moved <nil>
}

func ExampleRoot_RemoveTemp() {
	root, done := scratch()
	defer done()
	temp, err := root.MkdirTemp(".", 0o700)
	check(err)
	put(root, temp+"/main.o", "written by a compiler")

	v, err := root.RemoveTemp(temp)
	fmt.Println(v.Outcome, err)
	// Output: removed <nil>
}

func ExamplePlan() {
	root, done := scratch()
	defer done()
	put(root, "old.go", "package old")

	plan := root.Plan()
	plan.Create("gen/new.go", []byte("package gen"), 0o644)
	plan.Remove("old.go", guard.Content([]byte("package old")))
	for _, run := range []func() ([]guard.Verdict, error){plan.DryRun, plan.Apply} {
		verdicts, err := run()
		check(err)
		fmt.Println(verdicts[0].Outcome, verdicts[1].Outcome)
	}
	// Output:
	// created removed
	// created removed
}

func ExampleTrash() {
	root, done := scratch()
	defer done()
	put(root, "jobs/7/log", "12345")
	trash := root.Trash(".trash", 7*24*time.Hour)
	_, err := trash.Recover()
	check(err)

	_, err = trash.Quarantine("jobs/7")
	check(err)
	entries, err := trash.List()
	check(err)
	size, err := trash.Size(entries[0].ID)
	check(err)
	fmt.Println(entries[0].Name, size)

	v, err := trash.Purge(entries[0].ID) // a week too early
	fmt.Println(v.Outcome, errors.Is(err, guard.ErrRefused))
	v, err = trash.Restore(entries[0].ID)
	fmt.Println(v.Outcome, err)
	// Output:
	// jobs/7 5
	// kept true
	// moved <nil>
}

func ExampleTrash_Sweep() {
	root, done := scratch()
	defer done()
	check(root.MkdirAll("jobs/7", 0o755))
	check(root.MkdirAll("jobs/8", 0o755))
	check(os.Chtimes(root.Path("jobs/7"), time.Time{}, time.Now().AddDate(0, 0, -1)))
	running := func() ([]string, error) { return []string{"jobs/8"}, nil }

	verdicts, err := root.Trash(".trash", 7*24*time.Hour).Sweep("jobs", running, time.Hour)
	check(err)
	for _, v := range verdicts {
		fmt.Println(filepath.Base(v.Path), v.Outcome)
	}
	// Output:
	// 7 moved
	// 8 spared
}
