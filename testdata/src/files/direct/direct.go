// Package direct calls destructive functions by their own names.
package direct

import (
	"context"
	"io/fs"
	system "os"
	. "syscall"
)

func spellings(a, b string, root *system.Root) {
	system.RemoveAll(a)               // census: fs.remove-all violation
	(system.Remove)(a)                // census: fs.remove violation
	Rename(a, b)                      // census: fs.rename violation
	root.Rename(a, b)                 // census: fs.rename violation
	(*system.Root).RemoveAll(root, a) // census: fs.remove-all violation
	system.Rename(pair())             // census: fs.rename violation
	defer func() { go Unlink(a) }()   // census: fs.remove violation
	_ = Rmdir(a)                      // takes only an empty directory
}

func pair() (string, string) { return "a", "b" }

func flags(p string, given int, fresh bool, f *system.File) {
	system.OpenFile(p, system.O_RDWR|system.O_TRUNC, 0) // census: fs.overwrite violation
	system.OpenFile(p, given, 0)                        // census: fs.overwrite violation uncertain
	system.OpenFile(p, given&^system.O_TRUNC, 0)
	mode := system.O_WRONLY
	mode |= system.O_APPEND
	system.OpenFile(p, mode, 0)
	more := system.O_WRONLY
	if fresh {
		more |= system.O_TRUNC
	}
	system.OpenFile(p, more, 0) // census: fs.overwrite violation
	f.Truncate(0)               // census: fs.overwrite violation
}

type remover interface{ Remove(name string) error }

type disk interface {
	remover
	Open(name string) (fs.File, error)
}

type remote interface {
	RemoveAll(ctx context.Context, name string) error
}

func interfaces(ctx context.Context, d disk, r remote, p string) {
	d.Remove(p)         // census: fs.remove violation
	r.RemoveAll(ctx, p) // census: fs.remove-all violation
}

func constraint[FS interface{ RemoveAll(string) error }](fsys FS) {
	fsys.RemoveAll("x") // census: fs.remove-all violation
}

var _, _ = 0, system.Remove("left-over") // census: fs.remove violation
