package stores

import (
	"github.com/go-git/go-billy/v5/memfs"
	"github.com/magefile/mage/sh"
	"github.com/moby/sys/atomicwriter"
	"github.com/natefinch/atomic"
	"github.com/rogpeppe/go-internal/robustio"
	"github.com/spf13/afero"
)

func helpers(a, b string) {
	sh.Rm(a)                              // census: fs.remove-all
	robustio.RemoveAll(a)                 // census: fs.remove-all
	atomic.ReplaceFile(a, b)              // census: fs.rename
	atomicwriter.WriteFile(a, nil, 0o600) // census: fs.overwrite
}

func inMemory(dir string, onDisk bool) {
	fs := afero.NewMemMapFs()
	fs.RemoveAll(dir)
	memfs.New().Remove(dir)
	if onDisk {
		fs = afero.NewOsFs()
	}
	fs.RemoveAll(dir) // census: fs.remove-all
}
