//go:build linux || darwin

package guard

import (
	"cmp"
	"io/fs"
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

func kindOf(mode uint32) kind {
	switch mode & unix.S_IFMT {
	case unix.S_IFREG:
		return kindFile
	case unix.S_IFDIR:
		return kindDir
	case unix.S_IFLNK:
		return kindLink
	}
	return kindSpecial
}

// createLike creates a file that is closed to others until imitate opens it up.
func (h handle) createLike(name string, _ file) (handle, error) { return h.createFile(name, 0o600) }

// imitate gives the file the owner, group, mode and attributes of old, and takes any
// others away, such as an access list that it has inherited.
func (h handle) imitate(old file) error {
	now, err := h.stat()
	if err == nil && (now.uid != old.uid || now.gid != old.gid) {
		err = unix.Fchown(int(h), int(old.uid), int(old.gid))
	}
	if err != nil {
		return because(ErrRefused, "cannot keep the owner and group, %d:%d: %w", old.uid, old.gid, err)
	}
	if err := cmp.Or(h.copyFlags(old.h), h.copyAttributes(old.h)); err != nil {
		return because(ErrRefused, "cannot keep the attributes: %w", err)
	}
	if err = unix.Fchmod(int(h), old.mode); err == nil {
		now, err = h.stat()
	}
	if err == nil && now.mode != old.mode { // the system drops a set-id bit without an error
		err = fs.ErrPermission
	}
	if err != nil {
		return because(ErrRefused, "cannot keep the mode %#o: %w", old.mode, err)
	}
	return nil
}

// mayGive reports whether this user can give a new file in parent the owner, group and mode of old.
func mayGive(old, parent info) bool {
	groups, _ := os.Getgroups()
	member := slices.Contains(append(groups, os.Getegid()), int(old.gid))
	inherited := parent.lendsGroup() && parent.gid == old.gid && old.mode&unix.S_ISGID == 0
	return old.mine() && (member || inherited) || mayChown()
}

// writable fails if this user may not add or delete entries of the directory name.
func (h handle) writable(name string) error {
	return unix.Faccessat(int(h), name, unix.W_OK|unix.X_OK, unix.AT_EACCESS)
}

// makeWritable gives the directory's owner every right to it.
func (h handle) makeWritable() error { return unix.Fchmod(int(h), 0o700) }
