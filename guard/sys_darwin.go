package guard

import (
	"os"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

func (h handle) stat() (info, error) {
	var s unix.Stat_t
	err := retry(func() error { return unix.Fstat(int(h), &s) })
	return infoOf(&s), err
}

func (h handle) lstat(name string) (info, error) {
	var s unix.Stat_t
	err := retry(func() error { return unix.Fstatat(int(h), name, &s, unix.AT_SYMLINK_NOFOLLOW) })
	return infoOf(&s), err
}

func infoOf(s *unix.Stat_t) info {
	device := uint64(uint32(s.Dev))
	return info{
		stamp: stamp{id: identity{device, s.Ino}, kind: kindOf(uint32(s.Mode)), size: s.Size, modified: s.Mtim.Nano()},
		mode:  uint32(s.Mode) &^ unix.S_IFMT, links: uint64(s.Nlink), uid: s.Uid, gid: s.Gid, mount: device + 1,
		frozen: s.Flags&(unix.UF_IMMUTABLE|unix.UF_APPEND|unix.SF_IMMUTABLE|unix.SF_APPEND|unix.SF_NOUNLINK) != 0,
	}
}

// sync asks the drive to empty its cache too. Network file systems have only fsync.
func (h handle) sync() error {
	err := retry(func() error {
		_, err := unix.FcntlInt(uintptr(h), unix.F_FULLFSYNC, 0)
		return err
	})
	if err == unix.ENOTSUP || err == unix.ENOTTY || err == unix.EINVAL {
		return retry(func() error { return unix.Fsync(int(h)) })
	}
	return err
}

func (h handle) syncFileSystem() error { return unix.Sync() }

// path returns the present path of an open directory.
func (h handle) path() (string, error) {
	buf := new([unix.PathMax]byte)
	var pinner runtime.Pinner
	pinner.Pin(buf) // its address is passed as a number
	defer pinner.Unpin()
	_, err := unix.FcntlInt(uintptr(h), unix.F_GETPATH, int(uintptr(unsafe.Pointer(buf))))
	return unix.ByteSliceToString(buf[:]), err
}

func (handle) layered() bool { return false }

// F_OFD_SETLK and F_OFD_GETLK of <sys/fcntl.h>.
const setRangeLock, getRangeLock = 90, 92

func mayActAsOwner() bool { return os.Geteuid() == 0 }
func mayChown() bool      { return os.Geteuid() == 0 }

// lendsGroup reports whether new files get the directory's group.
func (info) lendsGroup() bool { return true }

// copyFlags gives the file those flags of chflags(1) that a user sets to say how old is to be treated.
func (h handle) copyFlags(old handle) error {
	var s unix.Stat_t
	const kept = unix.UF_NODUMP | unix.UF_HIDDEN
	if err := unix.Fstat(int(old), &s); err != nil || s.Flags&kept == 0 {
		return err
	}
	return unix.Fchflags(int(h), int(s.Flags&kept))
}

func (h handle) renameNew(name string, to handle, toName string) error {
	return retry(func() error { return unix.RenameatxNp(int(h), name, int(to), toName, unix.RENAME_EXCL) })
}

func (h handle) exchange(name string, with handle, withName string) error {
	return retry(func() error { return unix.RenameatxNp(int(h), name, int(with), withName, unix.RENAME_SWAP) })
}
