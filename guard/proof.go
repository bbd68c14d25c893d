package guard

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
)

// A Proof shows that content is the program's own, and so may be destroyed.
// The zero Proof shows nothing; with [Backup], it always moves the target.
type Proof struct {
	reason  string
	check   func(claim) error
	blanket bool // covers a tree whatever it holds
	own     bool // also covers a temporary directory of the handle's
}

// A claim asks a proof about one entry of a tree.
type claim struct {
	entry
	root  *Root
	name  string // the slash-separated name of the top of the tree
	final bool   // the tree is out of sight, and is deleted if it passes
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

// bind returns the proof to use on name.
func (r *Root) bind(name string, proof Proof) Proof {
	if id, ok := r.made.temp(name); ok && proof.own {
		return tempProof(id)
	}
	if proof.check == nil {
		proof.check = func(c claim) error { return c.objection("has no proof") }
	}
	return proof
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

// prove surveys the tree at p, whose public name is name. The survey's doubt
// is nil only if the proof covers every entry and every entry can be deleted.
func (r *Root) prove(name string, p place, proof Proof, final bool) (*survey, error) {
	name = filepath.ToSlash(name)
	s := &survey{check: func(e entry) error { return proof.check(claim{e, r, name, final}) }}
	if err := s.run(p); err != nil {
		return nil, err
	}
	obstacle := s.readOnly
	if proof.blanket {
		obstacle = s.foreign
	}
	if err := cmp.Or(s.doubt, obstacle); err != nil {
		s.doubt = because(ErrUnproven, "%w", err)
	}
	return s, nil
}
