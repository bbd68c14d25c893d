package guard

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
)

// A Root is an open directory, below which the verbs act. It stays with that
// directory if the directory is renamed. It is safe for concurrent use.
type Root struct {
	top  dir // its path is the one at the time of opening
	id   identity
	made ledger

	mu     sync.RWMutex // guards closed, and top against use after Close
	closed bool
}

// Open opens the directory dir. Links in dir itself are resolved now, once;
// no link below it is ever followed.
func Open(dir string) (*Root, error) {
	r, err := openRoot(dir)
	if err != nil {
		return nil, &fs.PathError{Op: "guard: open", Path: dir, Err: err}
	}
	return r, nil
}

func openRoot(path string) (*Root, error) {
	if path == "" {
		return nil, because(ErrRefused, "the path is empty")
	}
	path, err := resolve(path)
	if err != nil {
		return nil, err
	}
	h, err := openPath(path)
	if err != nil {
		return nil, err
	}
	i, err := h.stat()
	if err != nil {
		return nil, errors.Join(err, h.close())
	}
	return &Root{top: dir{h: h, path: path}, id: i.id}, nil
}

// resolve returns the absolute, link-free form of path. On Unix it avoids
// filepath.Abs, which would cancel a ".." against a link.
func resolve(path string) (string, error) {
	var err error
	switch {
	case runtime.GOOS == "windows":
		path, err = filepath.Abs(path)
	case !filepath.IsAbs(path):
		var wd string
		wd, err = os.Getwd()
		path = wd + "/" + path
	}
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// Close releases the handle. It removes nothing, not even temporary directories.
func (r *Root) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return nil
	}
	r.closed = true
	r.made.close()
	return r.top.h.close()
}

// Path returns the absolute path of name, for messages and for other programs.
// It follows the root if that has been renamed, and does not check the name.
// Path(".") is the root.
func (r *Root) Path(name string) string {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return pathOf(r.current().path, name)
}

func pathOf(top, name string) string {
	if _, err := splitDir(name); err != nil {
		// Cleaning a bad name would make a message point at some other file.
		return top + string(filepath.Separator) + name
	}
	return filepath.Join(top, name)
}

// current returns the top directory with the path that it has now. The caller holds r.mu.
func (r *Root) current() dir {
	top := r.top
	if i, err := lstatPath(top.path); r.closed || err == nil && i.id == r.id {
		return top
	}
	if path, err := top.h.path(); err == nil {
		top.path = path
	}
	return top
}

// walk opens the directory that parts name, one part at a time.
func (r *Root) walk(parts []string) (dir, error) {
	d, err := r.reopen()
	for _, part := range parts {
		if err != nil {
			break
		}
		parent := d
		d, err = parent.enter(part)
		parent.close()
	}
	return d, err
}

// walkExisting is walk as far as the parts exist. It also returns those that do not.
func (r *Root) walkExisting(parts []string) (d dir, missing []string, err error) {
	depth := len(parts)
	for d, err = r.walk(parts); absent(err) && depth > 0; d, err = r.walk(parts[:depth]) {
		depth--
	}
	return d, parts[depth:], err
}

// openDir opens the directory name, which may be ".".
func (r *Root) openDir(name string) (dir, error) {
	parts, err := splitDir(name)
	if err != nil {
		return dir{}, err
	}
	return r.walk(parts)
}

func (r *Root) reopen() (dir, error) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	if r.closed {
		return dir{}, fs.ErrClosed
	}
	return r.current().enter(".")
}

// A place is one name in an open directory. Nothing need exist there.
type place struct {
	dir
	base string
}

func (r *Root) locate(name string) (place, error) {
	parts, err := split(name)
	if err != nil {
		return place{}, err
	}
	last := len(parts) - 1
	d, err := r.walk(parts[:last])
	return place{d, parts[last]}, err
}

func (p place) sibling(base string) place { return place{p.dir, base} }
func (p place) abs() string               { return p.join(p.base) }
func (p place) lstat() (info, error)      { return p.h.lstat(p.base) }

func (p place) exists() bool {
	_, err := p.lstat()
	return err == nil
}

// is fails unless an entry of kind k is at p.
func (p place) is(k kind) error {
	i, err := p.lstat()
	if err != nil {
		return err
	}
	return i.want(k, p.abs())
}

func absent(err error) bool { return errors.Is(err, fs.ErrNotExist) }
