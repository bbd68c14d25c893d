package parentdir

import (
	"os"
	"path/filepath"
)

func sibling(p string) error { return os.RemoveAll(filepath.Join(filepath.Dir(p), "objects")) }

func pruneEmpty(p string) error { return os.Remove(filepath.Dir(p)) }

func socketPath() (string, error) {
	dir, err := os.MkdirTemp("", "x")
	return filepath.Join(dir, "s.sock"), err
}

func ownParent() error {
	p, err := socketPath()
	if err != nil {
		return err
	}
	return os.RemoveAll(filepath.Dir(p))
}

func marked(p string) error {
	dir := filepath.Dir(p)
	if _, err := os.Lstat(filepath.Join(dir, ".ours")); err != nil {
		return err
	}
	return os.RemoveAll(dir)
}
