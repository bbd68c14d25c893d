//go:build !linux

package scratch

import "os"

func Portable() string { return os.TempDir() }
