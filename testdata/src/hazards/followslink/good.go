package followslink

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/hazards/lib"
)

func sourceExists(from, to string) error {
	if _, err := os.Stat(from); err != nil {
		return err
	}
	return os.Rename(from, to)
}

func keepsMode(from, to string) error {
	if info, err := os.Stat(to); err == nil {
		os.Chmod(from, info.Mode())
	}
	return os.Rename(from, to)
}

func defaultFile(p string) error {
	if _, err := os.Stat(p); errors.Is(err, fs.ErrNotExist) {
		return os.WriteFile(p, nil, 0o600)
	}
	return nil
}

func danglingLinks(root string) error {
	return filepath.WalkDir(root, func(p string, d fs.DirEntry, err error) error {
		if _, err := filepath.EvalSymlinks(p); errors.Is(err, fs.ErrNotExist) {
			return os.Remove(p)
		}
		return err
	})
}

func resolvedAndChecked(root string) error {
	return filepath.WalkDir(root, func(p string, d fs.DirEntry, _ error) error {
		target, err := filepath.EvalSymlinks(p)
		if err != nil || !lib.Under(root, target) {
			return err
		}
		return os.Remove(target)
	})
}

func resolvedRoot(root string) error {
	root, err := filepath.EvalSymlinks(root)
	if err != nil {
		return err
	}
	return filepath.Walk(root, func(p string, _ fs.FileInfo, _ error) error { return os.Remove(p) })
}

func cached(p string, data []byte) error {
	if lib.Exists(p) {
		return nil
	}
	f, err := os.CreateTemp(filepath.Dir(p), "part")
	if err != nil {
		return err
	}
	f.Write(data)
	return os.Rename(f.Name(), p)
}
