package guard

import (
	"cmp"
	"errors"
	"fmt"
	"syscall"
)

// An overlay file system, as in a container, will not rename a directory that comes
// from a lower layer. Such a directory is first replaced by its twin: new directories
// that hold hard links to the same files. Every file has a name at every moment.

// renaming runs rename, which moves or exchanges the entry at p. The verdict is for a failure.
func (p place) renaming(rename func() error) (Verdict, error) {
	err := rename()
	if !errors.Is(err, syscall.EXDEV) || !p.h.layered() || p.is(kindDir) != nil {
		return Verdict{}, err
	}
	if err := p.makeTwin(); err != nil {
		return Verdict{}, fmt.Errorf("copy it up from a lower layer: %w", err)
	}
	if v, err := p.adoptTwin(); err != nil {
		return v, err
	}
	return Verdict{}, rename()
}

func (p place) makeTwin() error {
	var s survey
	if err := s.runFully(p); err != nil || s.stuck != nil {
		return cmp.Or(err, s.stuck)
	}
	draft := p.unused(roleDraft)
	err := p.mirror(draft, &s.tree)
	if err == nil {
		err = draft.moveTo(p.hidden(roleTwin))
	}
	if err != nil {
		return errors.Join(err, draft.discard())
	}
	return nil
}

// mirror makes a twin of the tree n, which is at p, at the place to.
func (p place) mirror(to place, n *node) error {
	if n.kind != kindDir {
		return to.do(stepCreate, to.base, func() error { return p.h.hardLink(p.base, to.h, to.base) })
	}
	source, status, err := p.enterSeen(n.id)
	if err != nil {
		return err
	}
	defer source.close()
	if err := to.mkdir(0o700); err != nil {
		return err
	}
	dest, err := to.enter(to.base)
	if err != nil {
		return err
	}
	defer dest.close()
	for i := range n.children {
		child := &n.children[i]
		if err := (place{source, child.base}).mirror(place{dest, child.base}, child); err != nil {
			return err
		}
	}
	if err := cmp.Or(dest.h.imitate(file{source.h, status}), dest.h.setModified(n.modified)); err != nil {
		return fmt.Errorf("%q: %w", source.path, err)
	}
	return dest.sync()
}

// adoptTwin deletes what is left of the tree at p, if its twin has all of that, and
// gives the twin its name. The verdict is for a failure.
func (p place) adoptTwin() (Verdict, error) {
	twin := p.hidden(roleTwin)
	err := p.sync()
	if err == nil && p.exists() {
		err = p.eraseIfIn(twin)
	}
	if err == nil {
		err = twin.moveTo(p)
	}
	if err == nil {
		return Verdict{}, nil
	}
	if twin.eraseIfIn(p) == nil { // the tree is still whole
		return Verdict{}, err
	}
	return Verdict{Outcome: Partial, SavedAt: twin.abs()}, err
}

// eraseIfIn deletes the tree at p if the tree at other has each of its entries. An overlay
// that was mounted without privilege gives two links to one file different numbers,
// so equal content will do in place of identity.
func (p place) eraseIfIn(other place) error {
	type version struct {
		stamp
		content string // empty if it cannot be read
	}
	twins := map[string]version{}
	kept := survey{check: func(e entry) error {
		twin := version{stamp: e.stamp}
		if content, err := e.describe(); err == nil {
			twin.content = content
		}
		twins[e.rel] = twin
		return nil
	}}
	if err := kept.runFully(other); err != nil {
		return err
	}
	s := survey{check: func(e entry) error {
		if e.stamp == twins[e.rel].stamp {
			return nil
		}
		content, err := e.describe()
		if err == nil && content != twins[e.rel].content {
			return because(ErrConflict, "%q is not in %q", e.abs(), other.abs())
		}
		return err
	}}
	if err := s.runFully(p); err != nil {
		return err
	}
	return p.eraseSeen(&s.tree)
}
