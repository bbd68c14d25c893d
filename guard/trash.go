package guard

import (
	"context"
	"errors"
	"time"
)

// A Trash is a directory below a root where trees wait, restorable, until their
// retention ends. Its verbs lock the directory, so processes can share it.
type Trash struct {
	root      *Root
	dir       string
	retention time.Duration
	now       func() time.Time
}

// Trash returns the trash in the directory dir, which must hold nothing else and
// is made, for the user alone, when it is first needed. Trees that are quarantined
// through it cannot be purged before retention, which must be positive, has passed.
func (r *Root) Trash(dir string, retention time.Duration) *Trash {
	return &Trash{r, dir, retention, time.Now}
}

// locked runs do on the open, locked trash directory.
func (t *Trash) locked(do func(dir) error) error {
	parts, err := split(t.dir)
	if err != nil {
		return err
	}
	d, err := t.root.walk(parts)
	if err != nil {
		return err
	}
	defer d.close()
	unlock, err := d.lock(context.Background())
	if err != nil {
		return err
	}
	defer unlock()
	return do(d)
}

// act runs a verb on the slot of an ID whose manifest is sound, and completes its results.
func (t *Trash) act(verb, id string, do func(slot, record) (Verdict, error)) (Verdict, error) {
	var v Verdict
	err := t.locked(func(d dir) error {
		s := slot{place{d, id}}
		e, err := s.entry()
		if err == nil {
			v, err = do(s, e)
		}
		return err
	})
	return t.root.finish(verb, t.dir+"/"+id, v, err)
}

// Quarantine moves the file or tree name into the trash by one rename, after its
// manifest is on the disk. It needs no proof, since it destroys nothing. A missing
// target is no error. The last part of the verdict's SavedAt is the entry's ID.
func (t *Trash) Quarantine(name string) (Verdict, error) {
	return t.root.actIfPresent(context.Background(), "quarantine", name, func(p place) (Verdict, error) {
		return t.quarantine(name, p)
	})
}

func (t *Trash) quarantine(name string, p place) (v Verdict, err error) {
	now := t.now()
	e := record{TrashEntry: TrashEntry{newID(now), name, now, now.Add(t.retention)}}
	seen, err := t.admit(e, p)
	if err != nil {
		return Verdict{}, err
	}
	if seen.doubt == nil {
		e.fingerprint = seen.tree.fingerprint()
	}
	if err := t.root.mkdirAll(t.dir, 0o700); err != nil {
		return Verdict{}, err
	}
	err = t.locked(func(d dir) error {
		v, err = slot{place{d, e.ID}}.receive(e, p)
		return err
	})
	if v.Outcome == Moved {
		v.Reason = "quarantined until " + e.PurgeAfter.UTC().Format(time.RFC3339)
		t.root.made.forget(name, &seen.tree)
	}
	return v, err
}

// admit checks a quarantine without changing anything.
func (t *Trash) admit(e record, p place) (*survey, error) {
	if _, err := split(t.dir); err != nil {
		return nil, err
	}
	if t.retention <= 0 {
		return nil, because(ErrRefused, "the retention %v is not positive", t.retention)
	}
	if within(e.Name, t.dir) {
		return nil, because(ErrRefused, "it is in the trash")
	}
	return t.root.judgeMove(e.Name, p, t.dir+"/"+e.ID)
}

func (s slot) receive(e record, p place) (Verdict, error) {
	data, err := e.encode()
	if err != nil {
		return Verdict{}, err
	}
	written, _, err := s.manifest().create(s.draft(), literally(data), 0o600)
	var v Verdict
	if err == nil {
		v, err = p.relocate(s.place)
	}
	if written.Outcome == Created && v.Outcome != Moved {
		err = errors.Join(err, s.manifest().unlink())
	}
	return v, err
}

// Restore moves a quarantined tree back, and makes its parents if they are missing.
// If anything has taken its place, it stays in the trash. The verdict's Path is its
// place in the trash, and SavedAt is where it is now.
func (t *Trash) Restore(id string) (Verdict, error) {
	return t.act("restore", id, func(s slot, e record) (Verdict, error) {
		if _, err := t.root.judgeMove(t.dir+"/"+id, s.place, e.Name); err != nil {
			return Verdict{}, err
		}
		if err := t.root.mkdirAll(parentOf(e.Name), 0o777); err != nil {
			return Verdict{}, err
		}
		v, err := t.root.relocate(s.place, e.Name)
		if err != nil {
			return v, err
		}
		v.Reason = "restored"
		return v, s.dropManifest()
	})
}

// Size returns the sum of the sizes of a quarantined tree's regular files.
// Links count for nothing.
func (t *Trash) Size(id string) (int64, error) {
	var seen survey
	_, err := t.act("measure", id, func(s slot, _ record) (Verdict, error) { return Verdict{}, seen.runFully(s.place) })
	if err != nil {
		return 0, err
	}
	return seen.tree.fileBytes(), nil
}
