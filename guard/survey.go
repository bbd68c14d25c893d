package guard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
)

// An entry is what a survey shows to its check.
type entry struct {
	place
	info
	rel    string // below the top of the tree, which is "."
	survey *survey
}

// sum hashes a regular file, if it is still the one that the survey saw.
func (e entry) sum() (digest, error) {
	f, err := e.openSeen()
	if err != nil {
		return digest{}, err
	}
	defer f.close()
	if f.stamp != e.stamp {
		return digest{}, because(ErrConflict, "%q is changing", e.abs())
	}
	return f.sum(untilDone{e.survey.ctx, f.h}, e.survey.buf)
}

// untilDone is a reader that fails once its context has ended.
type untilDone struct {
	ctx context.Context
	io.Reader
}

func (r untilDone) Read(buf []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(buf)
}

// A survey walks a tree without following links, and changes nothing.
// An entry that vanishes meanwhile is left out.
type survey struct {
	ctx   context.Context   // may be nil
	check func(entry) error // may be nil; not called again once there is a doubt

	tree     node
	doubt    error // the first entry that failed the check or could not be read
	readOnly error // the first directory that must be made writable before it can be emptied
	stuck    error // the first entry that this user could not delete even then

	mount uint64
	buf   []byte // scratch space for reading
}

// run surveys the tree at p. Its error is for a tree that must not even be moved: one
// that is or holds a mount point, whose top cannot be examined, or whose survey was cancelled.
func (s *survey) run(p place) error {
	top, parent, err := p.withParent()
	if err != nil {
		return err
	}
	if s.ctx == nil {
		s.ctx = context.Background()
	}
	s.mount, s.buf, top.survey = parent.mount, make([]byte, 32<<10), s
	s.tree, err = s.visit(top, parent)
	return err
}

// runFully is run for a caller to which a doubt is an error.
func (s *survey) runFully(p place) error {
	err := s.run(p)
	return cmp.Or(err, s.doubt)
}

// doubts notes why the entry at p is in doubt, unless that is because it is gone, which it returns.
func (s *survey) doubts(p place, err error) (gone error) {
	if err == nil {
		return nil
	}
	if _, now := p.lstat(); absent(now) {
		return now
	}
	s.doubt = cmp.Or(s.doubt, err)
	return nil
}

func (s *survey) visit(e entry, parent info) (node, error) {
	n := node{base: e.base, stamp: e.stamp}
	err := e.onMount(s.mount)
	if err == nil && s.check != nil && s.doubt == nil {
		err = s.doubts(e.place, s.check(e))
	}
	s.stuck = cmp.Or(s.stuck, e.mayLeave(parent))
	if err = cmp.Or(s.ctx.Err(), err); err != nil || e.kind != kindDir {
		return n, err
	}
	d, opened, err := e.enterSeen(e.id)
	if errors.Is(err, errors.ErrUnsupported) {
		return n, err
	}
	if err != nil {
		return n, s.doubts(e.place, err)
	}
	defer d.close()
	e.info = opened
	if err := e.onMount(s.mount); err != nil {
		return n, err
	}
	if n.children, err = s.list(e, d); len(n.children) > 0 {
		n.readOnly = s.noteReadOnly(d, opened)
	}
	return n, err
}

// list visits the entries of the directory e, which is open as d.
func (s *survey) list(e entry, d dir) ([]node, error) {
	names, err := d.names()
	if err != nil {
		return nil, s.doubts(e.place, err)
	}
	children := make([]node, 0, len(names))
	for _, name := range names {
		p := place{d, name}
		i, err := p.lstat()
		if err != nil {
			_ = s.doubts(p, fmt.Errorf("examine %q: %w", p.abs(), err))
			continue
		}
		child, err := s.visit(entry{p, i, below(e.rel, name), s}, e.info)
		if err == nil {
			children = append(children, child)
		} else if !absent(err) {
			return nil, err
		}
	}
	return children, nil
}

func (s *survey) noteReadOnly(d dir, i info) bool {
	err := d.writable()
	s.readOnly = cmp.Or(s.readOnly, err)
	if !i.mine() {
		s.stuck = cmp.Or(s.stuck, err)
	}
	return err != nil
}

// names lists the directory in order, so that a tree always gets the same verdict.
func (d dir) names() ([]string, error) {
	names, err := d.h.names()
	if err != nil {
		return nil, fmt.Errorf("list %q: %w", d.path, err)
	}
	slices.Sort(names)
	return names, nil
}

// enterSeen opens the directory at p, if it is still the one with that identity.
func (p place) enterSeen(id identity) (dir, info, error) {
	d, err := p.enter(p.base)
	if err != nil {
		return dir{}, info{}, err
	}
	i, err := d.h.stat()
	if err == nil && i.id != id {
		err = because(ErrConflict, "%q was replaced", p.abs())
	}
	if err != nil {
		d.close()
		return dir{}, info{}, err
	}
	return d, i, nil
}
