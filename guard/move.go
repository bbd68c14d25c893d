package guard

import "errors"

// Move renames the file or tree from to the name to, whose parent must exist on the
// same mount. It replaces nothing: if to is taken, even by the last moment, the error
// matches [io/fs.ErrExist]. It refuses a link, and a tree that holds a mount point.
func (r *Root) Move(from, to string) (Verdict, error) {
	return r.act("move", from, func(p place) (Verdict, error) {
		tree, err := r.judgeMove(from, p, to)
		if err != nil {
			return Verdict{}, err
		}
		v, err := r.relocate(p, to)
		if v.Outcome == Moved {
			r.made.move(from, to, tree)
		}
		return v, err
	})
}

// judgeMove checks a move without changing anything. The parents of to need not exist.
func (r *Root) judgeMove(from string, p place, to string) (*node, error) {
	if err := p.movable(); err != nil {
		return nil, err
	}
	if err := r.canReceive(to, p); err != nil {
		return nil, err
	}
	if err := r.safeHaven(from, parentOf(to)); err != nil {
		return nil, err
	}
	var s survey
	return &s.tree, s.run(p)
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

// canReceive fails unless the entry at p could be renamed to name, once its parents are made.
func (r *Root) canReceive(name string, p place) error {
	there, err := r.canTake(name)
	if err != nil {
		return err
	}
	here, err := p.h.stat()
	if err == nil && here.mount != there.mount {
		return because(ErrRefused, "%q is on another mount", r.Path(name))
	}
	return err
}

// canTake fails unless name is free and this user could make it, with any missing
// parents. It returns the status of the nearest parent that exists.
func (r *Root) canTake(name string) (info, error) {
	parts, err := split(name)
	if err != nil {
		return info{}, err
	}
	last := len(parts) - 1
	depth := last
	d, err := r.walk(parts[:depth])
	for ; absent(err) && depth > 0; d, err = r.walk(parts[:depth]) {
		depth--
	}
	if err != nil {
		return info{}, err
	}
	defer d.close()
	for _, part := range parts[depth:] { // only the file system knows which names it rejects
		if _, err := d.h.lstat(part); err != nil && !absent(err) {
			return info{}, because(ErrRefused, "the name %q: %w", name, err)
		}
	}
	if depth == last {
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
	if err := p.moveTo(dest); err != nil {
		return Verdict{}, taken(err)
	}
	return Verdict{Outcome: Moved, SavedAt: dest.abs()}, errors.Join(dest.sync(), p.sync())
}
