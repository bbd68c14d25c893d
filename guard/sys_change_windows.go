package guard

import (
	"cmp"
	"errors"
	"io/fs"
	"unsafe"

	"golang.org/x/sys/windows"
)

func (h handle) mkdir(name string, _ fs.FileMode) error {
	d, err := h.ntOpen(name, request{options: windows.FILE_DIRECTORY_FILE, disposition: windows.FILE_CREATE})
	if err != nil {
		return err
	}
	return d.close()
}

func (h handle) unlink(name string) error { return h.delete(name, false) }
func (h handle) rmdir(name string) error  { return h.delete(name, true) }

func (h handle) delete(name string, wantDir bool) error {
	f, err := h.ntOpen(name, request{access: windows.DELETE})
	if err != nil {
		return err
	}
	defer f.close()
	i, err := f.stat()
	if err != nil {
		return err
	}
	if (i.kind == kindDir) != wantDir {
		return because(ErrRefused, "it is %v", i.kind)
	}
	flags := uint32(windows.FILE_DISPOSITION_DELETE | windows.FILE_DISPOSITION_POSIX_SEMANTICS | windows.FILE_DISPOSITION_IGNORE_READONLY_ATTRIBUTE)
	err = f.set(windows.FileDispositionInformationEx, unsafe.Pointer(&flags), unsafe.Sizeof(flags))
	if errors.Is(err, errors.ErrUnsupported) {
		// The older call deletes the same entry, once its last handle closes.
		yes := byte(1)
		return f.set(windows.FileDispositionInformation, unsafe.Pointer(&yes), unsafe.Sizeof(yes))
	}
	return err
}

func (h handle) renameNew(name string, to handle, toName string) error {
	return h.rename(name, to, toName, windows.FileRenameInformation, 0)
}

// renameOver renames a directory, replacing an empty one.
func (h handle) renameOver(name string, to handle, toName string) error {
	err := h.renameOverOpen(name, to, toName)
	if !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	if err := to.rmdir(toName); err != nil {
		return err
	}
	if err := h.renameNew(name, to, toName); err != nil {
		_ = to.mkdir(toName, 0) // fails if the name has been taken
		return err
	}
	return nil
}

// renameOverClosed replaces a file, and fails if any program has that open.
func (h handle) renameOverClosed(name string, to handle, toName string) error {
	return h.rename(name, to, toName, windows.FileRenameInformation, windows.FILE_RENAME_REPLACE_IF_EXISTS)
}

// renameOverOpen replaces a file or an empty directory, even one that is open. It needs POSIX semantics.
func (h handle) renameOverOpen(name string, to handle, toName string) error {
	const fileRenameInformationEx = 65
	return h.rename(name, to, toName, fileRenameInformationEx,
		windows.FILE_RENAME_REPLACE_IF_EXISTS|windows.FILE_RENAME_POSIX_SEMANTICS|windows.FILE_RENAME_IGNORE_READONLY_ATTRIBUTE)
}

func (h handle) exchange(string, handle, string) error {
	return because(errors.ErrUnsupported, "Windows cannot exchange two names atomically")
}

func (h handle) rename(name string, to handle, toName string, class, flags uint32) error {
	wide, err := windows.UTF16FromString(toName)
	if err != nil {
		return err
	}
	arg := struct { // FILE_RENAME_INFORMATION
		flags  uint32
		root   handle
		length uint32
		name   [windows.MAX_PATH]uint16
	}{flags: flags, root: to, length: 2 * uint32(len(wide)-1)}
	if copy(arg.name[:], wide) < len(wide) {
		return windows.ERROR_FILENAME_EXCED_RANGE
	}
	f, err := h.ntOpen(name, request{access: windows.DELETE})
	if err != nil {
		return err
	}
	defer f.close()
	return f.set(class, unsafe.Pointer(&arg), unsafe.Sizeof(arg))
}

func (h handle) set(class uint32, arg unsafe.Pointer, size uintptr) error {
	err := windows.NtSetInformationFile(windows.Handle(h), new(windows.IO_STATUS_BLOCK), (*byte)(arg), uint32(size), class)
	switch err {
	case windows.STATUS_INVALID_INFO_CLASS, windows.STATUS_INVALID_PARAMETER, windows.STATUS_NOT_SUPPORTED, windows.STATUS_NOT_IMPLEMENTED:
		return because(errors.ErrUnsupported, "the volume lacks POSIX semantics: %w", errno(err))
	}
	return errno(err)
}

// syncEntry syncs a file. That needs the right to write, so a read-only flag is lifted meanwhile.
func (h handle) syncEntry(name string) error {
	f, err := h.ntOpen(name, request{access: windows.FILE_WRITE_ATTRIBUTES})
	if err != nil {
		return err
	}
	defer f.close()
	var s windows.ByHandleFileInformation
	if err := windows.GetFileInformationByHandle(windows.Handle(f), &s); err != nil || s.FileAttributes&windows.FILE_ATTRIBUTE_DIRECTORY != 0 {
		return err
	}
	if s.FileAttributes&windows.FILE_ATTRIBUTE_READONLY == 0 {
		return h.syncWritable(name)
	}
	if err := f.setFlags(s.FileAttributes &^ windows.FILE_ATTRIBUTE_READONLY); err != nil {
		return err
	}
	return errors.Join(h.syncWritable(name), f.setFlags(s.FileAttributes))
}

func (h handle) syncWritable(name string) error {
	f, err := h.ntOpen(name, request{access: windows.FILE_WRITE_DATA})
	if err != nil {
		return err
	}
	return errors.Join(f.sync(), f.close())
}

func (h handle) setFlags(flags uint32) error {
	arg := struct { // FILE_BASIC_INFORMATION, in which a zero changes nothing
		_     [4]int64
		flags uint32
		_     uint32
	}{flags: cmp.Or(flags, windows.FILE_ATTRIBUTE_NORMAL)}
	return h.set(windows.FileBasicInformation, unsafe.Pointer(&arg), unsafe.Sizeof(arg))
}
