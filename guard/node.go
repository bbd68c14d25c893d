package guard

import (
	"crypto/sha256"
	"fmt"
	"iter"
)

// A node is an entry of a tree, as a survey saw it.
type node struct {
	base string
	stamp
	readOnly bool // a directory that must be made writable before it can be emptied
	children []node
}

// all yields every entry with its name, given the name of n.
func (n *node) all(name string) iter.Seq2[string, *node] {
	return func(yield func(string, *node) bool) { n.walk(name, yield) }
}

func (n *node) walk(name string, yield func(string, *node) bool) bool {
	more := yield(name, n)
	for i := 0; more && i < len(n.children); i++ {
		more = n.children[i].walk(below(name, n.children[i].base), yield)
	}
	return more
}

// fingerprint changes if an entry is added, removed or edited, and not if the tree is
// moved. It is part of the trash's stored format.
func (n *node) fingerprint() string {
	hash := sha256.New()
	for name, e := range n.all(".") {
		if e.kind == kindDir {
			fmt.Fprintf(hash, "%s\x00dir\x00", name)
		} else {
			fmt.Fprintf(hash, "%s\x00%d %d\x00", name, e.size, e.modified)
		}
	}
	return fmt.Sprintf("sha256:%x", hash.Sum(nil))
}

// fileBytes is the sum of the sizes of the tree's regular files.
func (n *node) fileBytes() (size int64) {
	for _, e := range n.all(".") {
		if e.kind == kindFile {
			size += e.size
		}
	}
	return size
}
