package guard

import (
	"cmp"
	"errors"
	"runtime"
)

const reasonEmpty = "it was an empty directory"

// Swap promotes temp, a finished directory from [Root.MkdirTemp], to the name target
// in one atomic step. A missing or empty target needs no proof. Any other directory
// is treated as [Root.Remove] would treat it: deleted if proven, moved with [Backup],
// and otherwise kept, which fails the swap.
//
// If the swap fails, the old directory is in its place, or the verdict names where
// it is, and temp is removed.
func (r *Root) Swap(temp, target string, proof Proof, opts ...Option) (Verdict, error) {
	w := swap{Root: r, temp: temp, target: target, proof: r.bind(target, proof)}
	v, err := w.run(settle(opts))
	if _, ours := r.made.temp(temp); ours && err != nil && !within(target, temp) {
		_, removeErr := r.RemoveTemp(temp)
		err = errors.Join(err, removeErr)
	}
	return r.finish("swap", target, v, err)
}

type swap struct {
	*Root
	temp, target string
	proof        Proof
	from, to     place
	fresh        node // the content of temp
}

func (w *swap) run(o options) (v Verdict, err error) {
	if w.from, err = w.locate(w.temp); err != nil {
		return Verdict{}, err
	}
	defer w.from.close()
	if w.to, err = w.locate(w.target); err != nil {
		return Verdict{}, err
	}
	defer w.to.close()
	if _, err := w.ownTemp(w.temp, w.from); err != nil {
		return Verdict{}, err
	}
	if within(w.target, w.temp) || within(w.temp, w.target) {
		return Verdict{}, because(ErrRefused, "one of %q and %q holds the other", w.temp, w.target)
	}
	if v, err = w.promote(o); v.Outcome == Created || v.Outcome == Replaced {
		w.made.move(w.temp, w.target, &w.fresh)
	}
	return v, err
}

func (w *swap) promote(o options) (Verdict, error) {
	empty, err := w.to.emptyDir()
	if err == nil && !empty {
		return w.replaceTree(o)
	}
	if err != nil && !absent(err) {
		return Verdict{}, err
	}
	if err := w.surveyTemp(nil); err != nil {
		return Verdict{}, err
	}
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

func (w *swap) surveyTemp(check func(entry) error) error {
	s := survey{check: check}
	err := s.run(w.from)
	w.fresh = s.tree
	return cmp.Or(err, s.doubt)
}

func (w *swap) replaceTree(o options) (Verdict, error) {
	decided, err := w.judge(w.target, w.to, w.proof, o)
	if err != nil {
		return Verdict{}, err
	}
	if runtime.GOOS == "windows" {
		return Verdict{}, because(errors.ErrUnsupported, "Windows cannot exchange two directories atomically")
	}
	// The new tree must be on the disk before the old one leaves it.
	if err := w.surveyTemp(entry.flush); err != nil {
		return Verdict{}, err
	}
	// The old tree will land on this name, which must not look like rubbish after a crash.
	held := w.to.sibling(heldName(w.to.base))
	if err := w.from.moveTo(held); err != nil {
		return Verdict{}, err
	}
	if err := held.exchange(w.to); err != nil {
		return w.discard(held, err)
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
		return w.discard(held, err)
	case Partial:
		old.SavedAt = held.abs()
	}
	old.Outcome = Replaced
	return old, err
}

// retire deletes or backs up the old tree, which is at held.
func (w *swap) retire(held place, decided ruling) (Verdict, error) {
	if decided.Outcome == Moved {
		return w.backUp(w.target, held, decided)
	}
	return w.destroyHeld(w.target, held, w.proof)
}

// discard deletes the new tree, which is at held. It may have had the public name
// for a moment, so only the entries that were in the temporary directory go.
func (w *swap) discard(held place, cause error) (Verdict, error) {
	defer w.made.forget(w.temp, &w.fresh)
	if err := new(eraser).erase(held, &w.fresh); err != nil {
		return Verdict{SavedAt: held.abs()}, errors.Join(cause, err)
	}
	return Verdict{}, cause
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

// flush syncs a file or directory.
func (e entry) flush() error {
	if e.kind != kindFile && e.kind != kindDir {
		return nil
	}
	return e.do(stepSync, e.base, func() error {
		h, err := e.h.openFile(e.base)
		if err != nil {
			return err
		}
		return errors.Join(h.sync(), h.close())
	})
}
