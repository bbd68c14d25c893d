package gitguard

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/guard"
)

// RemoveClone deletes the main checkout whose top is dir, with its repository.
// A missing directory is no error. A second call finishes the work of one that was interrupted.
//
// It refuses edits, untracked and ignored files, hooks, and commits that no remote has,
// whether a branch, a tag, a stash or only a reflog holds them. With [Backup] such a
// clone is instead Moved, whole, into a directory beside it whose name ends in ".backup".
// It always refuses a bare repository, and a clone that has linked worktrees.
func RemoveClone(ctx context.Context, dir string, opts ...Option) (guard.Verdict, error) {
	m := removal{ctx: ctx, dir: absolute(dir), vital: ".git/HEAD", clear: (*removal).clone, options: settle(opts)}
	v, err := m.run()
	return finish("remove clone", m.dir, v, err)
}

func (m *removal) clone(r repo) (guard.Verdict, error) {
	if !sameFile(r.common, r.file(".git")) {
		return guard.Verdict{}, refuse("its repository is elsewhere, at %q", r.common)
	}
	if linked, _ := os.ReadDir(filepath.Join(r.common, "worktrees")); len(linked) > 0 {
		return guard.Verdict{}, refuse("the linked worktree %q depends on it", linked[0].Name())
	}
	if m.force {
		return m.start(guard.Verdict{Reason: reasonForced}, note{Forced: true})
	}
	files, objection := m.expendable(r)
	if objection == nil {
		return m.start(guard.Verdict{Reason: reasonNoWork}, note{Files: files})
	}
	if !m.backup || !errors.Is(objection, guard.ErrUnproven) && !errors.Is(objection, guard.ErrRefused) {
		return guard.Verdict{}, objection
	}
	v, err := m.remove(guard.Proof{}, guard.Backup(m.base()+".backup"))
	v.Reason = objection.Error()
	return v, err
}

// expendable lists the clone's files, and fails if it holds anything that its remotes do not.
func (m *removal) expendable(r repo) (guard.Manifest, error) {
	w, files, err := m.examine(r)
	if err != nil {
		return nil, err
	}
	defer w.done()
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if strings.HasPrefix(path, ".git/hooks/") && !strings.HasSuffix(path, ".sample") {
			w.untracked = append(w.untracked, path)
		}
	}
	if w.orphans, err = w.unpushed(); err != nil {
		return nil, err
	}
	if atRisk := w.String(); atRisk != "" {
		return nil, unproven(atRisk)
	}
	return files, nil
}

// unpushed returns the tips of the commits that no remote is known to have.
func (g git) unpushed() ([]string, error) {
	commits, err := g.lines("rev-list", "--all", "--reflog", "--not", "--remotes", "--")
	if err != nil || len(commits) == 0 {
		return nil, err
	}
	holders, err := g.lines("rev-parse", "--remotes")
	if err != nil {
		return nil, err
	}
	tags, err := g.remoteTags()
	if err != nil {
		return nil, err
	}
	return g.unheld(commits, append(holders, tags...))
}

// remoteTags returns the objects of the remotes' tags. A clone does not record which of its
// tags came from a remote, so it has to ask. A remote that does not answer has none.
func (g git) remoteTags() (objects []string, err error) {
	if local, err := g.refs("refs/tags/"); err != nil || len(local) == 0 {
		return nil, err
	}
	remotes, err := g.lines("remote")
	for _, remote := range remotes {
		lines, _ := g.withEnv("GIT_TERMINAL_PROMPT=0").lines("ls-remote", "--tags", "--", remote)
		for _, line := range lines {
			object, _, _ := strings.Cut(line, "\t")
			objects = append(objects, object)
		}
	}
	return objects, err
}
