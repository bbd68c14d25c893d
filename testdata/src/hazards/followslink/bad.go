package followslink

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"example.com/hazards/lib"
)

func ifMissing(from, to string) error {
	if _, err := os.Stat(to); os.IsNotExist(err) {
		return os.Rename(from, to) // census: hazard.follows-link violation
	}
	return fs.ErrExist
}

func unlessFound(from, to string) error {
	if _, err := os.Stat(to); err == nil {
		return fs.ErrExist
	}
	return exec.Command("mv", from, to).Run() // census: hazard.follows-link violation
}

func byHelper(from, to string) error {
	if lib.Exists(to) {
		return fs.ErrExist
	}
	return os.Rename(from, to) // census: hazard.follows-link violation
}

func listed(dir string) error {
	entries, err := os.ReadDir(dir)
	for _, e := range entries {
		if target, err := os.Readlink(filepath.Join(dir, e.Name())); err == nil {
			os.RemoveAll(target) // census: hazard.follows-link violation
		}
	}
	return err
}

func descend(p string) error {
	info, err := os.Stat(p)
	if err != nil {
		return err
	}
	if info.IsDir() {
		entries, err := os.ReadDir(p)
		if err != nil {
			return err
		}
		for _, e := range entries {
			descend(filepath.Join(p, e.Name()))
		}
	}
	return os.Remove(p) // census: hazard.follows-link violation
}
