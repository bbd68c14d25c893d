//go:build linux || darwin

package guard_test

import (
	"fmt"
	"os"

	"github.com/destructlint/destructlint/guard"
)

func ExampleRoot_Swap() {
	root, done := scratch()
	defer done()
	put(root, "site/index.html", "version 1")
	published, err := root.Manifest("site")
	check(err)

	temp, err := root.MkdirTemp(".", 0o755)
	check(err)
	put(root, temp+"/index.html", "version 2")
	v, err := root.Swap(temp, "site", guard.Listed(published))
	check(err)
	fmt.Printf("%v: %s\n", v.Outcome, v.Reason)
	// Output: replaced: every entry is in the manifest
}

func ExampleRoot_RemoveLink() {
	root, done := scratch()
	defer done()
	put(root, "v1/app", "")
	check(os.Symlink("v1", root.Path("current")))

	for _, name := range []string{"current", "v1"} {
		v, _ := root.RemoveLink(name)
		fmt.Println(name, v.Outcome)
	}
	// Output:
	// current removed
	// v1 kept
}

func ExampleRoot_ReplaceLink() {
	root, done := scratch()
	defer done()
	put(root, "defaults", "shared")
	check(os.Symlink("defaults", root.Path("config")))

	v, err := root.ReplaceLink("config", []byte("local"), 0o644)
	check(err)
	data, _, err := root.Read("defaults", 100)
	check(err)
	fmt.Println(v.Outcome, string(data))
	// Output: replaced shared
}
