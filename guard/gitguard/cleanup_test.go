package gitguard

import (
	"os"
	"strings"
	"testing"

	"github.com/destructlint/destructlint/guard"
)

func (s site) linked() site {
	s.git("worktree", "add", "-q", "-b", "topic", "../linked")
	return s.at("../linked")
}

func (s site) removeWorktree(opts ...Option) func() (guard.Verdict, error) {
	return func() (guard.Verdict, error) { return RemoveWorktree(s.Context(), s.dir, opts...) }
}

func (s site) removeBranch(name string, opts ...Option) func() (guard.Verdict, error) {
	return func() (guard.Verdict, error) { return RemoveBranch(s.Context(), s.dir, name, opts...) }
}

func TestRemoveCleanWorktree(t *testing.T) {
	_, work := cloned(t)
	tree := work.linked()
	tip := tree.commit("a", "on the branch")
	work.kept(guard.ErrRefused, work.removeWorktree(UnprovenForce()))
	tree.kept(guard.ErrRefused, tree.at("d").removeWorktree(UnprovenForce()))
	work.must(os.CopyFS(work.at("../copy").dir, os.DirFS(tree.dir)))
	tree.kept(guard.ErrRefused, work.at("../copy").removeWorktree())
	work.git("worktree", "lock", tree.dir)
	tree.kept(guard.ErrRefused, tree.removeWorktree(UnprovenForce()))
	work.git("worktree", "unlock", tree.dir)

	tree.expect(guard.Removed, nil)(tree.removeWorktree()())
	tree.expect(guard.Absent, nil)(tree.removeWorktree()())
	work.equal(strings.Count(work.git("worktree", "list", "--porcelain"), "worktree "), 1)
	work.equal(work.git("rev-parse", "topic"), tip)
}

func TestRemoveWorktreeRefusesOrSaves(t *testing.T) {
	risks := editRisks()
	for _, name := range []string{"notes", "d/build.log"} {
		risks["untracked "+name] = risk{func(_, tree site) { tree.write(name, "mine") }, map[string]string{":" + name: "mine"}}
	}
	for name, c := range risks {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			up, work := cloned(t)
			work.git("config", "status.showUntrackedFiles", "no")
			tree, theirs := work.linked(), up.files()
			c.make(up, tree)
			tree.kept(guard.ErrUnproven, tree.removeWorktree())
			work.at("..").rehearsed(guard.Removed, tree.removeWorktree(Backup(), DryRun()))
			work.saved(tree.expect(guard.Removed, nil)(tree.removeWorktree(Backup())()), c.saved)
			tree.expect(guard.Absent, nil)(tree.removeWorktree()())
			up.equal(up.files(), theirs)
		})
	}
}

func TestRemoveWorktreeRefusesWhatItCannotSave(t *testing.T) {
	for name, spoil := range map[string]func(up, tree site){
		"nested checkout": func(_, tree site) { tree.git("init", "-q", "x.log") },
		"private ref":     func(_, tree site) { tree.git("update-ref", "refs/worktree/mine", "HEAD") },
		"submodule's repository": func(up, tree site) {
			tree.git("submodule", "-q", "add", up.dir, "sub")
			tree.git("commit", "-qm", "Add a submodule")
			tree.git("submodule", "-q", "deinit", "sub")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			up, work := cloned(t)
			tree := work.linked()
			spoil(up, tree)
			tree.kept(guard.ErrRefused, tree.removeWorktree(Backup()))
			tree.expect(guard.Removed, nil)(tree.removeWorktree(UnprovenForce())())
		})
	}
}

func TestRemoveBranch(t *testing.T) {
	_, work := cloned(t)
	work.git("branch", "--track", "merged", "origin/main")
	work.git("branch", "--track", "merged.too", "origin/main")
	work.expect(guard.Removed, nil)(work.removeBranch("merged")())
	work.expect(guard.Absent, nil)(work.removeBranch("merged")())
	work.equal(work.git("config", "--name-only", "--get-regexp", `^branch\.merged`), "branch.merged.too.remote\nbranch.merged.too.merge")

	tree := work.linked()
	tree.commit("a", "mine")
	for _, name := range []string{"main", "topic", "", "-D", "top*", "a b", "refs/heads/topic"} {
		work.kept(guard.ErrRefused, work.removeBranch(name, UnprovenForce()))
	}
	_, _ = tree.try("rebase", "--exec", "false", "main")
	work.kept(guard.ErrRefused, work.removeBranch("topic", UnprovenForce()))
	tree.git("rebase", "--abort")
	tree.git("checkout", "-q", "-b", "other", "main")

	work.kept(guard.ErrUnproven, work.removeBranch("topic"))
	work.rehearsed(guard.Removed, work.removeBranch("topic", Backup(), DryRun()))
	work.saved(work.expect(guard.Removed, nil)(work.removeBranch("topic", Backup())()), map[string]string{":a": "mine"})

	tree.commit("a", "unwanted")
	tree.git("checkout", "-q", "--detach")
	work.equal(work.expect(guard.Removed, nil)(work.removeBranch("other", UnprovenForce())()).SavedAt, "")
	work.equal(work.git("branch", "--format=%(refname:short)"), "main\nmerged.too")
}

func TestBareRepository(t *testing.T) {
	up, _ := cloned(t)
	up.git("clone", "-q", "--bare", ".", "../bare")
	bare := up.at("../bare")
	bare.expect(guard.Removed, nil)(bare.linked().removeWorktree()())
	bare.expect(guard.Removed, nil)(bare.removeBranch("topic")())
}
