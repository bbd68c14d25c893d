package guard

import (
	"context"
	"errors"
	"fmt"
)

// Move renames the file or tree from to the name to, whose parent must exist on the
// same mount. It replaces nothing: if to is taken, even by the last moment, the error
// matches [io/fs.ErrExist]. It refuses a link, and a tree that holds a mount point.
func (r *Root) Move(from, to string) (Verdict, error) {
	return r.act(context.Background(), "move", from, func(p place) (Verdict, error) {
		s, err := r.judgeMove(from, p, to)
		if err == nil && r.made.inTemp(from) && !r.made.inTemp(to) {
			_, err = p.flush() // it is the program's new output, as in a swap
		}
		if err != nil {
			return Verdict{}, err
		}
		v, err := r.relocate(p, to)
		if v.Outcome == Moved {
			r.made.move(from, to, &s.tree)
		}
		return v, err
	})
}

// judgeMove checks a move without changing anything. The parents of to need not exist.
func (r *Root) judgeMove(from string, p place, to string) (*survey, error) {
	if err := p.movable(); err != nil {
		return nil, err
	}
	if err := r.canReceive(from, p, to); err != nil {
		return nil, err
	}
	if err := r.safeHaven(from, parentOf(to)); err != nil {
		return nil, err
	}
	s := new(survey)
	return s, s.run(p)
}

// safeHaven refuses to put the tree name in a directory that is part of it,
// or that will be deleted without a look at its content.
func (r *Root) safeHaven(name, dir string) error {
	if within(dir, name) {
		return because(ErrRefused, "the destination %q lies inside it", dir)
	}
	if r.made.inTemp(dir) && !r.made.inTemp(name) {
		return because(ErrRefused, "the destination %q is temporary", dir)
	}
	return nil
}

// canReceive fails unless the entry from, which is at p, could be renamed to, once its parents are made.
func (r *Root) canReceive(from string, p place, to string) error {
	there, err := r.canTake(to)
	if err != nil {
		return err
	}
	e, here, err := p.withParent()
	switch {
	case err != nil:
		return err
	case here.mount != there.mount || here.id.device != there.id.device:
		return because(ErrRefused, "%q is on another mount or subvolume", r.Path(to))
	case e.kind == kindDir && parentOf(from) != parentOf(to): // its ".." entry will change
		if err := p.h.writable(p.base); err != nil {
			return fmt.Errorf("%q is read-only, so it cannot leave its directory: %w", p.abs(), err)
		}
	}
	return nil
}

// canTake fails unless name is free and this user could make it, with any missing
// parents. It returns the status of the nearest parent that exists.
func (r *Root) canTake(name string) (info, error) {
	parts, err := split(name)
	if err != nil {
		return info{}, err
	}
	last := len(parts) - 1
	d, missing, err := r.walkExisting(parts[:last])
	if err != nil {
		return info{}, err
	}
	defer d.close()
	for _, part := range parts[last-len(missing):] { // only the file system knows which names it rejects
		if _, err := d.h.lstat(part); err != nil && !absent(err) {
			return info{}, because(ErrRefused, "the name %q: %w", name, err)
		}
	}
	if len(missing) == 0 {
		if err := (place{d, parts[last]}).vacant(); err != nil {
			return info{}, err
		}
	}
	if err := d.writable(); err != nil {
		return info{}, err
	}
	return d.h.stat()
}

// relocate renames the entry at p to the name to, durably.
func (r *Root) relocate(p place, to string) (Verdict, error) {
	dest, err := r.locate(to)
	if err != nil {
		return Verdict{}, err
	}
	defer dest.close()
	return p.relocate(dest)
}

func (p place) relocate(dest place) (Verdict, error) {
	if v, err := p.renaming(func() error { return p.moveTo(dest) }); err != nil {
		return v, taken(err)
	}
	return Verdict{Outcome: Moved, SavedAt: dest.abs()}, errors.Join(dest.sync(), p.sync())
}
