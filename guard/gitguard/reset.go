package gitguard

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/guard"
)

// Reset does what git reset --hard does, in the checkout whose top is dir. If ref is
// a branch, the remote's branch as last fetched is used; a tag or a commit means itself.
//
// It refuses, or with [Backup] saves, staged and unstaged edits (those to files flagged
// assume-unchanged or skip-worktree too), commits that no other ref holds, and untracked
// or ignored files in the way of the new tree. Other untracked files, and the content
// of submodules, stay as they are.
func Reset(ctx context.Context, dir, ref string, opts ...Option) (guard.Verdict, error) {
	dir = absolute(dir)
	v, err := reset(ctx, dir, ref, settle(opts))
	return finish("reset", dir, v, err)
}

func reset(ctx context.Context, dir, ref string, o options) (guard.Verdict, error) {
	r, err := openCheckout(ctx, dir)
	if err != nil {
		return guard.Verdict{}, err
	}
	to, err := r.resolve(o.remote, ref)
	if err != nil {
		return guard.Verdict{}, err
	}
	v := guard.Verdict{Reason: reasonForced}
	if !o.force {
		if v, err = r.clearForReset(to.commit, o); err != nil {
			return v, err
		}
	}
	if err := r.toTheEnd().run("reset", "--quiet", "--hard", to.commit, "--"); err != nil {
		v.Outcome = guard.Partial
		return v, err
	}
	v.Outcome = guard.Replaced
	return v, nil
}

func (r repo) clearForReset(commit string, o options) (guard.Verdict, error) {
	w, err := r.examine()
	if err != nil {
		return guard.Verdict{}, err
	}
	defer w.done()
	if err := errors.Join(w.findOrphans(commit), w.findObstacles(commit)); err != nil {
		return guard.Verdict{}, err
	}
	v, err := w.secure(o)
	if err != nil || len(w.edited) == 0 {
		return v, err
	}
	// With either flag, a reset would leave the edit in place, or stop at it.
	edited := r.withInput(strings.Join(w.edited, "\x00") + "\x00")
	for _, flag := range []string{"--no-assume-unchanged", "--no-skip-worktree"} {
		if err := edited.run("update-index", flag, "-z", "--stdin"); err != nil {
			return v, err
		}
	}
	return v, nil
}

// findOrphans notes whether moving HEAD, and its branch, to commit would leave commits behind.
func (w *work) findOrphans(commit string) error {
	_, forward, err := w.ask("merge-base", "--is-ancestor", w.head, commit)
	if err != nil || forward {
		return err
	}
	branch, _, err := w.ask("symbolic-ref", "--quiet", "HEAD")
	if err != nil {
		return err
	}
	keeper, err := w.keeper(w.head, branch)
	w.orphaned = keeper.name == ""
	return err
}

// findObstacles notes the untracked files that the commit's tree would displace.
// It asks the file system, so ignore rules play no part and case folding does.
func (w *work) findObstacles(commit string) error {
	entries, err := w.records("ls-tree", "-r", "-z", "--full-tree", commit)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		_, path, _ := strings.Cut(entry, "\t")
		at, mode, err := w.reach(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case !mode.IsDir():
			w.noteUntracked(at)
		case !strings.HasPrefix(entry, gitlinkMode): // a file will take a directory's place
			if err := w.noteDirectory(path); err != nil {
				return err
			}
		}
	}
	slices.Sort(w.untracked)
	w.untracked = slices.Compact(w.untracked)
	return nil
}

func (w *work) noteDirectory(dir string) error {
	top := w.file(dir)
	return filepath.WalkDir(top, func(path string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		path = dir + filepath.ToSlash(path[len(top):])
		if !d.IsDir() {
			w.noteUntracked(path)
		}
		return refuseNested(path)
	})
}
