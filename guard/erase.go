package guard

import "errors"

// An eraser deletes the entries that a survey saw, and no others: one that has
// appeared since makes its directory's deletion fail.
type eraser struct {
	edited bool // delete a file even if it has changed since the survey
	gone   int
}

func (e *eraser) erase(p place, n *node) error {
	var err error
	if n.kind == kindDir {
		err = e.eraseDir(p, n)
	} else {
		err = e.eraseFile(p, n)
	}
	if err == nil {
		e.gone++
	}
	return err
}

func (e *eraser) eraseFile(p place, n *node) error {
	return p.do(stepDelete, p.base, func() error {
		if !e.edited {
			now, err := p.lstat()
			if err != nil {
				return err
			}
			if now.stamp != n.stamp {
				return because(ErrConflict, "it changed after it was proven")
			}
		}
		return p.h.unlink(p.base)
	})
}

func (e *eraser) eraseDir(p place, n *node) error {
	d, _, err := p.enterSeen(n.id)
	if err != nil {
		return err
	}
	if n.readOnly {
		err = d.h.makeWritable()
	}
	for i := 0; i < len(n.children) && err == nil; i++ {
		err = e.erase(place{d, n.children[i].base}, &n.children[i])
	}
	d.close()
	if err != nil {
		return err
	}
	return taken(p.rmdir())
}

// destroy takes the tree at p out of sight, proves it there, and deletes it.
// Whatever it does not delete, it puts back.
func (r *Root) destroy(name string, p place, proof Proof) (Verdict, error) {
	held := p.sibling(heldName(p.base))
	if err := p.moveTo(held); err != nil {
		return Verdict{}, err
	}
	v, err := r.destroyHeld(name, held, proof)
	if err == nil {
		return v, nil
	}
	if backErr := held.moveTo(p); backErr != nil {
		return Verdict{Outcome: Partial, SavedAt: held.abs()}, errors.Join(err, backErr)
	}
	return v, err
}

// destroyHeld proves and deletes the tree that was called name and is now at held.
func (r *Root) destroyHeld(name string, held place, proof Proof) (Verdict, error) {
	s, err := r.prove(name, held, proof, true)
	if err != nil {
		return Verdict{}, err
	}
	if s.doubt != nil {
		return Verdict{}, because(ErrConflict, "it changed after it was proven: %w", s.doubt)
	}
	e := eraser{edited: proof.blanket}
	if err := e.erase(held, &s.tree); err != nil {
		if e.gone > 0 {
			return Verdict{Outcome: Partial}, err
		}
		return Verdict{}, err
	}
	r.made.forget(name, &s.tree)
	return Verdict{Outcome: Removed, Reason: proof.reason}, nil
}
