//go:build !linux && !darwin

package guard

import "errors"

// These systems have no overlays, and this package knows nothing of their
// owners, extended attributes or free space.

func (handle) layered() bool                          { return false }
func (handle) hardLink(string, handle, string) error  { return errors.ErrUnsupported }
func (handle) setModified(int64) error                { return errors.ErrUnsupported }
func (handle) addAttribute(string) error              { return errors.ErrUnsupported }
func (handle) hasAttribute(string) bool               { return false }
func (handle) space() (free, block int64, known bool) { return 0, 0, false }
func mayActAsOwner() bool                             { return true }
func mayGive(_, _ info) bool                          { return true }
