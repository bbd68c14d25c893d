package guard

import (
	"errors"
	"slices"
	"syscall"
)

// An eraser deletes the entries that a survey saw, and no others: one that has
// appeared since makes its directory's deletion fail.
type eraser struct {
	options
	edited bool // delete a file even if it has changed since the survey
	gone   int
}

// erase deletes the tree n, which is at p and was called name.
func (e *eraser) erase(p place, n *node, name string) error {
	err := e.ctx.Err()
	switch {
	case err != nil:
	case n.kind == kindDir:
		err = e.eraseDir(p, n, name)
	default:
		err = e.eraseFile(p, n)
	}
	if err != nil && !absent(err) {
		return err
	}
	if e.gone++; e.progress != nil {
		e.progress(name)
	}
	return nil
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

func (e *eraser) eraseDir(p place, n *node, name string) error {
	d, _, err := p.enterSeen(n.id)
	if err != nil {
		return err
	}
	if n.readOnly {
		err = d.h.makeWritable()
	}
	for i := 0; i < len(n.children) && err == nil; i++ {
		child := &n.children[i]
		err = e.erase(place{d, child.base}, child, name+"/"+child.base)
	}
	d.close()
	if err != nil {
		return err
	}
	return taken(p.rmdir())
}

// eraseSeen deletes the tree n at p, as far as it is unchanged.
func (p place) eraseSeen(n *node) error { return (&eraser{options: gather()}).erase(p, n, p.base) }

// discard deletes the program's unfinished output at p, if there is any.
func (p place) discard() error {
	var s survey
	if err := s.run(p); absent(err) {
		return nil
	} else if err != nil {
		return err
	}
	return p.eraseSeen(&s.tree)
}

// destroy takes the tree at p out of sight, proves it there, and deletes it.
// Whatever it does not delete, it puts back.
func (m removal) destroy(p place) (Verdict, error) {
	aside := m.makeRoomAside(p)
	err := p.moveTo(aside)
	if onlyInPlace(err) {
		return m.destroyAt(p)
	}
	if err != nil {
		return Verdict{}, err
	}
	v, err := m.destroyAt(aside)
	if err != nil {
		if backErr := aside.moveTo(p); backErr != nil {
			return Verdict{Outcome: Partial, SavedAt: aside.abs()}, errors.Join(err, backErr)
		}
	}
	return v.noting(p), err
}

// onlyInPlace reports whether a rename within one directory failed where a deletion
// would not: on a full disk, or for a directory from a lower layer of an overlay.
func onlyInPlace(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EXDEV)
}

// makeRoomAside returns a free hidden place for the target p. If a crash left an
// earlier tree of that name aside, that goes first, provided that the proof covers it.
func (m removal) makeRoomAside(p place) place {
	if earlier := p.hidden(roleAside); earlier.exists() {
		_, _ = m.destroyAt(earlier) // if it stays, Verdict.noting reports it
	}
	return p.unused(roleAside)
}

// noting makes a verdict that has saved nothing name what a crash left aside for p.
func (v Verdict) noting(p place) Verdict {
	if earlier := p.hidden(roleAside); v.SavedAt == "" && earlier.exists() {
		v.SavedAt = earlier.abs()
	}
	return v
}

// destroyAt proves the tree at p for the last time, and deletes it.
func (m removal) destroyAt(p place) (Verdict, error) {
	s, err := m.prove(p, true)
	if err != nil {
		return Verdict{}, err
	}
	if s.doubt != nil {
		return Verdict{}, because(ErrConflict, "it changed after it was proven: %w", s.doubt)
	}
	// The marker goes last, so that it still claims what an interruption leaves.
	if i := slices.IndexFunc(s.tree.children, func(n node) bool { return n.base == m.proof.marker }); i >= 0 {
		last := len(s.tree.children) - 1
		s.tree.children[i], s.tree.children[last] = s.tree.children[last], s.tree.children[i]
	}
	e := eraser{options: m.options, edited: m.proof.blanket && m.proof.whole == nil}
	if err := e.erase(p, &s.tree, m.name); err != nil {
		if e.gone > 0 {
			return Verdict{Outcome: Partial}, err
		}
		return Verdict{}, err
	}
	m.root.made.forget(m.name, &s.tree)
	return Verdict{Outcome: Removed, Reason: m.proof.reason}, nil
}
