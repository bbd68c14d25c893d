package guard

import (
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"
)

func (h handle) lstat(name string) (info, error) {
	f, err := h.ntOpen(name, request{})
	if err != nil {
		return info{}, err
	}
	defer f.close()
	return f.stat()
}

func lstatPath(path string) (info, error) {
	f, err := openExisting(path, windows.FILE_READ_ATTRIBUTES, windows.FILE_FLAG_OPEN_REPARSE_POINT)
	if err != nil {
		return info{}, err
	}
	defer f.close()
	return f.stat()
}

// path returns the present path of an open directory.
func (h handle) path() (string, error) {
	buf := make([]uint16, windows.MAX_LONG_PATH)
	if _, err := windows.GetFinalPathNameByHandle(windows.Handle(h), &buf[0], uint32(len(buf)), 0); err != nil {
		return "", err
	}
	path := strings.Replace(windows.UTF16ToString(buf), `\\?\UNC\`, `\\`, 1)
	return strings.TrimPrefix(path, `\\?\`), nil
}

func (h handle) stat() (info, error) {
	var s windows.ByHandleFileInformation
	if err := windows.GetFileInformationByHandle(windows.Handle(h), &s); err != nil {
		return info{}, err
	}
	volume := uint64(s.VolumeSerialNumber)
	i := info{
		stamp: stamp{
			id:       identity{volume, uint64(s.FileIndexHigh)<<32 | uint64(s.FileIndexLow)},
			kind:     kindFile,
			size:     int64(s.FileSizeHigh)<<32 | int64(s.FileSizeLow),
			modified: s.LastWriteTime.Nanoseconds(),
		},
		mode: 0o666, links: uint64(s.NumberOfLinks), mount: volume + 1,
	}
	if s.FileAttributes&windows.FILE_ATTRIBUTE_READONLY != 0 {
		i.mode = 0o444
	}
	if s.FileAttributes&windows.FILE_ATTRIBUTE_DIRECTORY != 0 {
		i.kind = kindDir
	}
	if s.FileAttributes&windows.FILE_ATTRIBUTE_REPARSE_POINT == 0 {
		return i, nil
	}
	const nameSurrogate = 1 << 29 // set in the tags of symbolic links, junctions and mounted volumes
	tag, err := h.reparseTag()
	if tag&nameSurrogate != 0 {
		i.kind = kindLink
	}
	return i, err
}

// reparseTag returns 0 for an entry that is no reparse point.
func (h handle) reparseTag() (uint32, error) {
	var s struct{ attributes, tag uint32 } // FILE_ATTRIBUTE_TAG_INFO
	err := windows.GetFileInformationByHandleEx(windows.Handle(h), windows.FileAttributeTagInfo, (*byte)(unsafe.Pointer(&s)), uint32(unsafe.Sizeof(s)))
	if err != nil || s.attributes&windows.FILE_ATTRIBUTE_REPARSE_POINT == 0 {
		return 0, err
	}
	return s.tag, nil
}
