package guard

import (
	"strings"
)

// Leftovers lists what interrupted verbs have left under hidden names, for the entry
// name or at any depth below it. name may be ".", or missing. It leaves out what a
// running verb is using, and enters no link, mount, backup or quarantined tree.
func (r *Root) Leftovers(name string) ([]string, error) {
	var found []string
	err := r.eachLeftover("list leftovers", name, gather(), func(name string, _ leftover) error {
		found = append(found, name)
		return nil
	})
	return found, err
}

// Recover settles each of the [Root.Leftovers], and is safe to call at every start.
// Unfinished output, and the old content of a replaced file, are Removed. What is left
// of a target whose removal was interrupted is Moved back, if its name is free. Anything
// else is Kept, and the error matches [ErrUnproven]; with [Backup], it is Moved there.
func (r *Root) Recover(name string, opts ...Option) ([]Verdict, error) {
	o := gather(opts...)
	var verdicts []Verdict
	err := r.eachLeftover("recover", name, o, func(name string, l leftover) error {
		v, err := r.recover(name, l, o)
		v, err = r.finish("recover", name, v, err)
		verdicts = append(verdicts, v)
		return err
	})
	return verdicts, err
}

func (r *Root) recover(name string, l leftover, o options) (Verdict, error) {
	putBack := Verdict{Outcome: Moved, Reason: "what is left of it is back under its own name", SavedAt: l.target().abs()}
	switch {
	case l.disposable():
		o.wantBackup = false
		unfinished := Proof{reason: "an interrupted verb had no more use for it", blanket: true, check: func(claim) error { return nil }}
		return r.removal(name, unfinished, o).destroyAt(l.place)
	case l.has(roleTwin):
		if v, err := l.target().adoptTwin(); err != nil {
			return v, err
		}
		return putBack, nil
	case l.has(roleAside) && !l.target().exists():
		if err := l.moveTo(l.target()); err != nil {
			return Verdict{}, taken(err)
		}
		return putBack, l.sync()
	}
	unknown := Proof{check: func(c claim) error { return c.objection("may be the only copy of earlier content") }}
	return r.removal(below(parentOf(name), l.visibleName()), unknown, o).run(l.place)
}

// visibleName is the name for the leftover in a message or a backup.
func (l leftover) visibleName() string {
	if plainPart(l.label) {
		return l.label
	}
	return l.id
}

// disposable reports whether the leftover is unfinished output, or
// one of the two files of a replacement that nobody has edited since.
func (l leftover) disposable() bool {
	if l.prefix == tempPrefix || strings.HasPrefix(l.label, tempPrefix) {
		return true
	}
	i, err := l.lstat()
	return err == nil && len(l.id) == 2*idLength && (l.id[:idLength] == i.shortID() || l.id[idLength:] == i.shortID())
}

// tidy deletes what an interrupted write of p has left, as far as that is disposable.
// Whatever stays is in no verb's way, and Leftovers lists it. The caller holds p's lock.
func (p place) tidy() {
	_ = p.hidden(roleDraft).discard()
	flag := p.hidden(roleTrading)
	if !flag.exists() {
		return
	}
	names, _ := p.names()
	for _, name := range names {
		if l, ok := p.sibling(name).asLeftover(); ok && l.label == label(p.base) && l.base != flag.base && l.disposable() {
			_ = l.discard()
		}
	}
	_ = flag.unlink()
}
