package gitguard

import (
	"os"
	"testing"

	"github.com/destructlint/destructlint/guard"
)

func (s site) reset(ref string, opts ...Option) func() (guard.Verdict, error) {
	return func() (guard.Verdict, error) { return Reset(s.Context(), s.dir, ref, opts...) }
}

func TestResetByRefType(t *testing.T) {
	up, work := cloned(t)
	first, second := up.git("rev-parse", "HEAD"), up.commit("a", "two")
	up.git("tag", "-am", "v2", "v2")
	third := up.commit("a", "three")
	up.git("branch", "both")
	up.git("tag", "both", first)
	work.git("fetch", "-q", "--tags")
	work.git("branch", "mine")
	for _, c := range [][2]string{{"main", third}, {"v2", second}, {"HEAD", second}, {first, first}, {"origin/main", third}, {"refs/tags/both", first}} {
		work.equal(work.expect(guard.Replaced, nil)(work.reset(c[0])()).SavedAt, "")
		work.equal(work.git("rev-parse", "HEAD"), c[1])
		work.equal(work.git("status", "--porcelain"), "")
	}
	for _, ref := range []string{"", "--hard", "none", "both", "mine", "HEAD:a", "ma*"} {
		work.kept(guard.ErrRefused, work.reset(ref, UnprovenForce()))
	}
	work.git("remote", "rename", "origin", "other")
	work.kept(guard.ErrRefused, work.reset("main"))
	work.expect(guard.Replaced, nil)(work.reset("main", Remote("other"))())
	work.equal(work.files(), up.files())
}

// A risk is local work, and where a backup must have it.
type risk struct {
	make  func(up, work site)
	saved map[string]string
}

// editRisks are at stake in both a reset and the removal of a worktree.
func editRisks() map[string]risk {
	mine := map[string]string{":a": "mine"}
	hidden := func(flag string) func(_, work site) {
		return func(_, work site) { work.git("update-index", flag, "a"); work.write("a", "mine") }
	}
	return map[string]risk{
		"edit":             {func(_, work site) { work.write("a", "mine") }, mine},
		"assume-unchanged": {hidden("--assume-unchanged"), mine},
		"skip-worktree":    {hidden("--skip-worktree"), mine},
		"staged, then undone": {func(_, work site) {
			work.write("a", "staged")
			work.git("add", "a")
			work.write("a", "one")
		}, map[string]string{":a": "one", "^2:a": "staged"}},
		"intent to add": {func(_, work site) { work.write("n", "mine"); work.git("add", "-N", "n") }, map[string]string{":n": "mine"}},
		"line endings": {func(_, work site) {
			work.git("config", "core.autocrlf", "input")
			work.write("a", "x\r\ny\r\n")
		}, map[string]string{":a": "x\r\ny\r"}},
		"file became a directory": {func(_, work site) {
			work.must(os.Remove(work.at("a").dir))
			work.write("a/x.log", "mine")
		}, map[string]string{":a/x.log": "mine"}},
		"directory became a link": {func(up, work site) {
			work.must(os.RemoveAll(work.at("d").dir))
			work.must(os.Symlink("../up/d", work.at("d").dir))
		}, map[string]string{":d": "../up/d"}},
		"stripped by a clean filter": {func(_, work site) {
			work.filter("a", "sed s/LOCAL//", "")
			work.write("a", "oneLOCAL")
		}, map[string]string{":a": "oneLOCAL"}},
		"detached commit": {func(_, work site) { work.git("checkout", "-q", "--detach"); work.commit("a", "mine") }, mine},
	}
}

func TestResetRefusesOrSaves(t *testing.T) {
	risks := editRisks()
	obstacle := func(incoming, local string) risk {
		return risk{func(up, work site) { up.commit(incoming, "theirs"); work.write(local, "mine") }, map[string]string{":" + local: "mine"}}
	}
	risks["untracked"] = obstacle("n", "n")
	risks["ignored"] = obstacle("n.log", "n.log")
	risks["file where a directory comes"] = obstacle("store/x", "store")
	risks["directory where a file comes"] = obstacle("store", "store/deep/x.log")
	risks["odd name"] = obstacle("store", "store/\"a\\ b\n\r\t*é")
	risks["commit on a branch with a Unicode space"] = risk{func(_, work site) {
		work.git("checkout", "-q", "-b", "work\u00a0")
		work.commit("a", "mine")
	}, map[string]string{":a": "mine"}}
	risks["staged on a branch with no commit"] = risk{func(_, work site) {
		work.git("checkout", "-q", "--orphan", "fresh")
		work.write("a", "mine")
	}, map[string]string{":a": "mine", "^2:a": "one"}}
	risks["commit"] = risk{func(_, work site) {
		work.commit("a", "mine")
		work.git("symbolic-ref", "refs/heads/alias", "refs/heads/main")
	}, map[string]string{":a": "mine"}}
	for name, c := range risks {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			up, work := cloned(t)
			work.git("config", "status.showUntrackedFiles", "no")
			up.commit("a", "two")
			c.make(up, work)
			work.git("fetch", "-q")
			work.kept(guard.ErrUnproven, work.reset("main"))
			work.rehearsed(guard.Replaced, work.reset("main", Backup(), DryRun()))
			work.saved(work.expect(guard.Replaced, nil)(work.reset("main", Backup(), UnprovenForce())()), c.saved)
			work.equal(work.files(), up.files())
			work.equal(work.git("status", "--porcelain"), "")
		})
	}
}

func TestResetLeavesWhatIsNotInTheWay(t *testing.T) {
	up, work := cloned(t)
	up.commit("storehouse", "theirs")
	up.commit("d/new", "theirs")
	work.commit("a", "kept on a branch")
	work.git("branch", "keep")
	work.write("store", "mine")
	work.write("d/x.log", "mine")
	work.git("fetch", "-q")
	work.equal(work.expect(guard.Replaced, nil)(work.reset("main", Backup())()).SavedAt, "")
	want := up.files()
	want["store"], want["d/x.log"] = "mine", "mine"
	work.equal(work.files(), want)
}

func TestResetOfASparseCheckout(t *testing.T) {
	up, work := cloned(t)
	work.git("sparse-checkout", "set", "--cone", "--sparse-index", "none")
	up.commit("d/f", "two")
	work.git("fetch", "-q")
	work.expect(guard.Replaced, nil)(work.reset("main")())
	work.equal(work.files(), map[string]string{".gitignore": "*.log\n", "a": "one"})
}

func TestResetLeavesSubmodulesAlone(t *testing.T) {
	up, work := cloned(t)
	work.git("submodule", "-q", "add", up.dir, "sub")
	work.git("commit", "-qm", "Add a submodule")
	work.git("config", "submodule.recurse", "true")
	work.write("sub/a", "mine")
	work.expect(guard.Replaced, nil)(work.reset("HEAD")())
	work.equal(work.files()["sub/a"], "mine")

	up.commit("sub", "a file")
	work.git("fetch", "-q", "--no-recurse-submodules")
	work.kept(guard.ErrRefused, work.reset("main", Backup()))
}

func TestBackupAppliesLikeAStash(t *testing.T) {
	_, work := cloned(t)
	work.write("a", "staged")
	work.git("add", "a")
	work.write("d/f", "edited")
	was := work.git("status", "--porcelain")
	v := work.expect(guard.Replaced, nil)(work.reset("main", Backup())())
	work.git("stash", "apply", "--index", v.SavedAt)
	work.equal(work.git("status", "--porcelain"), was)
}

func TestResetByForce(t *testing.T) {
	up, work := cloned(t)
	work.commit("a", "mine")
	work.equal(work.expect(guard.Replaced, nil)(work.reset("main", UnprovenForce())()).Reason, reasonForced)
	work.equal(work.files(), up.files())
}

func TestResetRefusesWhatItCannotSave(t *testing.T) {
	for name, spoil := range map[string]func(up, work site){
		"locked index": func(_, work site) { work.write(".git/index.lock", "") },
		"merge": func(_, work site) {
			work.commit("a", "mine")
			work.git("fetch", "-q")
			_, _ = work.try("merge", "origin/main")
		},
		"conflict from a stash": func(_, work site) {
			work.write("a", "mine")
			work.git("stash", "-q")
			work.git("pull", "-q")
			_, _ = work.try("stash", "pop")
		},
		"file in a nested checkout": func(up, work site) {
			up.commit("n/x", "theirs")
			work.git("init", "-q", "n")
		},
		"tracked file in a nested checkout": func(up, work site) { up.commit("d/f", "two"); work.git("init", "-q", "d") },
		"nested checkout":                   func(up, work site) { up.commit("n", "theirs"); work.git("init", "-q", "n") },
		"name that git rejects":             func(up, work site) { up.commit("n", "theirs"); work.write("n/git~1/x", "mine") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			up, work := cloned(t)
			up.commit("a", "two")
			spoil(up, work)
			work.git("fetch", "-q")
			work.kept(guard.ErrRefused, work.reset("main", Backup(), DryRun()))
			work.kept(guard.ErrRefused, work.reset("main", Backup()))
		})
	}
}

func TestResetNeedsTheTopOfACheckout(t *testing.T) {
	up, work := cloned(t)
	work.write("a", "mine")
	work.must(os.Symlink(work.dir, work.at("../link").dir))
	up.git("clone", "-q", "--bare", ".", "../bare")
	t.Chdir(work.dir)
	for _, dir := range []string{"", "d", ".git", "a", "..", "../link", "../link/", "../bare"} {
		work.kept(guard.ErrRefused, func() (guard.Verdict, error) { return Reset(t.Context(), dir, "HEAD", UnprovenForce()) })
	}
	work.equal(work.expect(guard.Replaced, nil)(Reset(t.Context(), ".", "HEAD", Backup())).Path, work.dir)
}

func TestInheritedVariablesDoNotRedirect(t *testing.T) {
	up, work := cloned(t)
	up.write("a", "mine")
	work.write("a", "edited")
	t.Setenv("GIT_DIR", up.at(".git").dir)
	t.Setenv("GIT_WORK_TREE", up.dir)
	t.Setenv("GIT_INDEX_FILE", up.at(".git/index").dir)
	work.expect(guard.Replaced, nil)(work.reset("main", Backup())())
	work.equal([]string{up.files()["a"], work.files()["a"]}, []string{"mine", "one"})
}
