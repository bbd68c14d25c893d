package gitguard

import (
	"context"
	"io/fs"
	"os"
	"testing"

	"github.com/destructlint/destructlint/guard"
)

func (s site) removeClone(opts ...Option) func() (guard.Verdict, error) {
	return func() (guard.Verdict, error) { return RemoveClone(s.Context(), s.dir, opts...) }
}

func TestRemoveCleanClone(t *testing.T) {
	up, work := cloned(t)
	up.git("tag", "off-branch", up.git("commit-tree", "-m", "Release", "HEAD^{tree}"))
	work.git("fetch", "-q", "--tags")
	tree := work.linked()
	work.kept(guard.ErrRefused, work.removeClone(UnprovenForce()))
	tree.kept(guard.ErrRefused, tree.removeClone(UnprovenForce()))
	work.kept(guard.ErrRefused, work.at("d").removeClone(UnprovenForce()))
	tree.expect(guard.Removed, nil)(tree.removeWorktree()())

	work.at("..").rehearsed(guard.Removed, work.removeClone(DryRun()))
	work.expect(guard.Removed, nil)(work.removeClone(Backup())())
	work.expect(guard.Absent, nil)(work.removeClone()())
	up.kept(guard.ErrUnproven, up.removeClone()) // it has no remote
	up.expect(guard.Removed, nil)(up.removeClone(UnprovenForce())())
	up.at("..").holdsOnly()
}

func TestRemoveCloneRefusesOrMoves(t *testing.T) {
	risks := map[string]func(up, work site){
		"ignored": func(_, work site) { work.write("x.log", "mine") },
		"hook":    func(_, work site) { work.write(".git/hooks/pre-push", "mine") },
		"stash":   func(_, work site) { work.write("a", "mine"); work.git("stash", "-q") },
		"tag":     func(_, work site) { work.git("tag", "mine", work.git("commit-tree", "-m", "Mine", "HEAD^{tree}")) },
		"reflog":  func(_, work site) { work.commit("a", "mine"); work.git("reset", "-q", "--hard", "HEAD~") },
		"nested":  func(_, work site) { work.git("init", "-q", "x.log") },
	}
	for name, c := range editRisks() {
		risks[name] = c.make
	}
	for name, risk := range risks {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			up, work := cloned(t)
			risk(up, work)
			work.kept(nil, work.removeClone())
			was := work.state()
			work.equal(site{t, work.expect(guard.Moved, nil)(work.removeClone(Backup())()).SavedAt}.state(), was)
		})
	}
}

// endsWithout is a context that ends as soon as a file is deleted from a checkout that was put aside.
type endsWithout struct {
	context.Context
	parent site
	name   string
}

func (c endsWithout) Err() error {
	aside, _ := fs.Glob(os.DirFS(c.parent.dir), ".guard-held-*")
	if len(aside) == 1 && !exists(c.parent.at(aside[0]).at(c.name).dir) {
		return context.Canceled
	}
	return nil
}

func TestSecondCallFinishesHalfARemoval(t *testing.T) {
	_, work := cloned(t)
	top, tree := work.at(".."), work.linked()
	for _, c := range []struct {
		site
		remove func(context.Context, string, ...Option) (guard.Verdict, error)
	}{{tree, RemoveWorktree}, {work, RemoveClone}} {
		c.expect(guard.Partial, context.Canceled)(c.remove(endsWithout{t.Context(), top, "a"}, c.dir))
		c.write("notes", "mine")
		c.expect(guard.Kept, guard.ErrUnproven)(c.remove(t.Context(), c.dir))
		c.must(os.Remove(c.at("notes").dir))
		c.expect(guard.Removed, nil)(c.remove(t.Context(), c.dir))
	}
	top.holdsOnly("up")
}
