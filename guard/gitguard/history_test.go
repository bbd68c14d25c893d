package gitguard

import (
	"testing"

	"github.com/destructlint/destructlint/guard"
)

func TestResetOfANewRepository(t *testing.T) {
	up, _ := cloned(t)
	up.git("init", "-q", "../new")
	fresh := up.at("../new")
	fresh.git("remote", "add", "origin", up.dir)
	fresh.git("fetch", "-q")
	fresh.equal(fresh.expect(guard.Replaced, nil)(fresh.reset("main")()).SavedAt, "")
	fresh.equal(fresh.files(), up.files())
	fresh.equal(fresh.git("rev-parse", "refs/heads/main"), up.git("rev-parse", "HEAD"))
}

func TestUnfinishedPickStopsAReset(t *testing.T) {
	for _, format := range []string{"files", "reftable"} {
		t.Run(format, func(t *testing.T) {
			up, work := cloned(t)
			if format != "files" {
				if out, err := up.try("clone", "-q", "--ref-format="+format, ".", "../other"); err != nil {
					t.Skipf("this git has no reftable: %s", out)
				}
				work = up.at("../other")
			}
			work.git("branch", "CHERRY_PICK_HEAD")
			work.expect(guard.Replaced, nil)(work.reset("main")())

			up.commit("a", "two")
			work.commit("a", "mine")
			work.git("fetch", "-q")
			for _, operation := range [][]string{{"cherry-pick", "origin/main"}, {"revert", "origin/main"}} {
				_, _ = work.try(operation...)
				work.git("add", "a") // the conflict is resolved, so only the ref shows the operation
				work.kept(guard.ErrRefused, work.reset("main", Backup()))
				work.git("reset", "-q", "--hard")
			}
		})
	}
}

func (s site) holds(v guard.Verdict, commits ...string) {
	s.Helper()
	for _, commit := range commits {
		s.git("merge-base", "--is-ancestor", commit, v.SavedAt)
	}
}

func TestCommitsThatOnlyAWorktreesReflogHolds(t *testing.T) {
	for _, edited := range []bool{false, true} {
		_, work := cloned(t)
		tree := work.linked()
		var abandoned []string
		for _, text := range []string{"first try", "second try"} {
			tree.git("checkout", "-q", "--detach", "main")
			abandoned = append(abandoned, tree.commit("a", text))
		}
		tree.git("checkout", "-q", "topic")
		tree.kept(guard.ErrUnproven, tree.removeWorktree())
		if edited {
			tree.write("a", "mine")
		}
		work.holds(tree.expect(guard.Removed, nil)(tree.removeWorktree(Backup())()), abandoned...)
	}
}

func TestCommitsThatOnlyABranchsReflogHolds(t *testing.T) {
	_, work := cloned(t)
	tree := work.linked()
	undone := tree.commit("a", "mine")
	tree.git("reset", "-q", "--hard", "main")
	tree.expect(guard.Removed, nil)(tree.removeWorktree()()) // the branch's reflog remains
	work.kept(guard.ErrUnproven, work.removeBranch("topic"))
	work.holds(work.expect(guard.Removed, nil)(work.removeBranch("topic", Backup())()), undone)

	work.git("checkout", "-q", "-b", "here")
	work.commit("a", "undone in the main checkout")
	work.git("reset", "-q", "--hard", "main")
	work.git("checkout", "-q", "main")
	work.expect(guard.Removed, nil)(work.removeBranch("here")()) // the reflog of HEAD remains
}

func TestBranchesThatARebaseAwaits(t *testing.T) {
	_, work := cloned(t)
	const lower, upper = "lower", "upper\u2003"
	work.git("checkout", "-q", "-b", lower)
	work.commit("x", "one")
	work.git("checkout", "-q", "-b", upper)
	work.commit("y", "one")
	_, _ = work.try("rebase", "--update-refs", "--force-rebase", "--exec", "false", "main")
	for _, branch := range []string{lower, upper} {
		work.kept(guard.ErrRefused, work.removeBranch(branch, UnprovenForce()))
	}
	work.git("rebase", "--abort")
	work.git("checkout", "-q", "main")
	work.kept(guard.ErrUnproven, work.removeBranch(upper))
}
