// Package boxes holds the helpers that the rules must understand from their facts.
package boxes

import (
	"errors"
	"os"
	"path/filepath"
)

func Taken(dir string) bool {
	_, err := os.Lstat(dir)
	return !os.IsNotExist(err)
}

func Create(dir string) error { return claim(filepath.Clean(dir)) }

func claim(dir string) error {
	if Taken(dir) {
		return errors.New("taken")
	}
	return os.MkdirAll(dir, 0o700)
}

func Ensure(dir string) error { return os.MkdirAll(dir, 0o700) }

func Fetch(url, dir string) error { return os.CopyFS(dir, os.DirFS(url)) }
