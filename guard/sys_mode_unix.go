//go:build linux || darwin

package guard

import (
	"fmt"
	"strings"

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

// imitate gives the file the mode of old and, as far as this user may set them,
// its owner, group and extended attributes.
func (h handle) imitate(old file) error {
	mode := old.mode
	if unix.Fchown(int(h), int(old.uid), int(old.gid)) != nil {
		mode &^= unix.S_ISUID | unix.S_ISGID // these would now lend another user's rights
		_ = unix.Fchown(int(h), -1, int(old.gid))
	}
	h.copyAttributes(old.h)
	if err := unix.Fchmod(int(h), mode); err != nil {
		return fmt.Errorf("keep the mode: %w", err)
	}
	return nil
}

func (h handle) copyAttributes(from handle) {
	buf := make([]byte, 64<<10) // Linux's limit for a list and for a value
	n, err := unix.Flistxattr(int(from), buf)
	if err != nil || n == 0 {
		return
	}
	for name := range strings.SplitSeq(string(buf[:n-1]), "\x00") {
		if name == "security.capability" {
			continue // granted to the old content; a write in place would clear it too
		}
		if n, err := unix.Fgetxattr(int(from), name, buf); err == nil {
			_ = unix.Fsetxattr(int(h), name, buf[:n], 0)
		}
	}
}

// writable fails if this user may not add or delete entries of the directory.
func (h handle) writable() error {
	return unix.Faccessat(int(h), ".", unix.W_OK|unix.X_OK, unix.AT_EACCESS)
}

// makeWritable gives the directory's owner every right to it.
func (h handle) makeWritable() error { return unix.Fchmod(int(h), 0o700) }
