package guard

import (
	"context"
	"errors"
	"io/fs"
)

// MkdirTemp makes a directory with a new name in dir, which may be ".", and returns
// its name below the root. Its permissions are perm less the umask. Whatever is put
// there counts as the program's own, until [Root.Swap] or [Root.Move] gives it another name.
// If it is still there once the Root is closed, it is a leftover for [Root.Recover].
func (r *Root) MkdirTemp(dir string, perm fs.FileMode) (string, error) {
	name := below(dir, tempPrefix+randomID())
	if err := r.mkdirTemp(name, perm); err != nil {
		return "", r.fail("make temporary directory", name, err)
	}
	return name, nil
}

func (r *Root) mkdirTemp(name string, perm fs.FileMode) error {
	p, err := r.locate(name)
	if err != nil {
		return err
	}
	release := p.close
	// Where there are no such locks, no recovery can claim the directory either.
	if unreserve, _ := p.tryReserve(); unreserve != nil {
		release = func() { unreserve(); p.close() }
	}
	made, err := p.mkdirAndOpen(perm)
	if err != nil {
		release()
		return err
	}
	r.made.addTemp(name, tempDir{made.id, func() { made.close(); release() }})
	return nil
}

func (p place) mkdirAndOpen(perm fs.FileMode) (file, error) {
	if err := p.mkdir(perm); err != nil {
		return file{}, err
	}
	made, err := p.openAsDir()
	if err != nil {
		return file{}, errors.Join(err, p.rmdir())
	}
	return made, nil
}

func (p place) openAsDir() (file, error) {
	d, err := p.enter(p.base)
	if err != nil {
		return file{}, err
	}
	i, err := d.h.stat()
	if err != nil {
		d.close()
		return file{}, err
	}
	return file{d.h, i}, nil
}

// RemoveTemp deletes a directory that this Root's [Root.MkdirTemp] made, with all
// that it holds, and refuses anything else. A missing target is no error, so a
// deferred call is harmless after [Root.Swap].
func (r *Root) RemoveTemp(name string) (Verdict, error) {
	return r.actIfPresent(context.Background(), "remove temporary directory", name, func(p place) (Verdict, error) {
		proof, err := r.ownTemp(name, p)
		if err != nil {
			return Verdict{}, err
		}
		return r.removal(name, proof, gather()).run(p)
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
