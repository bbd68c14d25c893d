package guard

import (
	"errors"
	"fmt"
	"time"
)

// Purge deletes a quarantined tree for good. It is refused until the retention that
// the tree was quarantined with has ended. A tree that has changed in the trash, as
// when an editor that had it open saves, stays: the error matches [ErrUnproven].
func (t *Trash) Purge(id string) (Verdict, error) {
	return t.act("purge", id, func(s slot, e record) (Verdict, error) { return t.purge(s, e, gather()) })
}

// PurgeExpired does [Trash.Purge] on each tree whose retention has ended, and returns
// a verdict for each. A failure does not stop the others. It takes [Context] and [Progress].
func (t *Trash) PurgeExpired(opts ...Option) ([]Verdict, error) {
	o := gather(opts...)
	var expired []string
	errs := []error{t.eachSlot("purge", func(s slot) error {
		if !s.exists() && !s.purging().exists() {
			return nil // an unfinished step, for Recover
		}
		e, err := s.entry()
		if err != nil {
			return t.root.fail("purge", t.dir+"/"+s.base, err)
		}
		if !t.now().Before(e.PurgeAfter) {
			expired = append(expired, e.ID)
		}
		return nil
	})}
	var verdicts []Verdict
	for _, id := range expired {
		v, err := t.act("purge", id, func(s slot, e record) (Verdict, error) { return t.purge(s, e, o) })
		if !absent(err) { // or another process has purged or restored it
			verdicts, errs = append(verdicts, v), append(errs, err)
		}
	}
	return verdicts, errors.Join(errs...)
}

func (t *Trash) purge(s slot, e record, o options) (Verdict, error) {
	if t.now().Before(e.PurgeAfter) {
		return Verdict{}, because(ErrRefused, "it is retained until %s", e.PurgeAfter.Format(time.RFC3339))
	}
	o.wantBackup = false
	begun := s.purging().exists()
	m := t.root.removal(t.dir+"/"+e.ID, e.proof(begun), o)
	if !begun {
		if _, err := m.judge(s.place); err != nil {
			return Verdict{}, err
		}
		// Under this name, a half-deleted tree cannot be restored as if it were whole.
		if err := s.moveTo(s.purging()); onlyInPlace(err) {
			return s.purgeInPlace(m)
		} else if err != nil {
			return Verdict{}, err
		}
	}
	var v Verdict
	err := s.sync()
	if err == nil {
		v, err = m.destroyAt(s.purging())
	}
	switch {
	case err == nil:
		return v, s.dropManifest()
	case !begun && v.Outcome == Kept && s.purging().moveTo(s.place) == nil:
		return Verdict{}, err
	}
	return Verdict{Outcome: Partial, SavedAt: s.purging().abs()}, err
}

// purgeInPlace serves a tree that cannot be renamed. Without its manifest, it cannot be restored either.
func (s slot) purgeInPlace(m removal) (Verdict, error) {
	if err := s.manifest().unlink(); err != nil {
		return Verdict{}, err
	}
	v, err := m.destroyAt(s.place)
	if err != nil {
		return Verdict{Outcome: Partial, SavedAt: s.abs()}, err
	}
	return v, nil
}

// proof covers a tree that is as it was when it was quarantined. If the manifest has
// no fingerprint, or a purge has begun to delete, it goes by modification times.
func (e record) proof(begun bool) Proof {
	proof := blanketProof("its retention has ended", func(claim) error { return nil })
	proof.whole = func(tree *node) error {
		if e.fingerprint != "" && !begun {
			if tree.fingerprint() != e.fingerprint {
				return errors.New("it has changed since it was quarantined")
			}
			return nil
		}
		for name, n := range tree.all(e.Name) {
			if n.modified > e.Quarantined.UnixNano() && (n.kind != kindDir || !begun) {
				return fmt.Errorf("%q was modified after it was quarantined", name)
			}
		}
		return nil
	}
	return proof
}
