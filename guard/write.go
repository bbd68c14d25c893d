package guard

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
)

const reasonUnchanged = "it had not changed since it was read"

// Create makes the file name, whole or not at all, with permissions perm less
// the umask. The parent must exist. If anything is at name, even by the last
// moment, it stays: the error matches [fs.ErrExist], and also [ErrRefused] for
// a link or [ErrConflict] for anything else.
func (r *Root) Create(name string, data []byte, perm fs.FileMode) (Verdict, error) {
	return r.act(context.Background(), "create", name, func(p place) (Verdict, error) {
		return r.create(name, p, literally(data), perm)
	})
}

func (r *Root) create(name string, p place, write content, perm fs.FileMode) (Verdict, error) {
	v, made, err := p.create(p.unused(roleDraft), write, perm)
	if v.Outcome == Created {
		r.made.add(name, made)
	}
	return v, err
}

// create writes a file at draft, then renames it to p.
func (p place) create(draft place, write content, perm fs.FileMode) (Verdict, Snapshot, error) {
	if err := cmp.Or(p.vacant(), p.writable()); err != nil {
		return Verdict{}, Snapshot{}, err
	}
	made, err := draft.stageNew(write, perm)
	if err != nil {
		return Verdict{}, Snapshot{}, err
	}
	if err := draft.moveTo(p); err != nil {
		return Verdict{}, Snapshot{}, errors.Join(taken(err), draft.unlink())
	}
	return Verdict{Outcome: Created}, made, p.sync()
}

// Replace gives the file name new content, atomically, if it is still as [Root.Read]
// saw it. If it has changed or gone, or has a second hard link, nothing is written and
// the error matches [ErrConflict]. Of several processes that replace a file from the
// same snapshot, exactly one succeeds.
//
// The file keeps its owner, group, mode and extended attributes, and gains none.
// If this user cannot arrange that, the error matches [ErrRefused].
func (r *Root) Replace(name string, data []byte, seen Snapshot) (Verdict, error) {
	return r.act(context.Background(), "replace", name, func(p place) (Verdict, error) {
		return r.replace(name, p, seen, literally(data), place.stageLike)
	})
}

// ReplaceLink puts a new regular file in the place of the link name, live or dangling,
// atomically. The link's target is not touched. It refuses anything but a link.
func (r *Root) ReplaceLink(name string, data []byte, perm fs.FileMode) (Verdict, error) {
	return r.act(context.Background(), "replace link", name, func(p place) (Verdict, error) {
		link, err := p.lstat()
		if err = cmp.Or(err, link.want(kindLink, p.abs())); err != nil {
			return Verdict{}, err
		}
		draft := p.unused(roleDraft)
		made, err := draft.stageNew(literally(data), perm)
		if err != nil {
			return Verdict{}, err
		}
		v, err := p.trade(draft, made, link.stamp, func(displaced place) error { return displaced.is(kindLink) })
		if v.Outcome == Replaced {
			v.Reason = reasonLink
			r.made.add(name, made)
		}
		return v, err
	})
}

// A stager writes, at draft, the file that is to take the place of old.
type stager func(draft place, write content, old file) (Snapshot, error)

// replace puts the file that stage writes in the place of the file that was seen.
func (r *Root) replace(name string, p place, seen Snapshot, write content, stage stager) (Verdict, error) {
	old, err := p.openReplaceable(seen)
	if err != nil {
		return Verdict{}, err
	}
	draft := p.unused(roleDraft)
	made, err := func() (Snapshot, error) {
		defer old.close() // some volumes cannot replace a file that is open
		return stage(draft, write, old)
	}()
	if err != nil {
		return Verdict{}, err
	}
	v, err := p.install(draft, made, old.info, seen)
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

// openReplaceable makes all the checks that come before a replacement.
func (p place) openReplaceable(seen Snapshot) (file, error) {
	old, err := p.openUnchanged(seen)
	if err != nil {
		return file{}, err
	}
	if err := p.replaceable(old); err != nil {
		old.close()
		return file{}, err
	}
	return old, nil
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
