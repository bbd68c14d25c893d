// Package paths has directories with several alternatives each, so that a few
// names below them pass the bound on the alternatives of a value.
package paths

import (
	"os"
	"path/filepath"
)

func base() string {
	if dir := os.Getenv("APP_HOME"); dir != "" {
		return dir
	}
	if dir := os.Getenv("XDG_DATA_HOME"); dir != "" {
		return filepath.Join(dir, "app")
	}
	if home, err := os.UserHomeDir(); err == nil {
		return filepath.Join(home, ".app")
	}
	return filepath.Join(os.TempDir(), "app")
}

func Cache() string { return filepath.Join(base(), "cache") }
func Logs() string  { return filepath.Join(base(), "logs") }
func Run() string   { return filepath.Join(base(), "run") }
func Notes() string { return filepath.Join(base(), "notes") }

func Part(kind int) string {
	name := "pages"
	switch kind {
	case 1:
		name = "images"
	case 2:
		name = "fonts"
	}
	return filepath.Join(Cache(), name)
}
