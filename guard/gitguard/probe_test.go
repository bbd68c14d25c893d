//go:build unix

package gitguard

import (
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
