package libraries

import "golang.org/x/sys/windows"

func system(a, b *uint16) {
	windows.DeleteFile(a)                                       // census: fs.remove
	windows.MoveFileEx(a, b, windows.MOVEFILE_REPLACE_EXISTING) // census: fs.rename
	windows.MoveFileEx(a, b, windows.MOVEFILE_WRITE_THROUGH)
	windows.CreateFile(a, 0, 0, nil, windows.CREATE_ALWAYS, 0, 0)                                 // census: fs.overwrite
	windows.CreateFile(a, 0, 0, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_DELETE_ON_CLOSE, 0) // census: fs.remove
	windows.CreateFile(a, 0, 0, nil, windows.CREATE_NEW, 0, 0)
}
