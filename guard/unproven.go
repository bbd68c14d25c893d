package guard

import (
	"fmt"
	"path"
	"slices"
)

// UnprovenName is an escape hatch. It claims a target, with all that it holds, whose
// last name part matches pattern (see [path.Match]) in the letter case that it has
// on disk. A name says nothing of what a user has since put there.
func UnprovenName(pattern string) Proof {
	return blanketProof(fmt.Sprintf("unproven: its name matches %q", pattern), func(c claim) error {
		ok, err := path.Match(pattern, path.Base(c.name))
		switch {
		case err != nil:
			return fmt.Errorf("%q: %w", pattern, err)
		case !ok:
			return c.objection("does not match %q", pattern)
		case c.final:
			return nil // it has a held name by now
		}
		return c.spelledExactly()
	})
}

// UnprovenMarker is an escape hatch. It claims a directory, with all that it holds,
// that has a regular file called marker, in that letter case, directly inside.
// A marker says nothing of what a user has since put beside it.
func UnprovenMarker(marker string) Proof {
	proof := blanketProof(fmt.Sprintf("unproven: it holds the marker %q", marker), func(c claim) error {
		d, _, err := c.enterSeen(c.id)
		if err != nil {
			return err
		}
		defer d.close()
		p := place{d, marker}
		if err := p.spelledExactly(); err != nil {
			return err
		}
		return p.is(kindFile)
	})
	proof.marker = marker
	return proof
}

// UnprovenForce is an escape hatch. It claims any target, with all that it holds.
// Links, mount points and the root itself are still refused.
func UnprovenForce() Proof {
	return blanketProof("unproven: forced", func(claim) error { return nil })
}

// spelledExactly fails unless the directory lists p's name byte for byte.
// A look-up would also find other spellings on some file systems.
func (p place) spelledExactly() error {
	names, err := p.h.names()
	if err == nil && !slices.Contains(names, p.base) {
		return fmt.Errorf("%q has no entry spelled %q", p.path, p.base)
	}
	return err
}
