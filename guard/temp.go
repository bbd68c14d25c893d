package guard

import (
	"errors"
	"io/fs"
)

// MkdirTemp makes a directory with a new name in dir, which may be ".", and returns
// its name below the root. Its permissions are perm less the umask. Whatever is put
// there counts as the program's own, until [Root.Swap] or [Root.Move] gives it another name.
func (r *Root) MkdirTemp(dir string, perm fs.FileMode) (string, error) {
	name := below(dir, tempPrefix+randomID())
	_, err := r.act("make temporary directory", name, func(p place) (Verdict, error) {
		return Verdict{}, r.mkdirTemp(name, p, perm)
	})
	if err != nil {
		return "", err
	}
	return name, nil
}

func (r *Root) mkdirTemp(name string, p place, perm fs.FileMode) error {
	if err := p.mkdir(perm); err != nil {
		return err
	}
	d, err := p.enter(p.base)
	if err != nil {
		return errors.Join(err, p.rmdir())
	}
	i, err := d.h.stat()
	if err != nil {
		d.close()
		return errors.Join(err, p.rmdir())
	}
	r.made.addTemp(name, file{d.h, i})
	return nil
}

// RemoveTemp deletes a directory that this Root's [Root.MkdirTemp] made, with all
// that it holds, and refuses anything else. A missing target is no error, so a
// deferred call is harmless after [Root.Swap].
func (r *Root) RemoveTemp(name string) (Verdict, error) {
	return r.actIfPresent("remove temporary directory", name, func(p place) (Verdict, error) {
		proof, err := r.ownTemp(name, p)
		if err != nil {
			return Verdict{}, err
		}
		if _, err := r.judge(name, p, proof, options{}); err != nil {
			return Verdict{}, err
		}
		return r.destroy(name, p, proof)
	})
}

// ownTemp returns the proof for the handle's temporary directory at p.
func (r *Root) ownTemp(name string, p place) (Proof, error) {
	i, err := p.lstat()
	if err != nil {
		return Proof{}, err
	}
	if id, ok := r.made.temp(name); !ok || id != i.id {
		return Proof{}, because(ErrRefused, "%q is not a temporary directory of this handle", p.abs())
	}
	return tempProof(i.id), nil
}

func tempProof(id identity) Proof {
	return blanketProof("it is this handle's temporary directory", func(c claim) error {
		if c.id != id {
			return c.objection("is not the directory that this handle made")
		}
		return nil
	})
}
