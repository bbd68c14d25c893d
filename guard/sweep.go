package guard

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"
)

// Sweep quarantines each subdirectory of dir, which may be ".", that is no longer in
// use. It returns a verdict for each subdirectory, and leaves files and links alone.
//
// live lists the paths in use, as absolute paths or as names below the root. If it
// cannot list them all it must return an error, and then nothing moves. A tree is
// Spared if it holds or lies below a live path, by whatever name; if any entry of it
// was modified less than grace ago; or if it holds a backup, a trash or a leftover.
// A tree that cannot be read is Kept, with an error.
func (t *Trash) Sweep(dir string, live func() ([]string, error), grace time.Duration) ([]Verdict, error) {
	anyTree := blanketProof("", func(claim) error { return nil })
	return t.SweepProven(dir, live, grace, func(string) Proof { return anyTree })
}

// SweepProven is [Trash.Sweep], but also spares each tree that its proof does not cover.
// proofOf gets the tree's name below the root. With [OwnedBy], only marked trees go.
func (t *Trash) SweepProven(dir string, live func() ([]string, error), grace time.Duration, proofOf func(name string) Proof) ([]Verdict, error) {
	w := sweep{Trash: t, cutoff: t.now().Add(-grace), proofOf: proofOf}
	names, err := t.root.subdirectories(dir)
	if err == nil {
		w.used, err = t.root.usage(dir, live)
	}
	if err == nil && grace <= 0 {
		err = because(ErrRefused, "the grace period %v is not positive", grace)
	}
	if err == nil && proofOf == nil {
		err = because(ErrRefused, "there is no source of proofs")
	}
	if err != nil {
		return nil, t.root.fail("sweep", dir, err)
	}
	verdicts, errs := make([]Verdict, len(names)), make([]error, len(names))
	for i, name := range names {
		verdicts[i], errs[i] = t.root.actIfPresent(context.Background(), "sweep", name, func(p place) (Verdict, error) {
			v, err := w.take(name, p)
			if reason, ok := err.(exemption); ok {
				return Verdict{Outcome: Spared, Reason: string(reason)}, nil
			}
			return v, err
		})
	}
	return verdicts, errors.Join(errs...)
}

type sweep struct {
	*Trash
	used    usage
	cutoff  time.Time
	proofOf func(name string) Proof
}

// An exemption is a reason to spare a tree.
type exemption string

func (e exemption) Error() string { return string(e) }

// take quarantines an idle tree, looks again, and restores it if it was touched meanwhile.
func (w sweep) take(name string, p place) (Verdict, error) {
	if err := w.examine(name, p); err != nil {
		return Verdict{}, err
	}
	v, err := w.quarantine(name, p)
	if err != nil {
		return v, err
	}
	id := filepath.Base(v.SavedAt)
	_, doubt := w.act("sweep", id, func(s slot, _ record) (Verdict, error) {
		return Verdict{}, (&survey{check: w.idle}).runFully(s.place)
	})
	if doubt == nil {
		return v, nil
	}
	if back, err := w.Restore(id); back.Outcome != Moved {
		return v, errors.Join(doubt, err)
	} else if err != nil {
		return Verdict{}, errors.Join(doubt, err)
	}
	if reason, ok := errors.AsType[exemption](doubt); ok {
		return Verdict{}, reason
	}
	return Verdict{}, doubt
}

// examine fails unless the tree at p may go.
func (w sweep) examine(name string, p place) error {
	switch {
	case w.used.covers(name):
		return exemption("it is live")
	case within(w.dir, name) || within(name, w.dir):
		return exemption("it holds, or is in, the trash")
	case strings.HasPrefix(p.base, hiddenPrefix) || w.root.made.inTemp(name):
		return exemption("an unfinished operation holds it")
	case w.root.belowPreserved(name):
		return exemption("it is part of a backup or a trash")
	}
	proof := w.root.removal(name, w.proofOf(name), gather()).proof
	s := survey{check: func(e entry) error {
		switch {
		case w.used.ids[e.id]:
			return exemption("it is live")
		case e.preserved() || strings.HasPrefix(e.base, heldPrefix):
			return exemption(fmt.Sprintf("%q is a backup, or part of a trash or of an unfinished operation", below(name, e.rel)))
		}
		if err := proof.check(claim{e, w.root, name, false}); err != nil {
			return exemption(because(ErrUnproven, "%w", err).Error())
		}
		return w.idle(e)
	}}
	return s.runFully(p)
}

func (w sweep) idle(e entry) error {
	if time.Unix(0, e.modified).After(w.cutoff) {
		return exemption(fmt.Sprintf("%q was modified within the grace period", e.rel))
	}
	return nil
}

// belowPreserved reports whether a parent of name, below the root, holds backups or is in a trash.
func (r *Root) belowPreserved(name string) bool {
	for parent := parentOf(name); parent != "."; parent = parentOf(parent) {
		d, err := r.openDir(parent)
		if err != nil {
			return true
		}
		marked := d.holdsBackups()
		if d.close(); marked || quarantined(filepath.Base(parent)) {
			return true
		}
	}
	return false
}

// subdirectories returns the names, below the root, of the directories in dir.
func (r *Root) subdirectories(dir string) ([]string, error) {
	d, err := r.openDir(dir)
	if absent(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer d.close()
	bases, err := d.names()
	var names []string
	for _, base := range bases {
		if i, err := d.h.lstat(base); err != nil || i.kind == kindDir { // an error is met again, and reported
			names = append(names, below(dir, base))
		}
	}
	return names, err
}
