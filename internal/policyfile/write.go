package policyfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/guard"
)

// ErrChanged means that the policy is no longer the text that an edit was made from.
var ErrChanged = errors.New("it has changed since it was read, so it was not written; run the command again")

// Write replaces the policy of the module in moduleDir with text, whole or not
// at all, provided that the file still holds old. A nil old means that there
// was no file. If the policy is a link, the link stays and its target is replaced.
func Write(moduleDir string, old, text []byte) error {
	path := Path(moduleDir)
	var err error
	if old == nil {
		err = create(path, text)
	} else {
		err = replace(path, old, text)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func create(path string, text []byte) error {
	root, err := guard.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer root.Close()
	if _, err = root.Create(filepath.Base(path), text, 0o666); errors.Is(err, fs.ErrExist) {
		return ErrChanged
	}
	return err
}

func replace(path string, old, text []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		return ErrChanged
	}
	if err != nil {
		return err
	}
	// A replacement needs only the directory's permission, and would override the file's.
	if info, err := os.Stat(target); err == nil && info.Mode().Perm()&0o222 == 0 {
		return errors.New("it is read-only, so it was not written")
	}
	root, err := guard.Open(filepath.Dir(target))
	if err != nil {
		return err
	}
	defer root.Close()
	name := filepath.Base(target)
	current, seen, err := root.Read(name, allowlist.MaxSize)
	if errors.Is(err, guard.ErrConflict) || err == nil && !bytes.Equal(current, old) {
		return ErrChanged
	}
	if err != nil {
		return err
	}
	if _, err = root.Replace(name, text, seen); errors.Is(err, guard.ErrConflict) {
		// A conflict may also be a hard link or a held lock, which a second try would not mend.
		if now, _ := readText(target); !bytes.Equal(now, old) {
			return ErrChanged
		}
	}
	return err
}

// Recover deletes the hidden files that a killed Write has left beside the policy of
// the module in moduleDir. The next Write does so too. A file that may hold somebody's
// edit stays, and so does one that cannot be deleted: neither is in a command's way.
func Recover(moduleDir string) {
	path := Path(moduleDir)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if root, err := guard.Open(filepath.Dir(path)); err == nil {
		defer root.Close()
		_, _ = root.Recover(filepath.Base(path))
	}
}
