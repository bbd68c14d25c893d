package guard_test

import "fmt"

func ExampleRoot_CreatePrivate() {
	root, done := scratch()
	defer done()

	v, err := root.CreatePrivate("token", []byte("first"))
	fmt.Println(v.Outcome, err)
	// Output: created <nil>
}

func ExampleRoot_ReplacePrivate() {
	root, done := scratch()
	defer done()
	put(root, "token", "first")

	_, seen, err := root.Read("token", 4096)
	check(err)
	v, err := root.ReplacePrivate("token", []byte("second"), seen)
	fmt.Println(v.Outcome, err)
	// Output: replaced <nil>
}
