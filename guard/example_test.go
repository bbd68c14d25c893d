package guard_test

import (
	"errors"
	"fmt"
	"log"
	"os"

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
