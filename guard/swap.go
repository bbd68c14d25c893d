package guard

import (
	"cmp"
	"errors"
	"runtime"
)

const reasonEmpty = "it was an empty directory"

// Swap promotes temp, a finished directory from [Root.MkdirTemp], to the name target
// in one atomic step, once all of it is on the disk. A missing or empty target needs no
// proof. Any other directory is treated as [Root.Remove] would treat it: deleted if
// proven, moved with [Backup], and otherwise kept, which fails the swap.
//
// The new directory takes on the owner, group, mode and extended attributes of the
// old one, except that it stays closed to other users if it was made so.
//
// If the swap fails, the old directory is in its place, or the verdict names where
// it is, and temp is removed.
func (r *Root) Swap(temp, target string, proof Proof, opts ...Option) (Verdict, error) {
	w := swap{old: r.removal(target, proof, gather(opts...)), Root: r, temp: temp, target: target}
	v, err := r.at(temp, func(from place) (Verdict, error) {
		w.from = from
		return r.at(target, locked(w.old.ctx, w.run))
	})
	if _, ours := r.made.temp(temp); ours && err != nil && !within(target, temp) {
		_, removeErr := r.RemoveTemp(temp)
		err = errors.Join(err, removeErr)
	}
	return r.finish("swap", target, v, err)
}

type swap struct {
	*Root
	temp, target string
	old          removal // of what is at target
	from, to     place
	fresh        node // the content of temp
}

func (w *swap) run(to place) (Verdict, error) {
	w.to = to
	if _, err := w.ownTemp(w.temp, w.from); err != nil {
		return Verdict{}, err
	}
	if within(w.target, w.temp) || within(w.temp, w.target) {
		return Verdict{}, because(ErrRefused, "one of %q and %q holds the other", w.temp, w.target)
	}
	v, err := w.promote()
	if v.Outcome == Created || v.Outcome == Replaced {
		w.made.move(w.temp, w.target, &w.fresh)
	}
	return v.noting(to), err
}

func (w *swap) promote() (Verdict, error) {
	empty, err := w.to.emptyDir()
	if err == nil && !empty {
		return w.replaceTree()
	}
	if err != nil && !absent(err) {
		return Verdict{}, err
	}
	if err := w.prepare(empty); err != nil {
		return Verdict{}, err
	}
	w.old.makeRoomAside(w.to)
	v := Verdict{Outcome: Created}
	if empty {
		v = Verdict{Outcome: Replaced, Reason: reasonEmpty}
		err = w.from.do(stepRename, w.from.base, func() error { return w.from.h.renameOver(w.from.base, w.to.h, w.to.base) })
	} else {
		err = w.from.moveTo(w.to)
	}
	if err != nil {
		return Verdict{}, taken(err)
	}
	return v, w.to.sync()
}

// prepare puts the new tree on the disk, as it must be before it gets a public name.
func (w *swap) prepare(replacing bool) (err error) {
	if replacing {
		err = w.from.imitateDir(w.to)
	}
	if err == nil {
		w.fresh, err = w.from.flush()
	}
	return err
}

func (w *swap) replaceTree() (Verdict, error) {
	decided, err := w.old.judge(w.to)
	if err != nil {
		return Verdict{}, err
	}
	if runtime.GOOS == "windows" {
		return Verdict{}, because(errors.ErrUnsupported, "Windows cannot exchange two directories atomically")
	}
	if err := w.prepare(true); err != nil {
		return Verdict{}, err
	}
	// The old tree will land on this name, which must not look like rubbish after a crash.
	held := w.old.makeRoomAside(w.to)
	if err := w.from.moveTo(held); err != nil {
		return Verdict{}, err
	}
	if v, err := w.to.renaming(func() error { return held.exchange(w.to) }); err != nil {
		return w.abandon(held, v, err)
	}
	var old Verdict
	if err = w.to.sync(); err == nil {
		old, err = w.retire(held, decided)
	}
	switch old.Outcome {
	case Kept:
		if backErr := held.exchange(w.to); backErr != nil {
			return Verdict{Outcome: Partial, SavedAt: held.abs()}, errors.Join(err, backErr)
		}
		return w.abandon(held, Verdict{}, err)
	case Partial:
		old.SavedAt = held.abs()
	}
	old.Outcome = Replaced
	return old, err
}

// retire deletes or backs up the old tree, which is at held.
func (w *swap) retire(held place, decided ruling) (Verdict, error) {
	if decided.Outcome == Moved {
		return w.old.backUp(held, decided)
	}
	return w.old.destroyAt(held)
}

// abandon deletes the new tree, which is at held. It may have had the public name
// for a moment, so only the entries that were in the temporary directory go.
func (w *swap) abandon(held place, v Verdict, cause error) (Verdict, error) {
	defer w.made.forget(w.temp, &w.fresh)
	if err := held.eraseSeen(&w.fresh); err != nil {
		v.SavedAt, cause = cmp.Or(v.SavedAt, held.abs()), errors.Join(cause, err)
	}
	return v, cause
}

// imitateDir gives the directory at p the owner, mode and attributes of the one at model.
// If p is closed to other users, it stays so.
func (p place) imitateDir(model place) error {
	old, err := model.openAsDir()
	if err != nil {
		return err
	}
	defer old.close()
	fresh, err := p.openAsDir()
	if err != nil {
		return err
	}
	defer fresh.close()
	if fresh.mode&0o077 == 0 {
		old.mode &^= 0o077
	}
	return fresh.h.imitate(old)
}

// emptyDir reports whether the directory at p has no entries. It refuses anything but a directory.
func (p place) emptyDir() (bool, error) {
	d, err := p.enter(p.base)
	if err != nil {
		return false, err
	}
	defer d.close()
	names, err := d.h.names()
	return err == nil && len(names) == 0, err
}
