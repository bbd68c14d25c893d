//go:build !linux

package guard

import "errors"

func noPrivateWrite() error {
	return because(errors.ErrUnsupported, "only Linux can write a file before it has a name")
}

func (dir) exclusive() error                    { return noPrivateWrite() }
func (h handle) createUnnamed() (handle, error) { return h, noPrivateWrite() }
func (handle) link(handle, string) error        { return noPrivateWrite() }
