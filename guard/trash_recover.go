package guard

import (
	"errors"
	"path"
	"slices"
	"strings"
)

// List returns the trees that can be restored, oldest first. If the
// trash also holds something that it cannot read, the error names that.
func (t *Trash) List() ([]TrashEntry, error) {
	var entries []TrashEntry
	err := t.eachSlot("list", func(s slot) error {
		if _, err := s.lstat(); absent(err) {
			return nil // an unfinished step, for Recover
		}
		e, err := s.entry()
		if err == nil {
			err = s.notLink()
		}
		if err != nil {
			return t.root.fail("list", t.dir+"/"+s.base, err)
		}
		entries = append(entries, e.TrashEntry)
		return nil
	})
	slices.SortStableFunc(entries, func(a, b TrashEntry) int { return a.Quarantined.Compare(b.Quarantined) })
	return entries, err
}

// Recover settles what a crash left in the trash, and says where each tree is:
// Moved if it is in the trash, Spared if it is in its own place, Removed if Recover
// finished its purge, and Absent if it is gone. What Recover cannot read is Kept,
// and the error names it. Recover moves no tree, and is safe to call at every start.
func (t *Trash) Recover() ([]Verdict, error) {
	var verdicts []Verdict
	err := t.eachSlot("recover", func(s slot) error {
		name, v, err := t.recover(s)
		if name != "" {
			v, err = t.root.finish("recover", name, v, err)
			verdicts = append(verdicts, v)
		}
		return err
	})
	return verdicts, err
}

// recover settles one slot. The name is that of the tree, or empty if the slot held only a draft.
func (t *Trash) recover(s slot) (name string, v Verdict, err error) {
	name = t.dir + "/" + s.base
	if err := s.dropDraft(); err != nil {
		return name, Verdict{}, err
	}
	_, treeErr := s.lstat()
	_, purgingErr := s.purging().lstat()
	e, err := s.entry()
	switch {
	case absent(err) && absent(treeErr) && absent(purgingErr):
		return "", Verdict{}, nil
	case err != nil:
		return name, Verdict{}, err
	case treeErr == nil:
		if err := s.notLink(); err != nil {
			return name, Verdict{}, err
		}
		return e.Name, Verdict{Outcome: Moved, Reason: "it is in quarantine", SavedAt: s.abs()}, nil
	case purgingErr == nil:
		v, err = t.purge(s, e, gather())
		return e.Name, v, err
	case !absent(treeErr) || !absent(purgingErr):
		return name, Verdict{}, errors.Join(treeErr, purgingErr)
	}
	v, err = t.root.ifPresent(e.Name, func(p place) (Verdict, error) {
		if at := p.wherever(); at.base != p.base {
			return Verdict{Outcome: Spared, Reason: "an interrupted verb has left it beside its place", SavedAt: at.abs()}, nil
		}
		if _, err := p.lstat(); err != nil {
			return Verdict{}, err
		}
		return Verdict{Outcome: Spared, Reason: "it is in its own place"}, nil
	})
	if err != nil {
		return e.Name, Verdict{}, err
	}
	return e.Name, v, s.dropManifest()
}

// dropDraft deletes a half-written manifest. Its writer is dead, since the trash is locked.
func (s slot) dropDraft() error {
	draft := s.draft()
	if !validID.MatchString(s.base) {
		return nil
	}
	err := draft.is(kindFile)
	if err == nil {
		return draft.unlink()
	}
	if absent(err) {
		return nil
	}
	return err
}

// eachSlot visits every ID in the trash, and every stray name as if it were one.
// A trash that does not exist yet is empty.
func (t *Trash) eachSlot(verb string, visit func(slot) error) error {
	var errs []error
	err := t.locked(func(d dir) error {
		names, err := d.h.names()
		for _, id := range slotIDs(names) {
			errs = append(errs, visit(slot{place{d, id}}))
		}
		return err
	})
	if err != nil && !absent(err) {
		errs = append(errs, t.root.fail(verb, t.dir, err))
	}
	return errors.Join(errs...)
}

func slotIDs(names []string) []string {
	var ids []string
	for _, name := range names {
		ending := path.Ext(name)
		id := strings.TrimSuffix(name, ending)
		switch {
		case name == lockName:
		case validID.MatchString(id) && slices.Contains([]string{manifestEnding, draftEnding, purgingEnding}, ending):
			ids = append(ids, id)
		default:
			ids = append(ids, name)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
