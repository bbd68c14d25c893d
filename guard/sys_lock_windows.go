package guard

import (
	"errors"
	"fmt"

	"golang.org/x/sys/windows"
)

// tryLock returns a nil function if another holder has the lock. Windows cannot lock
// a directory, so the lock is a file that the system deletes when its holder ends.
func (h handle) tryLock() (unlock func(), err error) {
	f, err := h.ntOpen(lockName, request{
		access: windows.DELETE, deny: shareAll, disposition: windows.FILE_OPEN_IF, // a power cut can leave the file
		options: windows.FILE_NON_DIRECTORY_FILE | windows.FILE_DELETE_ON_CLOSE, attributes: windows.FILE_ATTRIBUTE_TEMPORARY,
	})
	if errors.Is(err, windows.ERROR_DELETE_PENDING) || errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return func() { _ = f.close() }, nil
}

// tryLockKey is tryLock for one of a directory's many locks. Each is a named event,
// which exists for as long as somebody has it open.
func (h handle) tryLockKey(key string) (unlock func(), err error) {
	i, err := h.stat()
	if err != nil {
		return nil, err
	}
	name, err := windows.UTF16PtrFromString(fmt.Sprintf(`Global\guard-%x-%x-%s`, i.id.device, i.id.number, key))
	if err != nil {
		return nil, err
	}
	event, err := windows.CreateEvent(nil, 0, 0, name)
	unlock = func() { _ = windows.CloseHandle(event) }
	switch err {
	case nil:
		return unlock, nil
	case windows.ERROR_ALREADY_EXISTS:
		unlock()
		return nil, nil
	case windows.ERROR_ACCESS_DENIED: // another user has it
		return nil, nil
	}
	return nil, err
}
