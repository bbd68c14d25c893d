//go:build !linux && !darwin && !windows

package guard

import (
	"errors"
	"io/fs"
	"runtime"
)

// A handle cannot be had on this system: openPath fails, and so does every method.
type handle struct{}

func unsupported() error {
	return because(errors.ErrUnsupported, "package guard does not run on %s", runtime.GOOS)
}

func openPath(string) (handle, error) { return handle{}, unsupported() }

func (h handle) openDir(string) (handle, error)                 { return h, unsupported() }
func (h handle) openFile(string) (handle, error)                { return h, unsupported() }
func (h handle) createFile(string, fs.FileMode) (handle, error) { return h, unsupported() }
func (h handle) createLike(string, file) (handle, error)        { return h, unsupported() }
func (handle) imitate(file) error                               { return unsupported() }
func (handle) close() error                                     { return unsupported() }
func (handle) Read([]byte) (int, error)                         { return 0, unsupported() }
func (handle) Write([]byte) (int, error)                        { return 0, unsupported() }
func (handle) sync() error                                      { return unsupported() }
func (handle) syncDir() error                                   { return unsupported() }
func (handle) stat() (info, error)                              { return info{}, unsupported() }
func (handle) lstat(string) (info, error)                       { return info{}, unsupported() }
func (handle) names() ([]string, error)                         { return nil, unsupported() }
func (handle) readlink(string) (string, error)                  { return "", unsupported() }
func (handle) writable(string) error                            { return unsupported() }
func (handle) makeWritable() error                              { return unsupported() }
func (handle) mkdir(string, fs.FileMode) error                  { return unsupported() }
func (handle) unlink(string) error                              { return unsupported() }
func (handle) rmdir(string) error                               { return unsupported() }
func (handle) renameNew(string, handle, string) error           { return unsupported() }
func (handle) renameOver(string, handle, string) error          { return unsupported() }
func (handle) exchange(string, handle, string) error            { return unsupported() }
func (handle) tryLock() (func(), error)                         { return nil, unsupported() }
func (handle) tryLockKey(string) (func(), error)                { return nil, unsupported() }
func (handle) path() (string, error)                            { return "", unsupported() }
func (handle) syncEntry(string) error                           { return unsupported() }
func lstatPath(string) (info, error)                            { return info{}, unsupported() }
