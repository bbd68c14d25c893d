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
	top  dir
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
	return &Root{top: dir{h: h, path: path}}, nil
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
// It does not check the name. Path(".") is the root.
func (r *Root) Path(name string) string {
	if _, err := split(name); err != nil && name != "." {
		// Cleaning a bad name would make a message point at some other file.
		return r.top.path + string(filepath.Separator) + name
	}
	return r.top.join(name)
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

func (r *Root) reopen() (dir, error) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	if r.closed {
		return dir{}, fs.ErrClosed
	}
	return r.top.enter(".")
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

// act runs a verb at the place that name gives, and completes its results.
func (r *Root) act(verb, name string, do func(place) (Verdict, error)) (Verdict, error) {
	p, err := r.locate(name)
	if err != nil {
		return r.finish(verb, name, Verdict{}, err)
	}
	defer p.close()
	v, err := do(p)
	return r.finish(verb, name, v, err)
}

func (p place) sibling(base string) place { return place{p.dir, base} }
func (p place) abs() string               { return p.join(p.base) }
func (p place) lstat() (info, error)      { return p.h.lstat(p.base) }

// is fails unless an entry of kind k is at p.
func (p place) is(k kind) error {
	i, err := p.lstat()
	if err != nil {
		return err
	}
	return i.want(k, p.abs())
}

func absent(err error) bool { return errors.Is(err, fs.ErrNotExist) }
