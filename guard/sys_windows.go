package guard

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A handle is an open file or directory. Its methods take single names and follow no link.
type handle windows.Handle

const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE

// A request holds the arguments of NtCreateFile that vary.
type request struct {
	access, options, attributes uint32
	deny                        uint32 // the sharing to withhold from others
	disposition                 uint32 // FILE_OPEN if zero
	filtered                    bool   // let the driver behind a reparse point serve the file
	security                    *windows.SECURITY_DESCRIPTOR
}

func (h handle) ntOpen(name string, q request) (handle, error) {
	if name == "." {
		name = "" // the directory itself
	}
	object, err := windows.NewNTUnicodeString(name)
	if err != nil {
		return 0, err
	}
	attrs := windows.OBJECT_ATTRIBUTES{
		RootDirectory: windows.Handle(h), ObjectName: object,
		Attributes: windows.OBJ_CASE_INSENSITIVE, SecurityDescriptor: q.security,
	}
	attrs.Length = uint32(unsafe.Sizeof(attrs))
	disposition := cmp.Or(q.disposition, windows.FILE_OPEN)
	options := q.options | windows.FILE_SYNCHRONOUS_IO_NONALERT | windows.FILE_OPEN_FOR_BACKUP_INTENT
	if !q.filtered {
		options |= windows.FILE_OPEN_REPARSE_POINT
	}
	var opened windows.Handle
	err = windows.NtCreateFile(&opened, q.access|windows.SYNCHRONIZE|windows.FILE_READ_ATTRIBUTES, &attrs,
		new(windows.IO_STATUS_BLOCK), nil, q.attributes, shareAll&^q.deny, disposition, options, 0, 0)
	return handle(opened), errno(err)
}

// errno turns an NT status into an error that errors.Is can match with those of io/fs.
func errno(err error) error {
	status, ok := errors.AsType[windows.NTStatus](err)
	switch {
	case !ok:
		return err
	case status == windows.STATUS_DELETE_PENDING:
		return windows.ERROR_DELETE_PENDING
	}
	return status.Errno()
}

func openPath(path string) (handle, error) {
	h, err := openExisting(path, windows.FILE_GENERIC_READ, 0)
	return h.only(kindDir, err)
}

// openExisting opens an existing file or directory by its path.
func openExisting(path string, access, flags uint32) (handle, error) {
	wide, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return 0, err
	}
	h, err := windows.CreateFile(wide, access, shareAll, nil, windows.OPEN_EXISTING, flags|windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
	return handle(h), err
}

// only passes on the result of an open, if it is of kind k.
func (h handle) only(k kind, err error) (handle, error) {
	if err != nil {
		return 0, err
	}
	i, err := h.stat()
	if err == nil && i.kind != k {
		err = because(ErrRefused, "it is %v, not %v", i.kind, k)
	}
	if err != nil {
		_ = h.close()
		return 0, err
	}
	return h, nil
}

func (h handle) openDir(name string) (handle, error) {
	d, err := h.ntOpen(name, request{access: windows.FILE_GENERIC_READ, options: windows.FILE_DIRECTORY_FILE})
	return d.only(kindDir, err)
}

// openFile opens a regular file. Cloud and deduplicated files are reparse points
// but not links, and have content only when opened through their driver.
func (h handle) openFile(name string) (handle, error) {
	q := request{access: windows.FILE_GENERIC_READ, options: windows.FILE_NON_DIRECTORY_FILE}
	f, err := h.ntOpen(name, q)
	if f, err = f.only(kindFile, err); err != nil {
		return 0, err
	}
	if tag, err := f.reparseTag(); err != nil || tag == 0 {
		return f, nil
	}
	defer f.close()
	q.filtered = true
	served, err := h.ntOpen(name, q)
	if err != nil {
		return 0, err
	}
	before, err1 := f.stat()
	after, err2 := served.stat()
	if err1 != nil || err2 != nil || before.id != after.id {
		return 0, errors.Join(because(ErrConflict, "it changed while it was being opened"), err1, err2, served.close())
	}
	return served, nil
}

func newFile(perm fs.FileMode) request {
	q := request{access: windows.FILE_GENERIC_WRITE, options: windows.FILE_NON_DIRECTORY_FILE, disposition: windows.FILE_CREATE}
	q.attributes = windows.FILE_ATTRIBUTE_NORMAL
	if perm&0o200 == 0 {
		q.attributes = windows.FILE_ATTRIBUTE_READONLY
	}
	return q
}

func (h handle) createFile(name string, perm fs.FileMode) (handle, error) {
	return h.ntOpen(name, newFile(perm))
}

// createLike creates a file with the read-only flag of old and, where the volume has them,
// its owner, group and access list.
func (h handle) createLike(name string, old file) (handle, error) {
	const parts = windows.OWNER_SECURITY_INFORMATION | windows.GROUP_SECURITY_INFORMATION | windows.DACL_SECURITY_INFORMATION
	var err error
	q := newFile(fs.FileMode(old.mode))
	q.security, err = windows.GetSecurityInfo(windows.Handle(old.h), windows.SE_FILE_OBJECT, parts)
	if err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return 0, because(ErrRefused, "cannot keep the access list: %w", err)
	}
	f, err := h.ntOpen(name, q)
	if errors.Is(err, windows.ERROR_INVALID_OWNER) {
		return 0, because(ErrRefused, "cannot keep the owner: %w", err)
	}
	return f, err
}

// imitate has nothing left to do after createLike.
func (h handle) imitate(file) error { return nil }

func (h handle) close() error { return windows.CloseHandle(windows.Handle(h)) }
func (h handle) sync() error  { return windows.FlushFileBuffers(windows.Handle(h)) }

// syncDir has nothing to call: Windows documents no flush of a directory, and NTFS journals renames.
func (h handle) syncDir() error { return nil }

// writable and makeWritable have nothing to do: the read-only flag does not bind a directory.
func (h handle) writable(string) error { return nil }
func (h handle) makeWritable() error   { return nil }

func (h handle) Read(buf []byte) (int, error) {
	n, err := windows.Read(windows.Handle(h), buf)
	if err == nil && n == 0 && len(buf) > 0 {
		err = io.EOF
	}
	return n, err
}

func (h handle) Write(data []byte) (written int, _ error) {
	for written < len(data) {
		n, err := windows.Write(windows.Handle(h), data[written:][:min(len(data)-written, 1<<30)])
		if err != nil {
			return written, err
		}
		written += n
	}
	return written, nil
}

func (h handle) readlink(name string) (string, error) {
	path, err := h.path()
	if err != nil {
		return "", err
	}
	return os.Readlink(filepath.Join(path, name))
}
