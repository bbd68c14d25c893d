// Package store has sites whose pins were written by version 1. Neither this code
// nor its policy may change.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
)

const objects = "objects" + string(filepath.Separator)

var spool = "/var/spool/app"

type Store struct{ root string }

func ValidKey(key string) bool { return key != "" && !strings.ContainsAny(key, "./") }

func (s *Store) dir(key string) string { return filepath.Join(s.root, objects+key) }

func stamped(dir string) error {
	if _, err := os.Lstat(filepath.Join(dir, ".stamp")); err != nil {
		return fmt.Errorf("no stamp: %w", err)
	}
	return nil
}

func (s *Store) Evict(key string) error {
	if !ValidKey(key) {
		return errors.New("bad key")
	}
	dir := s.dir(key)
	if err := stamped(dir); err != nil {
		return err
	}
	return os.RemoveAll(dir) // census: fs.remove-all allowed
}

func Expire(keep map[string]bool, level int) error {
	return filepath.WalkDir(spool, func(path string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			log.Fatal(err)
		case d.IsDir() || keep[path]:
			return nil
		}
		if level > 1 {
			path += ".old"
		}
		return os.Remove(path) // census: fs.remove debt
	})
}

func Publish(name string, data []byte) error {
	f, err := os.OpenFile(name+".new", os.O_WRONLY|os.O_TRUNC, 0o600) // census: fs.overwrite debt
	if err != nil {
		return err
	}
	defer f.Close()
	return os.Rename(f.Name(), name) // census: fs.rename debt
}

var Unlink = os.Remove // census: fs.remove debt
