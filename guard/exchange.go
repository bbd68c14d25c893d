package guard

import "errors"

// trade exchanges the file at draft for the entry at p, which had the stamp old, and
// deletes that entry if expected accepts it. Otherwise it undoes the exchange.
func (p place) trade(draft place, made Snapshot, old stamp, expected func(displaced place) error) (Verdict, error) {
	flag, temp := p.unused(roleTrading), p.traded(old, made.stamp)
	if err := flag.touch(); err != nil {
		return Verdict{}, errors.Join(err, draft.unlink())
	}
	var v Verdict
	err := draft.moveTo(temp)
	if err == nil {
		v, err = p.tradeThrough(temp, made, expected)
	} else {
		err = errors.Join(err, draft.unlink())
	}
	if v.Outcome == Replaced && v.SavedAt != "" {
		return v, err // the flag stays, so that the next write deletes the old file
	}
	if flagErr := flag.unlink(); flagErr != nil {
		v.SavedAt, err = flag.abs(), errors.Join(err, flagErr)
	}
	return v, err
}

func (p place) tradeThrough(temp place, made Snapshot, expected func(displaced place) error) (Verdict, error) {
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
