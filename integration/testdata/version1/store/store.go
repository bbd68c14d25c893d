// Package store is linted and never run.
package store

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
)

type Store struct{ Root string }

func validKey(key string) bool { return key != "" && !strings.ContainsAny(key, `./\`) }

func (s *Store) Evict(key string) error {
	if !validKey(key) {
		return errors.New("bad key")
	}
	return os.RemoveAll(filepath.Join(s.Root, "cache", key))
}

func (s *Store) Unlock() error { return os.Remove(filepath.Join(s.Root, "app.pid")) }

func Wipe(dir string) error { return os.RemoveAll(dir) }

// Discard only hands its parameter on.
func Discard(dir string) error { return Wipe(dir) }

func Uninstall(binary string) error { return os.RemoveAll(filepath.Dir(binary)) }

func Save(path string, data []byte) error {
	if err := os.WriteFile(path+".tmp", data, 0o644); err != nil {
		return err
	}
	return os.Rename(path+".tmp", path)
}
