// Package scratch has helpers that may or may not create what they return.
package scratch

import (
	"fmt"
	"os"
	"path/filepath"
)

func Dir() (string, error) { return os.MkdirTemp("", "job") }

func Named() (dir string, err error) {
	defer fmt.Println("made")
	if dir, err = Dir(); err != nil {
		return "", fmt.Errorf("scratch: %w", err)
	}
	return dir, nil
}

func Must() string {
	dir, err := Dir()
	if err != nil {
		panic(err)
	}
	return dir
}

func Logs(dir string) string { return filepath.Join(dir, "logs") }

func Careless() (string, error) {
	dir, _ := Dir()
	return dir, nil
}

func Fallback() (string, error) {
	dir, err := Dir()
	if err != nil {
		return os.TempDir(), err
	}
	return dir, nil
}

func Rewritten() (dir string, err error) {
	defer func() { dir = filepath.Dir(dir) }()
	return Dir()
}

type Area struct{ dir string }

func NewArea() *Area { return &Area{dir: Must()} }

func (a *Area) Path() string { return a.dir }
