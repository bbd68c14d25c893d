// Package plugins installs and removes plugins.
package plugins

import (
	"os"
	"path/filepath"
)

// Uninstall deletes every plugin if name is empty, and all of home if it is "..".
func Uninstall(home, name string) error {
	return os.RemoveAll(filepath.Join(home, "plugins", name))
}

// Try unpacks a plugin to see whether it is sound. It deletes only what it made,
// so it needs no entry.
func Try(unpack func(dir string) error) error {
	dir, err := os.MkdirTemp("", "plugin-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	return unpack(dir)
}
