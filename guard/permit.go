package guard

import (
	"fmt"
	"io/fs"
)

// The checks in this file foresee the system's refusals, so that a verb or a plan
// can decline before its first change.

// writable fails unless this user may add, rename and delete entries of the directory.
func (d dir) writable() error {
	i, err := d.h.stat()
	if err == nil {
		err = d.h.writable(".")
	}
	if err != nil {
		return fmt.Errorf("cannot change %q: %w", d.path, err)
	}
	return i.notFrozen(d.path)
}

func (i info) notFrozen(path string) error {
	if i.frozen {
		return fmt.Errorf("%q is immutable or append-only: %w", path, fs.ErrPermission)
	}
	return nil
}

const modeSticky = 0o1000

// mayLeave fails if the entry cannot be renamed or deleted even though parent is writable.
func (e entry) mayLeave(parent info) error {
	if parent.mode&modeSticky != 0 && !parent.mine() && !e.mine() && !mayActAsOwner() {
		return fmt.Errorf("%q is another user's, in a sticky directory: %w", e.abs(), fs.ErrPermission)
	}
	if e.frozen {
		return e.notFrozen(e.abs())
	}
	return nil
}

func (e entry) onMount(mount uint64) error {
	if e.mount != 0 && e.mount != mount {
		return because(ErrRefused, "%q is a mount point", e.abs())
	}
	return nil
}

func (p place) notLink() error {
	i, err := p.lstat()
	if err == nil && i.kind == kindLink {
		return because(ErrRefused, "%q is a link", p.abs())
	}
	return err
}

// movable fails unless p is an entry, other than a link, that this user may rename within its directory.
func (p place) movable() error {
	if err := p.notLink(); err != nil {
		return err
	}
	e, parent, err := p.withParent()
	if err != nil {
		return err
	}
	if err := e.onMount(parent.mount); err != nil {
		return err
	}
	if err := p.writable(); err != nil {
		return err
	}
	return e.mayLeave(parent)
}

// replaceable fails unless this user may put a file with the owner and group of old in its place, p.
func (p place) replaceable(old file) error {
	if err := p.movable(); err != nil {
		return err
	}
	parent, err := p.h.stat()
	if err == nil && !mayGive(old.info, parent) {
		return because(ErrRefused, "a new file could not keep its owner and group, %d:%d: %w", old.uid, old.gid, fs.ErrPermission)
	}
	return err
}

func (p place) withParent() (e entry, parent info, err error) {
	e = entry{place: p, rel: "."}
	if parent, err = p.h.stat(); err == nil {
		e.info, err = p.lstat()
	}
	return e, parent, err
}
