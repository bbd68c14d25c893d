package guard

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
)

const reasonLink = "it was a link"

// Remove deletes the file or tree name if proof covers all of it. Otherwise all of
// it stays and the error matches [ErrUnproven], or, with [Backup], all of it moves.
// A missing target is no error. If a crash interrupted a removal of name, Remove
// takes up what that left.
//
// A link inside the tree is an entry like any other, and is not followed. A target
// that is a link, lies below a link or holds a mount point is refused.
func (r *Root) Remove(name string, proof Proof, opts ...Option) (Verdict, error) {
	m := r.removal(name, proof, gather(opts...))
	return r.actIfPresent(m.ctx, "remove", name, m.run)
}

// RemoveEmptyDir deletes name if it is an empty directory, and refuses anything else.
// A missing target is no error.
func (r *Root) RemoveEmptyDir(name string) (Verdict, error) {
	return r.actIfPresent(context.Background(), "remove empty directory", name, func(p place) (Verdict, error) {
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
	return r.actIfPresent(context.Background(), "remove link", name, func(p place) (Verdict, error) {
		return r.removeLink(name, p, gather())
	})
}

func (r *Root) removeLink(name string, p place, o options) (Verdict, error) {
	if err := p.is(kindLink); err != nil {
		return Verdict{}, err
	}
	isLink := Proof{reason: reasonLink, check: func(c claim) error { return c.want(kindLink, p.abs()) }}
	return r.removal(name, isLink, o).destroy(p)
}

// A removal is the proving, and then the deleting or backing up, of one tree.
type removal struct {
	root  *Root
	name  string // the tree's public name, with slashes, wherever the tree is meanwhile
	proof Proof
	options
}

func (r *Root) removal(name string, proof Proof, o options) removal {
	if id, ok := r.made.temp(name); ok && proof.own {
		proof = tempProof(id)
	}
	if proof.check == nil {
		proof.check = func(c claim) error { return c.objection("has no proof") }
	}
	return removal{r, filepath.ToSlash(name), proof, o}
}

func (m removal) run(p place) (Verdict, error) {
	decided, err := m.judge(p)
	if err != nil {
		return Verdict{}, err
	}
	return m.carryOut(p, decided)
}

// A ruling is the decision on a tree that is to go: Removed, or Moved to saveAs.
type ruling struct {
	Verdict
	saveAs string
	tree   node
}

// judge decides what becomes of the tree at p. It changes nothing.
func (m removal) judge(p place) (ruling, error) {
	if err := cmp.Or(p.movable(), m.checkBackup()); err != nil {
		return ruling{}, err
	}
	s, err := m.prove(p, false)
	switch {
	case err != nil:
		return ruling{}, err
	case s.doubt == nil:
		return ruling{Verdict: Verdict{Outcome: Removed, Reason: m.proof.reason}, tree: s.tree}, nil
	case !m.wantBackup:
		return ruling{}, s.doubt
	}
	saveAs, err := m.backupName(p)
	return ruling{Verdict{Outcome: Moved, Reason: s.doubt.Error(), SavedAt: m.root.Path(saveAs)}, saveAs, s.tree}, err
}

// prove surveys the tree at p. The survey's doubt is nil only if the proof
// covers every entry and every entry can be deleted.
func (m removal) prove(p place, final bool) (*survey, error) {
	s := &survey{ctx: m.ctx, check: func(e entry) error { return m.proof.check(claim{e, m.root, m.name, final}) }}
	if err := s.run(p); err != nil {
		return nil, err
	}
	if s.doubt == nil && m.proof.whole != nil {
		s.doubt = m.proof.whole(&s.tree)
	}
	err := cmp.Or(s.doubt, s.stuck)
	if !m.proof.blanket {
		err = cmp.Or(err, s.readOnly)
	}
	if err != nil {
		s.doubt = because(ErrUnproven, "%w", err)
	}
	return s, nil
}

func (m removal) carryOut(p place, decided ruling) (Verdict, error) {
	if decided.Outcome == Removed {
		return m.destroy(p)
	}
	return m.backUp(p, decided)
}
