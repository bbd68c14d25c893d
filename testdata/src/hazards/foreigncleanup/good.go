package foreigncleanup

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"log"
	"os"
	"path/filepath"
)

func Absent(dest string, unpack func(string) error) error {
	if _, err := os.Lstat(dest); !errors.Is(err, fs.ErrNotExist) {
		return fs.ErrExist
	}
	if err := unpack(dest); err != nil {
		os.RemoveAll(dest)
		return err
	}
	return nil
}

func Remembers(dest string, unpack func(string) error) error {
	_, err := os.Stat(dest)
	isNew := os.IsNotExist(err)
	if err := unpack(dest); err != nil {
		if isNew {
			os.RemoveAll(dest)
		}
		return err
	}
	return nil
}

func Empty(dest string, unpack func(string) error) error {
	if entries, err := os.ReadDir(dest); err != nil || len(entries) > 0 {
		return fs.ErrExist
	}
	if err := unpack(dest); err != nil {
		os.RemoveAll(dest)
		return err
	}
	return nil
}

func Unique(base string, unpack func(string) error) error {
	dest := filepath.Join(base, rand.Text())
	os.MkdirAll(dest, 0o755)
	if err := unpack(dest); err != nil {
		os.RemoveAll(dest)
		return err
	}
	return nil
}

func fillOrDrop(dir string, unpack func(string) error) error {
	if err := unpack(dir); err != nil {
		os.RemoveAll(dir)
		return err
	}
	return nil
}

func OwnByCaller(unpack func(string) error) error {
	dir, err := os.MkdirTemp("", "x")
	if err != nil {
		return err
	}
	return fillOrDrop(dir, unpack)
}

func Always(dir string, stop func() error) error {
	if err := stop(); err != nil {
		log.Print(err)
	}
	return os.RemoveAll(dir)
}
