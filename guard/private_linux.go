package guard

import (
	"errors"
	"fmt"
	"path/filepath"

	"golang.org/x/sys/unix"
)

func (h handle) createUnnamed() (handle, error) {
	f, err := h.openAt(".", unix.O_WRONLY|unix.O_TMPFILE, 0o600)
	if err != nil {
		return f, err
	}
	if err := unix.Fchmod(int(f), 0o600); err != nil { // whatever the umask
		return -1, errors.Join(err, f.close())
	}
	return f, nil
}

// link gives an unnamed file its name. AT_EMPTY_PATH needs a privilege before Linux 6.10; /proc does not.
func (h handle) link(in handle, name string) error {
	err := unix.Linkat(int(h), "", int(in), name, unix.AT_EMPTY_PATH)
	if err == unix.ENOENT || err == unix.EPERM {
		return unix.Linkat(unix.AT_FDCWD, fmt.Sprintf("/proc/self/fd/%d", h), int(in), name, unix.AT_SYMLINK_FOLLOW)
	}
	return err
}

// exclusive refuses a directory whose entries another user could replace, directly or
// by replacing an ancestor. It climbs by "..", so it sees the directory's real ancestors.
func (d dir) exclusive() error {
	var child identity
	for up, path := ".", d.path; ; up, path = up+"/..", filepath.Dir(path) {
		i, err := d.h.lstat(up)
		switch {
		case err != nil:
			return fmt.Errorf("examine %q: %w", path, err)
		case i.id == child:
			return nil // the top is its own parent
		case i.uid != 0 && !i.mine():
			return because(ErrRefused, "%q belongs to another user", path)
		case i.mode&0o022 != 0 && (up == "." || i.mode&unix.S_ISVTX == 0):
			return because(ErrRefused, "others can write to %q", path)
		}
		child = i.id
	}
}
