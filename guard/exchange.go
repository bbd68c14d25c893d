package guard

import "errors"

// trade exchanges the staged file temp for the entry at p, and deletes that
// entry if expected accepts it. Otherwise it undoes the exchange.
func (p place) trade(temp place, made Snapshot, expected func(displaced place) error) (Verdict, error) {
	if err := temp.exchange(p); err != nil {
		if absent(err) {
			err = because(ErrConflict, "it is gone: %w", err)
		}
		return Verdict{}, errors.Join(err, temp.unlink())
	}
	err := expected(temp)
	if err == nil {
		err = p.sync()
	}
	if err != nil {
		v, undoErr := p.untrade(temp, made)
		return v, errors.Join(err, undoErr)
	}
	if err := temp.unlink(); err != nil {
		return Verdict{Outcome: Replaced, SavedAt: temp.abs()}, err
	}
	return Verdict{Outcome: Replaced}, nil
}

// untrade puts the displaced entry back. The staged file had the public name
// for a moment, so it goes only if nobody wrote to it or replaced it.
func (p place) untrade(temp place, made Snapshot) (Verdict, error) {
	if err := temp.exchange(p); err != nil {
		return Verdict{Outcome: Partial, SavedAt: temp.abs()}, err
	}
	if err := temp.still(made); err != nil {
		return Verdict{SavedAt: temp.abs()}, err
	}
	return Verdict{}, temp.unlink()
}

// still fails unless the file at p matches the snapshot.
func (p place) still(seen Snapshot) error {
	f, err := p.openUnchanged(seen)
	if err == nil {
		f.close()
	}
	return err
}
