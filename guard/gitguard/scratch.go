package gitguard

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/destructlint/destructlint/guard"
)

// A scratch is a temporary directory for copies of the index and of files.
type scratch struct {
	root *guard.Root
	name string
}

// newScratch makes one in the git directory, from where an index can be renamed
// into place, or for a dry run outside the repository.
func (r repo) newScratch(o options) (scratch, error) {
	in := r.admin
	if o.dryRun {
		in = os.TempDir()
	}
	root, err := guard.Open(in)
	if err != nil {
		return scratch{}, err
	}
	if !o.dryRun {
		earlier, _ := fs.Glob(os.DirFS(in), ".guard-temp-*")
		for _, name := range earlier {
			_, _ = root.Recover(name) // takes it only if its verb was killed
		}
	}
	name, err := root.MkdirTemp(".", 0o700)
	if err != nil {
		return scratch{}, errors.Join(err, root.Close())
	}
	return scratch{root, name}, nil
}

func (s scratch) path(name string) string { return s.root.Path(s.name + "/" + name) }

// divertObjects returns a git that reads the repository's objects, and writes new ones here.
func (s scratch) divertObjects(r repo) (git, error) {
	info := s.name + "/objects/info"
	err := s.root.MkdirAll(info, 0o700)
	if err == nil {
		_, err = s.root.Create(info+"/alternates", []byte(filepath.Join(r.common, "objects")+"\n"), 0o600)
	}
	return r.withEnv("GIT_OBJECT_DIRECTORY=" + s.path("objects")), err
}

func (s scratch) remove() {
	_, _ = s.root.RemoveTemp(s.name) // a leftover copy harms nothing
	_ = s.root.Close()
}
