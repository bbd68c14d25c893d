//go:build linux || darwin

package guard

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// A handle is an open file or directory. Its methods take single names and follow no link.
type handle int

// retry repeats a system call that a signal interrupted.
func retry(call func() error) error {
	for {
		if err := call(); err != unix.EINTR {
			return err
		}
	}
}

func (h handle) openAt(name string, flags int, perm fs.FileMode) (handle, error) {
	var fd int
	err := retry(func() (err error) {
		fd, err = unix.Openat(int(h), name, flags|unix.O_NOFOLLOW|unix.O_CLOEXEC, uint32(perm.Perm()))
		return err
	})
	return handle(fd), err
}

func openPath(path string) (handle, error) { return handle(unix.AT_FDCWD).openDir(path) }

func lstatPath(path string) (info, error) { return handle(unix.AT_FDCWD).lstat(path) }

func (h handle) openDir(name string) (handle, error) {
	return h.openAt(name, unix.O_RDONLY|unix.O_DIRECTORY, 0)
}

func (h handle) openFile(name string) (handle, error) {
	return h.openAt(name, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_NOCTTY, 0)
}

func (h handle) createFile(name string, perm fs.FileMode) (handle, error) {
	return h.openAt(name, unix.O_WRONLY|unix.O_CREAT|unix.O_EXCL, perm)
}

func (h handle) close() error { return unix.Close(int(h)) }

func (h handle) Read(buf []byte) (int, error) {
	var n int
	err := retry(func() (err error) {
		n, err = unix.Read(int(h), buf)
		return err
	})
	if err == nil && n == 0 && len(buf) > 0 {
		err = io.EOF
	}
	return max(n, 0), err
}

func (h handle) Write(data []byte) (written int, _ error) {
	for written < len(data) {
		n, err := unix.Write(int(h), data[written:][:min(len(data)-written, 1<<30)])
		if err != nil && err != unix.EINTR {
			return written, err
		}
		written += max(n, 0)
	}
	return written, nil
}

func (h handle) syncDir() error { return h.sync() }

// syncEntry syncs a file or directory. If it cannot be read, its whole file system is synced.
func (h handle) syncEntry(name string) error {
	f, err := h.openFile(name)
	if err == unix.EACCES {
		return h.syncFileSystem()
	}
	if err != nil {
		return err
	}
	return errors.Join(f.sync(), f.close())
}

// space returns how many bytes this user can still write to the file system, and its block size.
func (h handle) space() (free, block int64, known bool) {
	var s unix.Statfs_t
	if unix.Fstatfs(int(h), &s) != nil || s.Blocks == 0 || s.Bsize <= 0 {
		return 0, 0, false
	}
	if os.Geteuid() == 0 {
		s.Bavail = max(s.Bavail, s.Bfree)
	}
	block = int64(s.Bsize)
	return int64(min(s.Bavail, uint64(1<<62/block))) * block, block, true
}

func (h handle) hardLink(name string, to handle, toName string) error {
	return retry(func() error { return unix.Linkat(int(h), name, int(to), toName, 0) })
}

// setModified sets the times of an open directory.
func (h handle) setModified(nanoseconds int64) error {
	at := unix.NsecToTimespec(nanoseconds)
	return unix.UtimesNanoAt(int(h), ".", []unix.Timespec{at, at}, 0)
}

func (h handle) readlink(name string) (string, error) {
	buf := make([]byte, unix.PathMax+1)
	n, err := unix.Readlinkat(int(h), name, buf)
	return string(buf[:max(n, 0)]), err
}

func (h handle) mkdir(name string, perm fs.FileMode) error {
	return retry(func() error { return unix.Mkdirat(int(h), name, uint32(perm.Perm())) })
}

func (h handle) unlink(name string) error {
	return retry(func() error { return unix.Unlinkat(int(h), name, 0) })
}

func (h handle) rmdir(name string) error {
	return retry(func() error { return unix.Unlinkat(int(h), name, unix.AT_REMOVEDIR) })
}

// renameOver renames an entry, replacing a file with a file or an empty directory with a directory.
func (h handle) renameOver(name string, to handle, toName string) error {
	return retry(func() error { return unix.Renameat(int(h), name, int(to), toName) })
}
