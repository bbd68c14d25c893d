//go:build linux || darwin

package guard

import (
	"errors"
	"hash/fnv"

	"golang.org/x/sys/unix"
)

// tryLock returns a nil function if another holder has the lock.
func (h handle) tryLock() (unlock func(), err error) {
	err = retry(func() error { return unix.Flock(int(h), unix.LOCK_EX|unix.LOCK_NB) })
	if errors.Is(err, unix.EWOULDBLOCK) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return func() { _ = unix.Flock(int(h), unix.LOCK_UN) }, nil
}

// tryLockKey is tryLock for one of a directory's many locks. Each is one byte's range
// lock, so it needs no file and no free space, and on Linux a caller's flock does not
// block it. A directory cannot be locked for writing, so a holder takes a read lock
// and then makes sure that nobody else has one.
func (h handle) tryLockKey(key string) (unlock func(), err error) {
	hash := fnv.New64a()
	hash.Write([]byte(key))
	control := func(command int, kind int16) (int16, error) {
		lock := unix.Flock_t{Type: kind, Start: int64(hash.Sum64() >> 2), Len: 1}
		err := retry(func() error { return unix.FcntlFlock(uintptr(h), command, &lock) })
		return lock.Type, err
	}
	if _, err := control(setRangeLock, unix.F_RDLCK); err != nil {
		return nil, because(errors.ErrUnsupported, "the directory takes no range locks: %w", err)
	}
	unlock = func() { _, _ = control(setRangeLock, unix.F_UNLCK) }
	if other, err := control(getRangeLock, unix.F_WRLCK); err != nil || other != unix.F_UNLCK {
		unlock()
		return nil, err
	}
	return unlock, nil
}
