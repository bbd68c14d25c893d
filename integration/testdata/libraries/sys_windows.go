package libraries

import "golang.org/x/sys/windows"

func system(a, b *uint16) {
	windows.DeleteFile(a)                                       // census: fs.remove
	windows.MoveFileEx(a, b, windows.MOVEFILE_REPLACE_EXISTING) // census: fs.rename
	windows.MoveFileEx(a, b, windows.MOVEFILE_WRITE_THROUGH)
}
