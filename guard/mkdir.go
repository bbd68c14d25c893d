package guard

import (
	"errors"
	"io/fs"
)

// MkdirAll makes the directory name and any missing parents, with permissions perm
// less the umask. It refuses to pass through a link.
func (r *Root) MkdirAll(name string, perm fs.FileMode) error {
	if err := r.mkdirAll(name, perm); err != nil {
		return r.fail("mkdir", name, err)
	}
	return nil
}

func (r *Root) mkdirAll(name string, perm fs.FileMode) error {
	parts, err := splitDir(name)
	if err != nil {
		return err
	}
	d, err := r.reopen()
	for i, sofar := 0, "."; i < len(parts) && err == nil; i++ {
		p := place{d, parts[i]}
		sofar = below(sofar, p.base)
		if d, err = p.enter(p.base); absent(err) {
			d, err = r.mkdirAndEnter(sofar, p, perm)
		}
		p.close()
	}
	if err == nil {
		d.close()
	}
	return err
}

func (r *Root) mkdirAndEnter(name string, p place, perm fs.FileMode) (dir, error) {
	err := p.mkdir(perm)
	if err == nil {
		r.made.add(name, madeDir())
		err = p.sync()
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return dir{}, err
	}
	return p.enter(p.base)
}
