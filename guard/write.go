package guard

import (
	"errors"
	"io/fs"
)

const reasonUnchanged = "it had not changed since it was read"

// Create makes the file name, whole or not at all, with permissions perm less
// the umask. The parent must exist. If anything is at name, even by the last
// moment, it stays: the error matches [fs.ErrExist], and also [ErrRefused] for
// a link or [ErrConflict] for anything else.
func (r *Root) Create(name string, data []byte, perm fs.FileMode) (Verdict, error) {
	return r.act("create", name, func(p place) (Verdict, error) {
		v, made, err := p.create(tempPrefix+randomID(), data, perm)
		if v.Outcome == Created {
			r.made.add(name, made)
		}
		return v, err
	})
}

// create writes a file under the name draft, then renames it to p.
func (p place) create(draft string, data []byte, perm fs.FileMode) (Verdict, Snapshot, error) {
	if err := p.vacant(); err != nil {
		return Verdict{}, Snapshot{}, err
	}
	temp := p.sibling(draft)
	made, err := temp.stageNew(data, perm)
	if err != nil {
		return Verdict{}, Snapshot{}, err
	}
	if err := temp.moveTo(p); err != nil {
		return Verdict{}, Snapshot{}, errors.Join(taken(err), temp.unlink())
	}
	return Verdict{Outcome: Created}, made, p.sync()
}

// Replace gives the file name new content, atomically, if it is still as [Root.Read]
// saw it. The file keeps its mode. If it has changed or gone, or has a second hard
// link, nothing is written and the error matches [ErrConflict]. Of several processes
// that replace a file from the same snapshot, exactly one succeeds.
func (r *Root) Replace(name string, data []byte, seen Snapshot) (Verdict, error) {
	return r.act("replace", name, func(p place) (Verdict, error) {
		return r.replace(name, p, seen, func(temp place, old file) (Snapshot, error) {
			return temp.stageLike(data, old)
		})
	})
}

// ReplaceLink puts a new regular file in the place of the link name, live or dangling,
// atomically. The link's target is not touched. It refuses anything but a link.
func (r *Root) ReplaceLink(name string, data []byte, perm fs.FileMode) (Verdict, error) {
	return r.act("replace link", name, func(p place) (Verdict, error) {
		isLink := func(at place) error { return at.is(kindLink) }
		if err := isLink(p); err != nil {
			return Verdict{}, err
		}
		temp := p.sibling(heldName(p.base))
		made, err := temp.stageNew(data, perm)
		if err != nil {
			return Verdict{}, err
		}
		v, err := p.trade(temp, made, isLink)
		if v.Outcome == Replaced {
			v.Reason = reasonLink
			r.made.add(name, made)
		}
		return v, err
	})
}

// replace puts the file that stage writes in the place of the file that was seen.
func (r *Root) replace(name string, p place, seen Snapshot, stage func(temp place, old file) (Snapshot, error)) (Verdict, error) {
	unlock, err := p.lock()
	if err != nil {
		return Verdict{}, err
	}
	defer unlock()
	old, err := p.openUnchanged(seen)
	if err != nil {
		return Verdict{}, err
	}
	defer old.close()
	temp := p.sibling(heldName(p.base))
	made, err := stage(temp, old)
	if err != nil {
		return Verdict{}, err
	}
	v, err := p.install(temp, made, seen)
	if v.Outcome != Replaced {
		return v, err
	}
	// A file that was the user's, or holds the user's edits, does not become the handle's own.
	if mine, ok := r.made.get(name); ok && mine.sum == seen.sum {
		r.made.add(name, made)
	}
	v.Reason = reasonUnchanged
	return v, err
}

// vacant fails if anything is at p.
func (p place) vacant() error {
	i, err := p.lstat()
	switch {
	case absent(err):
		return nil
	case err != nil:
		return err
	case i.kind == kindLink:
		return because(ErrRefused, "%q is a link: %w", p.abs(), fs.ErrExist)
	}
	return because(ErrConflict, "%q: %w", p.abs(), fs.ErrExist)
}

// taken marks the failure to take a name as a conflict, if another entry has the name.
func taken(err error) error {
	if errors.Is(err, fs.ErrExist) {
		return because(ErrConflict, "an entry appeared meanwhile: %w", err)
	}
	return err
}
