package guard

import (
	"errors"
	"fmt"
	"slices"
)

// A node is an entry of a tree, as a survey saw it.
type node struct {
	base string
	stamp
	readOnly bool // a directory that must be made writable before it can be emptied
	children []node
}

// each calls visit with the name of every entry, given the name of n.
func (n *node) each(name string, visit func(name string)) {
	visit(name)
	for i := range n.children {
		n.children[i].each(name+"/"+n.children[i].base, visit)
	}
}

// An entry is what a survey shows to its check.
type entry struct {
	place
	info
	rel string // below the top of the tree, which is "."
	buf []byte // scratch space for reading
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
	s, err := f.snapshot(e.buf)
	return s.sum, err
}

// A survey walks a tree without following links, and changes nothing.
type survey struct {
	check func(entry) error // may be nil; not called again once there is a doubt

	tree     node
	doubt    error // the first entry that failed the check or could not be read
	readOnly error // the first directory with entries that this user cannot delete
	foreign  error // the same, counting only directories that this user cannot make writable

	mount uint64
	buf   []byte
}

// run surveys the tree at p. Its error is for a tree that must not even be
// moved: one that is or holds a mount point, or whose top cannot be examined.
func (s *survey) run(p place) error {
	parent, err := p.h.stat()
	if err != nil {
		return err
	}
	top, err := p.lstat()
	if err != nil {
		return err
	}
	s.mount, s.buf = parent.mount, make([]byte, 32<<10)
	s.tree, err = s.visit(entry{p, top, ".", s.buf})
	return err
}

func (s *survey) doubts(err error) {
	if s.doubt == nil {
		s.doubt = err
	}
}

func (s *survey) sameMount(i info, p place) error {
	if i.mount != 0 && i.mount != s.mount {
		return because(ErrRefused, "%q is a mount point", p.abs())
	}
	return nil
}

func (s *survey) visit(e entry) (node, error) {
	n := node{base: e.base, stamp: e.stamp}
	if err := s.sameMount(e.info, e.place); err != nil {
		return n, err
	}
	if s.check != nil && s.doubt == nil {
		s.doubt = s.check(e)
	}
	if e.kind != kindDir {
		return n, nil
	}
	d, opened, err := e.enterSeen(e.id)
	if errors.Is(err, errors.ErrUnsupported) {
		return n, err
	}
	if err != nil {
		s.doubts(err)
		return n, nil
	}
	defer d.close()
	if err := s.sameMount(opened, e.place); err != nil {
		return n, err
	}
	if n.children, err = s.list(d, e.rel); len(n.children) > 0 {
		n.readOnly = s.noteReadOnly(d, opened)
	}
	return n, err
}

func (s *survey) list(d dir, rel string) ([]node, error) {
	names, err := d.h.names()
	if err != nil {
		s.doubts(fmt.Errorf("list %q: %w", d.path, err))
	}
	slices.Sort(names) // so that a tree always gets the same verdict
	children := make([]node, 0, len(names))
	for _, name := range names {
		p := place{d, name}
		i, err := p.lstat()
		if err != nil {
			s.doubts(fmt.Errorf("examine %q: %w", p.abs(), err))
			continue
		}
		child, err := s.visit(entry{p, i, below(rel, name), s.buf})
		if err != nil {
			return nil, err
		}
		children = append(children, child)
	}
	return children, nil
}

func (s *survey) noteReadOnly(d dir, i info) bool {
	err := d.writable()
	if s.readOnly == nil {
		s.readOnly = err
	}
	if s.foreign == nil && !i.mine() {
		s.foreign = err
	}
	return err != nil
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
