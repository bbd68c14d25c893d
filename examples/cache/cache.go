// Package cache holds rendered notes.
package cache

import (
	"encoding/hex"
	"os"
	"path/filepath"
)

// Evict is approved in destructlint.toml. Take its check away, and the approval ends.
func Evict(dir, digest string) error {
	if _, err := hex.DecodeString(digest); err != nil {
		return err
	}
	return os.Remove(filepath.Join(dir, digest+".html"))
}
