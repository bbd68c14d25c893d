package guard

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
)

// Rotate renames child to child.1, after child.1 to child.2 and so on, and deletes the
// generation that would be number keep+1. keep must be positive. A missing child is no error.
//
// The child "." is the directory itself. Its generations lie beside it and must have its
// claim, and a new, empty and claimed directory takes its place.
func (o *OwnedDir) Rotate(child string, keep int) (Verdict, error) {
	var err error
	if keep < 1 {
		err = because(ErrRefused, "the number of generations to keep, %d, is not positive", keep)
	} else if child != "." {
		err = validChild(child)
	}
	if err != nil {
		return finishAt("rotate", pathOf(o.path, child), Verdict{}, err)
	}
	return o.inside("rotate", child, func(r *Root) (Verdict, error) {
		if child == "." {
			return o.rotateSelf(keep)
		}
		return r.actIfPresent(context.Background(), "rotate", child, func(p place) (Verdict, error) { return o.rotate(r, p, keep) })
	})
}

func (o *OwnedDir) rotateSelf(keep int) (Verdict, error) {
	r, err := Open(filepath.Dir(o.path))
	if err != nil {
		return finishAt("rotate", o.path, Verdict{}, err)
	}
	defer r.Close()
	return r.act(context.Background(), "rotate", filepath.Base(o.path), func(p place) (Verdict, error) {
		v, err := o.rotate(r, p, keep)
		if err != nil {
			return v, err
		}
		if err = p.mkdir(0o777); err == nil {
			err = p.imitateDir(p.generation(1))
		}
		if err == nil {
			err = r.claimDir(p.base, o.owner)
		}
		return v, errors.Join(err, p.sync())
	})
}

func (p place) generation(n int) place {
	if n == 0 {
		return p
	}
	return p.sibling(fmt.Sprintf("%s.%d", p.base, n))
}

// rotate shifts the generations of p, an entry of r's top, up to the first that is
// missing. So a second try after a crash fills the gap, and deletes no more.
func (o *OwnedDir) rotate(r *Root, p place, keep int) (Verdict, error) {
	present := 0
	for ; present <= keep; present++ {
		g := p.generation(present)
		_, err := r.removal(g.base, OwnedBy(o.owner), gather()).judge(g)
		if absent(err) && present > 0 {
			break
		}
		if err != nil {
			return Verdict{}, err
		}
	}
	changed := false
	if present > keep {
		if v, err := r.Remove(p.generation(keep).base, OwnedBy(o.owner)); err != nil {
			return v, err
		}
		changed = true
	}
	for n := min(present, keep); ; n-- {
		v, err := p.generation(n - 1).relocate(p.generation(n))
		if n == 1 && v.Outcome == Moved {
			v.Reason = "rotated"
			return v, err
		}
		if err != nil {
			if changed || v.Outcome != Kept {
				v.Outcome = Partial
			}
			return v, err
		}
		changed = true
	}
}
