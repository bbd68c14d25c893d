package guard

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Sweep quarantines each subdirectory of dir, which may be ".", that is no longer in
// use. It returns a verdict for each subdirectory, and leaves files and links alone.
//
// live lists the paths in use, as absolute paths or as names below the root. If it
// cannot list them all it must return an error, and then nothing moves. A tree is
// Spared if it holds or lies below a live path, or if any entry of it, at any depth,
// was modified less than grace ago. A tree that cannot be read is Kept, with an error.
func (t *Trash) Sweep(dir string, live func() ([]string, error), grace time.Duration) ([]Verdict, error) {
	cutoff := t.now().Add(-grace)
	names, err := t.root.subdirectories(dir)
	var used usage
	if err == nil {
		used, err = t.root.usage(dir, live)
	}
	if err == nil && grace <= 0 {
		err = because(ErrRefused, "the grace period %v is not positive", grace)
	}
	if err != nil {
		return nil, t.root.fail("sweep", dir, err)
	}
	verdicts, errs := make([]Verdict, len(names)), make([]error, len(names))
	for i, name := range names {
		verdicts[i], errs[i] = t.root.actIfPresent("sweep", name, func(p place) (Verdict, error) {
			if reason := t.exemption(name, p, used); reason != "" {
				return Verdict{Outcome: Spared, Reason: reason}, nil
			}
			return t.sweep(name, p, cutoff)
		})
	}
	return verdicts, errors.Join(errs...)
}

func (t *Trash) exemption(name string, p place, used usage) string {
	switch {
	case used.covers(p.abs()):
		return "it is live"
	case within(t.dir, name) || within(name, t.dir):
		return "it holds, or is in, the trash"
	case strings.HasPrefix(p.base, heldPrefix) || t.root.made.inTemp(name):
		return "an unfinished operation holds it"
	}
	return ""
}

// recent is the doubt about a tree that was modified within the grace period.
type recent struct{ rel string }

func (r recent) Error() string { return fmt.Sprintf("%q was modified within the grace period", r.rel) }

func (p place) idleSince(cutoff time.Time) error {
	s := survey{check: func(e entry) error {
		if time.Unix(0, e.modified).After(cutoff) {
			return recent{e.rel}
		}
		return nil
	}}
	err := s.run(p)
	return cmp.Or(err, s.doubt)
}

// sweep quarantines an idle tree, looks again, and restores it if it was touched meanwhile.
func (t *Trash) sweep(name string, p place, cutoff time.Time) (Verdict, error) {
	doubt := p.idleSince(cutoff)
	if doubt == nil {
		v, err := t.quarantine(name, p)
		if err != nil {
			return v, err
		}
		id := filepath.Base(v.SavedAt)
		_, doubt = t.act("sweep", id, func(s slot, _ TrashEntry) (Verdict, error) { return Verdict{}, s.idleSince(cutoff) })
		if doubt == nil {
			return v, nil
		}
		if back, err := t.Restore(id); back.Outcome != Moved {
			return v, errors.Join(doubt, err)
		} else if err != nil {
			return Verdict{}, errors.Join(doubt, err)
		}
	}
	if r, ok := errors.AsType[recent](doubt); ok {
		return Verdict{Outcome: Spared, Reason: r.Error()}, nil
	}
	return Verdict{}, doubt
}

// subdirectories returns the names, below the root, of the directories in dir.
func (r *Root) subdirectories(dir string) ([]string, error) {
	parts, err := splitDir(dir)
	if err != nil {
		return nil, err
	}
	d, err := r.walk(parts)
	if absent(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer d.close()
	bases, err := d.h.names()
	slices.Sort(bases)
	var names []string
	for _, base := range bases {
		if i, err := d.h.lstat(base); err != nil || i.kind == kindDir { // an error is met again, and reported
			names = append(names, below(dir, base))
		}
	}
	return names, err
}
