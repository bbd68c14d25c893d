package guard

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

func (h handle) stat() (info, error) {
	i, err := h.statx("", unix.AT_EMPTY_PATH)
	if err == nil && i.kind == kindDir && i.mount == 0 {
		i.mount, err = h.mountFromProc()
	}
	return i, err
}

// mountFromProc serves kernels before 5.8, whose statx does not name the mount.
func (h handle) mountFromProc() (uint64, error) {
	text, err := os.ReadFile(fmt.Sprintf("/proc/self/fdinfo/%d", h))
	var id uint64
	if err == nil {
		_, rest, _ := strings.Cut(string(text), "mnt_id:")
		_, err = fmt.Sscan(rest, &id)
	}
	if err != nil {
		return 0, because(errors.ErrUnsupported, "cannot tell mounts apart: %v", err)
	}
	return id + 1, nil
}

func (h handle) lstat(name string) (info, error) { return h.statx(name, 0) }

func (h handle) statx(name string, flags int) (info, error) {
	var s unix.Statx_t
	flags |= unix.AT_SYMLINK_NOFOLLOW | unix.AT_NO_AUTOMOUNT
	err := retry(func() error { return unix.Statx(int(h), name, flags, unix.STATX_BASIC_STATS|unix.STATX_MNT_ID, &s) })
	if err != nil {
		return info{}, err
	}
	i := info{
		stamp: stamp{
			id:       identity{unix.Mkdev(s.Dev_major, s.Dev_minor), s.Ino},
			kind:     kindOf(uint32(s.Mode)),
			size:     int64(s.Size),
			modified: s.Mtime.Sec*1e9 + int64(s.Mtime.Nsec),
		},
		mode: uint32(s.Mode) &^ unix.S_IFMT, links: uint64(s.Nlink), uid: s.Uid, gid: s.Gid,
	}
	if s.Mask&unix.STATX_MNT_ID != 0 {
		i.mount = s.Mnt_id + 1
	}
	return i, nil
}

func (h handle) sync() error { return retry(func() error { return unix.Fsync(int(h)) }) }

func (h handle) renameNew(name string, to handle, toName string) error {
	return h.rename(name, to, toName, unix.RENAME_NOREPLACE)
}

func (h handle) exchange(name string, with handle, withName string) error {
	return h.rename(name, with, withName, unix.RENAME_EXCHANGE)
}

func (h handle) rename(name string, to handle, toName string, flags uint) error {
	err := retry(func() error { return unix.Renameat2(int(h), name, int(to), toName, flags) })
	if err == unix.EINVAL {
		return because(errors.ErrUnsupported, "the file system rejects renameat2 with flags %#x: %w", flags, err)
	}
	return err
}
