package gitguard

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/destructlint/destructlint/guard"
)

// RemoveWorktree deletes the linked worktree whose top is dir, and git's record of it.
// Its branch stays. A missing directory is no error. A second call finishes the work
// of one that was interrupted.
//
// It refuses, or with [Backup] saves, edits, untracked and ignored files, and commits
// that only its HEAD or the reflog of its HEAD holds. It refuses a main checkout and a
// locked worktree always, and one that holds a submodule's repository unless forced.
func RemoveWorktree(ctx context.Context, dir string, opts ...Option) (guard.Verdict, error) {
	m := removal{ctx: ctx, dir: absolute(dir), vital: ".git", clear: (*removal).worktree, options: settle(opts)}
	v, err := m.run()
	return finish("remove worktree", m.dir, v, err)
}

func (m *removal) worktree(r repo) (guard.Verdict, error) {
	if err := r.removable(); err != nil {
		return guard.Verdict{}, err
	}
	n := note{Forced: m.force, Admin: r.admin, Common: r.common}
	if m.force {
		return m.start(guard.Verdict{Reason: reasonForced}, n)
	}
	w, files, err := m.examine(r)
	if err != nil {
		return guard.Verdict{}, err
	}
	defer w.done()
	if err := w.findPrivateHistory(); err != nil {
		return guard.Verdict{}, err
	}
	v, err := w.secure(m.options)
	if n.Files = files; err != nil {
		return v, err
	}
	return m.start(v, n)
}

// removable refuses anything but an unlocked, linked worktree that is where git's record says.
func (r repo) removable() error {
	if sameFile(r.admin, r.common) {
		return refuse("it is a main checkout, not a linked worktree")
	}
	place, err := recordedPlace(r.admin)
	if err != nil {
		return err
	}
	if !sameFile(place, r.dir) {
		return refuse("it was moved or copied: git has this worktree at %q", place)
	}
	return r.without("it is locked", "locked")
}

// recordedPlace returns where git has the worktree whose git directory is admin.
func recordedPlace(admin string) (string, error) {
	recorded, err := os.ReadFile(filepath.Join(admin, "gitdir"))
	place := filepath.Dir(strings.TrimRight(string(recorded), "\r\n"))
	if !filepath.IsAbs(place) {
		place = filepath.Join(admin, place)
	}
	return place, err
}

// forgetWorktree deletes git's record of the worktree that is gone, if there still is one.
func (m *removal) forgetWorktree(n note) error {
	if n.Admin == "" || m.dryRun {
		return nil
	}
	place, err := recordedPlace(n.Admin)
	if errors.Is(err, fs.ErrNotExist) || err == nil && exists(place) { // the record is another worktree's by now
		return nil
	}
	outside := git{ctx: m.ctx, dir: n.Common, env: []string{"GIT_DIR=" + n.Common}}
	return outside.toTheEnd().run("worktree", "remove", "--", m.dir)
}

// findPrivateHistory looks for commits that only the worktree's own git directory keeps.
func (w *work) findPrivateHistory() error {
	private, err := w.refs("refs/worktree/")
	if err != nil {
		return err
	}
	if len(private) > 0 {
		return refuse("the ref %s would go with it", private[0].name)
	}
	if w.head == "" {
		_, logged, err := w.ask("reflog", "exists", "HEAD")
		if logged {
			return refuse("git cannot read the reflog of its HEAD, which is on a branch with no commit")
		}
		return err
	}
	if err := w.findOrphanedHead(""); err != nil {
		return err
	}
	logged, err := w.onlyInReflog("HEAD", w.head)
	w.orphans = append(w.orphans, logged...)
	return err
}

// findOrphanedHead notes HEAD unless a lasting ref, other than except, holds it.
func (w *work) findOrphanedHead(except string) error {
	keeper, err := w.keeper(w.head, except)
	if keeper.name == "" {
		w.orphans = append(w.orphans, w.head)
	}
	return err
}
