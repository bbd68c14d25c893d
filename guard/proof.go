package guard

import (
	"crypto/sha256"
	"fmt"
)

// A Proof shows that content is the program's own, and so may be destroyed.
// The zero Proof shows nothing; with [Backup], it always moves the target.
type Proof struct {
	reason  string
	check   func(claim) error
	whole   func(*node) error // judges the tree once each entry has passed; may be nil
	marker  string            // the entry at the top that the proof rests on, if any
	blanket bool              // covers a tree whatever it holds
	own     bool              // also covers a temporary directory of the handle's
}

// A claim asks a proof about one entry of a tree.
type claim struct {
	entry
	root  *Root
	name  string // the slash-separated name of the top of the tree
	final bool   // the tree is deleted if it passes, and may have a hidden name
}

// objection says why an entry is not covered, by the name that the user knows.
func (c claim) objection(format string, args ...any) error {
	return fmt.Errorf("%q %s", below(c.name, c.rel), fmt.Sprintf(format, args...))
}

func (c claim) hasSum(want digest) error {
	got, err := c.sum()
	if err == nil && got != want {
		return c.objection("has other content")
	}
	return err
}

// Content proves a regular file whose bytes equal known.
func Content(known []byte) Proof {
	size, sum := int64(len(known)), sha256.Sum256(known)
	return Proof{reason: "its bytes equal the known copy", check: func(c claim) error {
		switch {
		case c.kind != kindFile:
			return c.objection("is %v", c.kind)
		case c.size != size:
			return c.objection("has other content")
		}
		return c.hasSum(sum)
	}}
}

// CreatedHere proves a file or tree whose every entry was made by the same [Root]
// and still has the bytes that it wrote. It also proves a directory from
// [Root.MkdirTemp], whatever that holds.
func CreatedHere() Proof {
	return Proof{reason: "this handle created it", own: true, check: func(c claim) error {
		made, ok := c.root.made.get(below(c.name, c.rel))
		switch {
		case !ok || made.stamp.kind != c.kind:
			return c.objection("was not created by this handle")
		case c.kind == kindDir:
			return nil
		case c.stamp == made.stamp && !c.final:
			return nil // the final pass reads the bytes
		}
		return c.hasSum(made.sum)
	}}
}

// blanketProof covers any tree whose top passes the check.
func blanketProof(reason string, check func(claim) error) Proof {
	return Proof{reason: reason, blanket: true, check: func(c claim) error {
		if c.rel != "." {
			return nil
		}
		if c.kind == kindLink { // it was swapped for one midway
			return c.objection("is a link")
		}
		return check(c)
	}}
}
