package guard

import (
	"fmt"
	"io/fs"
	"path/filepath"
)

// A step is one kind of change to the file system.
type step string

const (
	stepCreate   step = "create"
	stepWrite    step = "write"
	stepSync     step = "sync"
	stepMkdir    step = "mkdir"
	stepRename   step = "rename"
	stepExchange step = "exchange"
	stepDelete   step = "delete"
)

// A dir is an open directory. Every change that this package makes goes
// through dir.do and names a single entry of an open directory.
type dir struct {
	h    handle
	path string           // for messages
	seam func(step) error // set by tests, to interfere before each step
}

func (d dir) do(s step, name string, call func() error) error {
	var err error
	if d.seam != nil {
		err = d.seam(s)
	}
	if err == nil {
		err = call()
	}
	if err != nil {
		return fmt.Errorf("%s %q: %w", s, d.join(name), err)
	}
	return nil
}

func (d dir) join(name string) string { return filepath.Join(d.path, name) }
func (d dir) close()                  { _ = d.h.close() }

// enter opens a subdirectory, and refuses a link.
func (d dir) enter(name string) (dir, error) {
	path := d.join(name)
	h, err := d.h.openDir(name)
	if err == nil {
		return dir{h, path, d.seam}, nil
	}
	if i, statErr := d.h.lstat(name); statErr == nil && i.kind != kindDir {
		return dir{}, i.want(kindDir, path)
	}
	return dir{}, fmt.Errorf("open %q: %w", path, err)
}

func (d dir) sync() error { return d.do(stepSync, ".", d.h.syncDir) }

func (p place) mkdir(perm fs.FileMode) error {
	return p.do(stepMkdir, p.base, func() error { return p.h.mkdir(p.base, perm) })
}

// moveTo renames p, and fails with fs.ErrExist rather than replace anything.
func (p place) moveTo(to place) error {
	return p.do(stepRename, p.base, func() error { return p.h.renameNew(p.base, to.h, to.base) })
}

func (p place) exchange(with place) error {
	return p.do(stepExchange, p.base, func() error { return p.h.exchange(p.base, with.h, with.base) })
}

// unlink deletes anything but a directory.
func (p place) unlink() error {
	return p.do(stepDelete, p.base, func() error { return p.h.unlink(p.base) })
}

// rmdir deletes an empty directory.
func (p place) rmdir() error {
	return p.do(stepDelete, p.base, func() error { return p.h.rmdir(p.base) })
}
