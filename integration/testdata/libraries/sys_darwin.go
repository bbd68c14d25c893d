package libraries

import "golang.org/x/sys/unix"

func system(fd int) {
	unix.RenameatxNp(fd, "a", fd, "b", 0) // census: fs.rename
	unix.RenameatxNp(fd, "a", fd, "b", unix.RENAME_EXCL)
}
