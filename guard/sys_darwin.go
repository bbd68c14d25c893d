package guard

import "golang.org/x/sys/unix"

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

func (h handle) renameNew(name string, to handle, toName string) error {
	return retry(func() error { return unix.RenameatxNp(int(h), name, int(to), toName, unix.RENAME_EXCL) })
}

func (h handle) exchange(name string, with handle, withName string) error {
	return retry(func() error { return unix.RenameatxNp(int(h), name, int(with), withName, unix.RENAME_SWAP) })
}
