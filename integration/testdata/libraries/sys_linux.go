package libraries

import "golang.org/x/sys/unix"

func system(fd, flags int) {
	unix.Unlinkat(fd, "a", 0)     // census: fs.remove
	unix.Unlinkat(fd, "a", flags) // census: fs.remove
	unix.Unlinkat(fd, "a", unix.AT_REMOVEDIR)
	unix.Renameat2(fd, "a", fd, "b", 0) // census: fs.rename
	unix.Renameat2(fd, "a", fd, "b", unix.RENAME_NOREPLACE)
	unix.Openat(fd, "a", unix.O_WRONLY|unix.O_TRUNC, 0) // census: fs.overwrite
	unix.Openat(fd, "a", unix.O_RDONLY, 0)
	unix.Rmdir("a")
}
