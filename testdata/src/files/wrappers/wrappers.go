// Package wrappers has functions that hand a parameter on, and some that do not.
package wrappers

import (
	"os"
	"path/filepath"
)

func Wipe(dir string) error {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	return os.RemoveAll(abs) // census: fs.remove-all violation
}

func Each(paths ...string) {
	for _, p := range paths {
		os.Remove(p) // census: fs.remove violation
	}
}

func Ping(dir string, n int) { pong(dir, n-1) } // census: fs.remove-all violation

func pong(dir string, n int) {
	if n > 0 {
		Ping(dir, n) // census: fs.remove-all violation
	}
	os.RemoveAll(dir) // census: fs.remove-all violation
}

type Path string

func (p Path) Delete() error { return os.Remove(string(p)) } // census: fs.remove violation

func (p Path) String() string { return string(p) }

func Typed(p Path) error { return os.Remove(p.String()) } // census: fs.remove violation

func Generic[P ~string](p P) { os.Remove(string(p)) } // census: fs.remove violation

func Later(dir string) func() {
	return func() { os.RemoveAll(dir) } // census: fs.remove-all violation
}

func Child(dir string) error {
	dir = filepath.Join(dir, "cache")
	return os.RemoveAll(dir) // census: fs.remove-all violation
}

func Trusted(dir string) error { return os.RemoveAll(dir) } // census: fs.remove-all guard

type Bucket struct{}

func (*Bucket) Purge(prefix string) error { return nil }

func Empty(b *Bucket, prefix string) error { return b.Purge(prefix) } // census: custom.purge violation
