package gitguard

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/guard"
)

// RemoveWorktree deletes the linked worktree whose top is dir, and git's record of it.
// Its branch stays. A missing directory is no error.
//
// It refuses, or with [Backup] saves, edits, untracked and ignored files, and the
// commits of a detached HEAD that no ref holds. It refuses a main checkout and a
// locked worktree always, and one that holds a submodule's repository unless forced.
func RemoveWorktree(ctx context.Context, dir string, opts ...Option) (guard.Verdict, error) {
	dir = absolute(dir)
	v, err := removeWorktree(ctx, dir, settle(opts))
	return finish("remove worktree", dir, v, err)
}

func removeWorktree(ctx context.Context, dir string, o options) (guard.Verdict, error) {
	if _, err := os.Lstat(dir); dir != "" && errors.Is(err, fs.ErrNotExist) {
		return guard.Verdict{Outcome: guard.Absent}, nil
	}
	r, err := openCheckout(ctx, dir)
	if err == nil {
		err = r.removable()
	}
	if err != nil {
		return guard.Verdict{}, err
	}
	root, err := guard.Open(filepath.Dir(dir))
	if err != nil {
		return guard.Verdict{}, err
	}
	defer root.Close()
	v, proof, err := r.clearForRemoval(root, o)
	if err != nil {
		return v, err
	}
	removal, err := root.Remove(filepath.Base(dir), proof)
	if v.Outcome = removal.Outcome; err != nil {
		return v, err
	}
	outside := git{ctx: ctx, dir: r.common, env: []string{"GIT_DIR=" + r.common}}
	return v, outside.toTheEnd().run("worktree", "remove", "--", dir)
}

// removable refuses anything but an unlocked, linked worktree that is where git's record says.
func (r repo) removable() error {
	if sameFile(r.admin, r.common) {
		return refuse("it is a main checkout, not a linked worktree")
	}
	recorded, err := os.ReadFile(filepath.Join(r.admin, "gitdir"))
	if err != nil {
		return err
	}
	place := filepath.Dir(strings.TrimRight(string(recorded), "\r\n"))
	if !filepath.IsAbs(place) {
		place = filepath.Join(r.admin, place)
	}
	if !sameFile(place, r.dir) {
		return refuse("it was moved or copied: git has this worktree at %q", place)
	}
	return r.without("it is locked", "locked")
}

// clearForRemoval secures the worktree's work. The proof that it returns lists the files
// as they were before it looked, so that an edit made since then stops the removal.
func (r repo) clearForRemoval(root *guard.Root, o options) (v guard.Verdict, _ guard.Proof, _ error) {
	if o.force {
		return guard.Verdict{Reason: reasonForced}, guard.UnprovenForce(), nil
	}
	files, err := root.Manifest(filepath.Base(r.dir))
	if err != nil {
		return v, guard.Proof{}, err
	}
	w, err := r.examine()
	if err != nil {
		return v, guard.Proof{}, err
	}
	defer w.done()
	if err := errors.Join(w.noteFiles(files), w.findPrivateHistory()); err != nil {
		return v, guard.Proof{}, err
	}
	v, err = w.secure(o)
	return v, guard.Listed(files), err
}

func (w *work) noteFiles(files guard.Manifest) error {
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if path == ".git" && files[path] != "dir" {
			continue
		}
		if err := refuseNested(path); err != nil {
			return err
		}
		if files[path] != "dir" {
			w.noteUntracked(path)
		}
	}
	return nil
}

// findPrivateHistory looks for commits that only the worktree's own git directory keeps.
func (w *work) findPrivateHistory() error {
	if err := w.without("it holds the repositories of submodules", "modules"); err != nil {
		return err
	}
	private, err := w.refs("refs/worktree/")
	if err != nil {
		return err
	}
	if len(private) > 0 {
		return refuse("the ref %s would go with it", private[0].name)
	}
	keeper, err := w.keeper(w.head, "")
	w.orphaned = keeper.name == ""
	return err
}
