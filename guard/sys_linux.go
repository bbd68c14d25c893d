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
	i.frozen = s.Attributes&(unix.STATX_ATTR_IMMUTABLE|unix.STATX_ATTR_APPEND) != 0
	if s.Mask&unix.STATX_MNT_ID != 0 {
		i.mount = s.Mnt_id + 1
	}
	return i, nil
}

func (h handle) sync() error { return retry(func() error { return unix.Fsync(int(h)) }) }

func (h handle) syncFileSystem() error { return unix.Syncfs(int(h)) }

// path returns the present path of an open directory.
func (h handle) path() (string, error) { return os.Readlink(fmt.Sprintf("/proc/self/fd/%d", h)) }

// layered reports whether the directory is on an overlay file system.
func (h handle) layered() bool {
	var s unix.Statfs_t
	return unix.Fstatfs(int(h), &s) == nil && s.Type == unix.OVERLAYFS_SUPER_MAGIC
}

const setRangeLock, getRangeLock = unix.F_OFD_SETLK, unix.F_OFD_GETLK

func capable(capability int) bool {
	var sets [2]unix.CapUserData
	err := unix.Capget(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &sets[0])
	return err == nil && sets[0].Effective&(1<<capability) != 0
}

func mayActAsOwner() bool { return capable(unix.CAP_FOWNER) }
func mayChown() bool      { return capable(unix.CAP_CHOWN) }

// lendsGroup reports whether new files get the directory's group.
func (i info) lendsGroup() bool { return i.mode&unix.S_ISGID != 0 }

// copyFlags gives the file those flags of chattr(1) that a user sets to say how old is to be treated.
func (h handle) copyFlags(old handle) error {
	const synchronous, noDump, noAccessTime = 0x08, 0x40, 0x80
	const kept = synchronous | noDump | noAccessTime
	want, err := unix.IoctlGetUint32(int(old), unix.FS_IOC_GETFLAGS)
	if err != nil {
		return nil // the file system has no such flags
	}
	have, err := unix.IoctlGetUint32(int(h), unix.FS_IOC_GETFLAGS)
	if err != nil || have&kept == want&kept {
		return err
	}
	return unix.IoctlSetPointerInt(int(h), unix.FS_IOC_SETFLAGS, int(have&^kept|want&kept))
}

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
