//go:build unix

package gitguard

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/destructlint/destructlint/guard"
)

// interposed runs a verb with a git that runs the shell code first, with the call's number in $n.
func (s site) interposed(code string, verb func() (guard.Verdict, error)) func() (guard.Verdict, error) {
	real, err := exec.LookPath("git")
	s.must(err)
	bin := site{s.T, s.TempDir()}
	bin.write("count", "0\n")
	script := fmt.Sprintf("#!/bin/sh\ngit='%s'; count='%s'\nread n <\"$count\"; n=$((n+1)); echo $n >\"$count\"\n%s\nexec \"$git\" \"$@\"\n", real, bin.at("count").dir, code)
	s.must(os.WriteFile(bin.at("git").dir, []byte(script), 0o755))
	return func() (guard.Verdict, error) {
		path := os.Getenv("PATH")
		s.Setenv("PATH", bin.dir+":"+path)
		defer s.Setenv("PATH", path)
		return verb()
	}
}

// failEachCall fails the verb's first git command, then its second, and so on until
// one fails after the backup exists. Until then nothing may change.
func (s site) failEachCall(verb func() (guard.Verdict, error)) guard.Verdict {
	was := s.state()
	for n := 1; ; n++ {
		v, err := s.interposed(fmt.Sprintf("[ $n = %d ] && exit 128", n), verb)()
		if err == nil {
			s.Fatalf("the failure of call %d was ignored: %v", n, v)
		}
		if v.SavedAt != "" {
			return v
		}
		s.equal(v.Outcome, guard.Kept)
		s.equal(s.state(), was)
	}
}

func TestAnyFailedProbeStopsTheVerb(t *testing.T) {
	up, work := cloned(t)
	up.commit("n", "theirs")
	work.git("fetch", "-q")
	tree := work.linked()
	work.commit("a", "committed")
	work.write("n", "mine")
	work.saved(work.failEachCall(work.reset("main", Backup())), map[string]string{":n": "mine", ":a": "committed"})

	tree.write("x.log", "mine")
	work.saved(tree.failEachCall(tree.removeWorktree(Backup())), map[string]string{":x.log": "mine"})

	work.git("branch", "lone", work.git("commit-tree", "-m", "Stand alone", "origin/main^{tree}"))
	work.saved(work.failEachCall(work.removeBranch("lone", Backup())), map[string]string{":n": "theirs"})
}

func TestEditAfterTheProbeKeepsAWorktree(t *testing.T) {
	_, work := cloned(t)
	tree := work.linked()
	tree.expect(guard.Kept, guard.ErrUnproven)(tree.interposed(`case "$*" in *--contains*) echo late >a;; esac`, tree.removeWorktree())())
	tree.equal(tree.files()["a"], "late\n")
}

func TestBranchStaysIfItsKeeperGoesMeanwhile(t *testing.T) {
	_, work := cloned(t)
	tip := work.git("commit-tree", "-m", "Stand alone", "HEAD^{tree}")
	work.git("branch", "one", tip)
	work.git("branch", "two", tip)
	if v, err := work.interposed(`case "$*" in *update-ref*) "$git" branch -qD two;; esac`, work.removeBranch("one"))(); err == nil {
		t.Errorf("no error: %v", v)
	}
	work.equal(work.git("rev-parse", "one"), tip)
}

// At whichever stage of a reset an edit comes, it is kept or saved.
func TestResetLosesNoEditMadeMeanwhile(t *testing.T) {
	for name, edit := range map[string]string{"changing": "a", "unchanging": "d/f", "already edited": ".gitignore", "in the way": "n"} {
		t.Run(name, func(t *testing.T) {
			up, work := cloned(t)
			start := work.git("rev-parse", "HEAD")
			up.commit("a", "two")
			up.commit("n", "theirs")
			work.git("fetch", "-q")
			for _, command := range []string{"diff-files", "ls-tree", "update-ref", "read-tree -m", "reset"} {
				work.git("reset", "-q", "--hard", start)
				work.git("clean", "-qf")
				work.write(".gitignore", "edited")
				v, err := work.interposed(fmt.Sprintf(`case "$*" in *" %s "*) echo late >%s;; esac`, command, edit), work.reset("main", Backup()))()
				if saved, _ := work.try("show", cmp.Or(v.SavedAt, "HEAD")+":"+edit); work.files()[edit] != "late\n" && saved != "late" {
					t.Fatalf("the edit before git %s is lost: %v, %v", command, v, err)
				}
			}
		})
	}
}

func TestCommitDuringTheProbesStopsTheVerb(t *testing.T) {
	const commit = `case "$*" in *check-attr*) "$git" commit -q --allow-empty -m Late;; esac`
	_, work := cloned(t)
	tree := work.linked()
	tree.git("checkout", "-q", "--detach")
	work.expect(guard.Kept, guard.ErrConflict)(work.interposed(commit, work.reset("main"))())
	tree.expect(guard.Kept, guard.ErrUnproven)(tree.interposed(commit, tree.removeWorktree())())
	work.equal([]string{work.git("log", "-1", "--format=%s"), tree.git("log", "-1", "--format=%s")}, []string{"Late", "Late"})
}

func TestCleanKeepsAnEditMadeMeanwhile(t *testing.T) {
	_, work := cloned(t)
	work.write("n", "mine")
	work.expect(guard.Kept, guard.ErrConflict)(work.interposed(`case "$*" in *update-ref*) echo late >n;; esac`, work.clean(Backup()))())
	work.equal(work.files()["n"], "late\n")
}

func TestRetryDropsTheRecordOfARemovedWorktree(t *testing.T) {
	_, work := cloned(t)
	tree := work.linked()
	if v, err := work.interposed(`case "$*" in *"worktree remove"*) exit 137;; esac`, tree.removeWorktree())(); err == nil {
		t.Fatalf("no error: %v", v)
	}
	tree.expect(guard.Removed, nil)(tree.removeWorktree()())
	work.expect(guard.Removed, nil)(work.removeBranch("topic")())
	work.at("..").holdsOnly("up", "work")
}
