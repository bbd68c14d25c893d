package gitguard

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
)

func (r repo) file(path string) string { return filepath.Join(r.dir, filepath.FromSlash(path)) }

// exists is true unless the path is known to be missing.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR)
}

// typeOf returns the mode of the entry at path. Below a link or a file, nothing exists.
func (r repo) typeOf(path string) (fs.FileMode, error) {
	at, mode, err := r.reach(path)
	if err == nil && at != path {
		return 0, fs.ErrNotExist
	}
	return mode, err
}

// reach goes down path until it ends or meets something other than a directory.
func (r repo) reach(path string) (at string, mode fs.FileMode, err error) {
	for part := range strings.SplitSeq(path, "/") {
		at = strings.TrimPrefix(at+"/"+part, "/")
		i, err := os.Lstat(r.file(at))
		if err != nil {
			return "", 0, err
		}
		if mode = i.Mode(); !mode.IsDir() {
			break
		}
	}
	return at, mode, nil
}

// refuseGitDir refuses the path of another repository's git directory, which git cannot store.
func refuseGitDir(path string) error {
	if strings.EqualFold(filepath.Base(path), ".git") {
		return refuse("%q belongs to another checkout, which no backup can hold", path)
	}
	return nil
}

// nests knows which directories of a checkout are the tops of other checkouts.
type nests struct {
	repo
	isTop map[string]bool
}

func (r repo) nests() nests { return nests{r, map[string]bool{}} }

// around returns the top of a nested checkout that holds the file, or "" if there is none.
func (n nests) around(file string) string {
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		if _, known := n.isTop[dir]; !known {
			_, err := n.typeOf(dir + "/.git")
			n.isTop[dir] = !errors.Is(err, fs.ErrNotExist)
		}
		if n.isTop[dir] {
			return dir
		}
	}
	return ""
}
