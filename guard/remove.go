package guard

import (
	"errors"
	"io/fs"
)

const reasonLink = "it was a link"

// Remove deletes the file or tree name if proof covers all of it. Otherwise all of
// it stays and the error matches [ErrUnproven], or, with [Backup], all of it moves.
// A missing target is no error.
//
// A link inside the tree is an entry like any other, and is not followed. A target
// that is a link, lies below a link or holds a mount point is refused.
func (r *Root) Remove(name string, proof Proof, opts ...Option) (Verdict, error) {
	proof = r.bind(name, proof)
	return r.actIfPresent("remove", name, func(p place) (Verdict, error) {
		decided, err := r.judge(name, p, proof, settle(opts))
		if err != nil {
			return Verdict{}, err
		}
		return r.carryOut(name, p, proof, decided)
	})
}

// RemoveEmptyDir deletes name if it is an empty directory, and refuses anything else.
// A missing target is no error.
func (r *Root) RemoveEmptyDir(name string) (Verdict, error) {
	return r.actIfPresent("remove empty directory", name, func(p place) (Verdict, error) {
		if err := p.is(kindDir); err != nil {
			return Verdict{}, err
		}
		err := p.rmdir()
		if errors.Is(err, fs.ErrExist) {
			return Verdict{}, because(ErrRefused, "it is not empty")
		}
		if err != nil {
			return Verdict{}, err
		}
		r.made.forget(name, &node{})
		return Verdict{Outcome: Removed, Reason: reasonEmpty}, nil
	})
}

// RemoveLink deletes name if it is a link, and refuses anything else. The link's
// target is not touched. A missing link is no error.
func (r *Root) RemoveLink(name string) (Verdict, error) {
	return r.actIfPresent("remove link", name, func(p place) (Verdict, error) {
		if err := p.is(kindLink); err != nil {
			return Verdict{}, err
		}
		return r.destroy(name, p, Proof{reason: reasonLink, check: func(c claim) error {
			return c.want(kindLink, p.abs())
		}})
	})
}

// actIfPresent is act for a verb that has nothing to do if its target is missing.
func (r *Root) actIfPresent(verb, name string, do func(place) (Verdict, error)) (Verdict, error) {
	p, err := r.locate(name)
	if err == nil {
		defer p.close()
		_, err = p.lstat()
	}
	var v Verdict
	switch {
	case absent(err):
		v.Outcome, err = Absent, nil
	case err == nil:
		v, err = do(p)
	}
	return r.finish(verb, name, v, err)
}

// A ruling is the decision on a tree that is to go: Removed, or Moved to saveAs.
type ruling struct {
	Verdict
	saveAs string
	tree   node
}

// judge decides what becomes of the tree at p. It changes nothing.
func (r *Root) judge(name string, p place, proof Proof, o options) (ruling, error) {
	if err := p.movable(); err != nil {
		return ruling{}, err
	}
	if err := o.check(r, name); err != nil {
		return ruling{}, err
	}
	s, err := r.prove(name, p, proof, false)
	switch {
	case err != nil:
		return ruling{}, err
	case s.doubt == nil:
		return ruling{Verdict: Verdict{Outcome: Removed, Reason: proof.reason}}, nil
	case !o.wantBackup:
		return ruling{}, s.doubt
	}
	saveAs, err := r.backupName(p, o)
	return ruling{Verdict{Outcome: Moved, Reason: s.doubt.Error(), SavedAt: r.Path(saveAs)}, saveAs, s.tree}, err
}

func (r *Root) carryOut(name string, p place, proof Proof, decided ruling) (Verdict, error) {
	if decided.Outcome == Removed {
		return r.destroy(name, p, proof)
	}
	return r.backUp(name, p, decided)
}

func (p place) notLink() error {
	i, err := p.lstat()
	if err == nil && i.kind == kindLink {
		return because(ErrRefused, "%q is a link", p.abs())
	}
	return err
}

// movable fails unless p is an entry, other than a link, that this user may rename.
func (p place) movable() error {
	if err := p.notLink(); err != nil {
		return err
	}
	return p.writable()
}
