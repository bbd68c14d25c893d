package gitguard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/destructlint/destructlint/guard"
)

// A repo is a checkout, or a bare repository, named by its top directory.
type repo struct {
	git
	admin  string // this checkout's git directory
	common string // the git directory that all of the repository's checkouts share
	bare   bool
}

// absolute returns dir as an absolute path whose parents are no links. If that
// fails, it returns dir, for the verb to fail on.
func absolute(dir string) string {
	parent, base := filepath.Split(dir)
	for base == "" && len(parent) > len(filepath.VolumeName(parent))+1 {
		parent, base = filepath.Split(parent[:len(parent)-1])
	}
	if dir == "" {
		return dir
	}
	root, err := guard.Open(cmp.Or(parent, "."))
	if err != nil {
		return dir
	}
	defer root.Close()
	return filepath.Join(root.Path("."), base)
}

func openRepo(ctx context.Context, dir string) (repo, error) {
	if dir == "" {
		return repo{}, refuse("the path is empty")
	}
	i, err := os.Lstat(dir)
	if err != nil {
		return repo{}, err
	}
	if !i.IsDir() {
		return repo{}, refuse("it is a link or a file, not a directory")
	}
	r := repo{git: git{ctx: ctx, dir: dir}}
	bare, err := r.line("rev-parse", "--is-bare-repository")
	if err != nil {
		return repo{}, refuse("%w", err)
	}
	r.bare = bare == "true"
	if r.admin, err = r.path("--git-dir"); err != nil {
		return repo{}, err
	}
	if r.common, err = r.path("--git-common-dir"); err != nil {
		return repo{}, err
	}
	top := r.admin
	if !r.bare {
		if top, err = r.path("--show-toplevel"); err != nil {
			return repo{}, refuse("%w", err)
		}
	}
	if !sameFile(top, dir) {
		return repo{}, refuse("it is not the top of a checkout: git takes it for part of %q", top)
	}
	return r, nil
}

// openCheckout is openRepo for a verb that needs a work tree which no git is changing.
func openCheckout(ctx context.Context, dir string) (repo, error) {
	r, err := openRepo(ctx, dir)
	if err != nil {
		return repo{}, err
	}
	if r.bare {
		return repo{}, refuse("it is a bare repository")
	}
	return r, r.without("another git is at work here, or has crashed", "index.lock")
}

func (r repo) path(option string) (string, error) {
	path, err := r.line("rev-parse", "--path-format=absolute", option)
	if err == nil && !filepath.IsAbs(path) {
		return "", fmt.Errorf("%w: git is older than 2.31", errors.ErrUnsupported)
	}
	return path, err
}

func sameFile(a, b string) bool {
	i, errA := os.Lstat(a)
	j, errB := os.Lstat(b)
	return errA == nil && errB == nil && os.SameFile(i, j)
}

// without refuses, for the given reason, if any of the names is in the checkout's git directory.
func (r repo) without(reason string, names ...string) error {
	for _, name := range names {
		path := filepath.Join(r.admin, name)
		_, err := os.Lstat(path)
		if err == nil {
			return refuse("%s: %q exists", reason, path)
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// idle refuses a checkout in the middle of an operation, whose state no backup would hold.
func (r repo) idle() error {
	const reason = "an operation is unfinished"
	// These are refs, which a reftable repository does not keep as files. A branch of
	// the same name has a longer full name.
	for _, name := range []string{"CHERRY_PICK_HEAD", "REVERT_HEAD", "MERGE_AUTOSTASH"} {
		full, _, err := r.withConfig("core.warnAmbiguousRefs=false").ask("rev-parse", "--quiet", "--verify", "--symbolic-full-name", name)
		if err != nil {
			return err
		}
		if full == name {
			return refuse("%s: %s exists", reason, name)
		}
	}
	return r.without(reason, "MERGE_HEAD", "BISECT_LOG", "rebase-merge", "rebase-apply", "sequencer")
}
