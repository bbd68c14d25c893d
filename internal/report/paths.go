package report

import (
	"cmp"
	"os"
	"path/filepath"
)

// RepositoryRoot returns the nearest directory at or above dir that holds a
// .git, or dir if there is none.
func RepositoryRoot(dir string) string {
	for at := dir; ; at = filepath.Dir(at) {
		if _, err := os.Lstat(filepath.Join(at, ".git")); err == nil {
			return at
		}
		if at == filepath.Dir(at) {
			return dir
		}
	}
}

func (o Options) fromDir(file string) string { return relative(o.Dir, file) }

func (o Options) fromRoot(file string) string { return relative(cmp.Or(o.Root, o.Dir), file) }

func relative(base, file string) string {
	if rel, err := filepath.Rel(base, file); err == nil && filepath.IsAbs(file) {
		file = rel
	}
	return filepath.ToSlash(file)
}
