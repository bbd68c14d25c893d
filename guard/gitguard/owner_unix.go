//go:build unix

package gitguard

import (
	"io/fs"
	"os"
	"syscall"
)

func mine(file fs.FileInfo) bool { return int(file.Sys().(*syscall.Stat_t).Uid) == os.Geteuid() }
