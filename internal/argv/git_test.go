package argv

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/destructlint/destructlint/internal/rules"
)

// A trial is something of value in a repository, a command that loses it, and a
// neighbour of that command that does not.
type trial struct {
	rule     rules.ID
	setup    string // a script, run in a clone with one commit of the file "a"
	survives string // a script that succeeds while the thing exists
	bad      string
	good     string
}

const (
	edit      = "echo precious >a"
	isEdited  = "grep -q precious a"
	topic     = "git checkout -qb topic; echo precious >a; git commit -qam precious; git checkout -q main"
	isOnTopic = "git log --branches --format=%s | grep -q precious"
	published = "git commit -q --allow-empty -m precious; git push -q origin main:shared; git reset -q --soft HEAD~"
	isShared  = "git -C ../remote log --branches --format=%s | grep -q precious"
	otherSide = "git checkout -qb other; echo theirs >a; git commit -qam theirs; git checkout -q main; "
	submodule = "git clone -q . ../lib; git -c protocol.file.allow=always submodule -q add \"$PWD/../lib\" sub; git commit -qm sub; echo precious >sub/a"
	ignored   = "mkdir d; echo ignored >.gitignore; touch d/tracked d/ignored; git add .; git commit -qm d"
	dangling  = "echo precious | git hash-object -w --stdin >../id"
	isStored  = "git cat-file -e $(cat ../id)"
)

var trials = []trial{
	{rules.ResetHard, edit, isEdited, "reset -q --har", "reset -q --hard --mixed"},
	{rules.ResetHard, edit, isEdited, "read-tree --reset -u HEAD", "read-tree --reset HEAD"},
	{rules.Clean, "touch new", "test -e new", "clean -df", "clean -dfn"},
	{rules.Clean, "touch new", "test -e new", "-c clean.requireForce=no clean", "clean -ef"},
	{rules.CheckoutForce, otherSide + edit, isEdited, "checkout -qf other", "checkout other"},
	{rules.CheckoutForce, otherSide + edit, isEdited, "switch --discard-changes other", "switch other"},
	{rules.Restore, edit, isEdited, "restore -SW a", "restore -S a"},
	{rules.Restore, edit, isEdited, "checkout main a", "checkout main --"},
	{rules.Restore, edit, isEdited, "checkout-index -af", "checkout-index -a"},
	{rules.BranchDelete, topic, isOnTopic, "branch -df topic", "branch -d topic"},
	{rules.BranchReset, topic, isOnTopic, "checkout -B topic", "checkout -b topic"},
	{rules.BranchReset, topic, isOnTopic, "branch -M topic", "branch -m topic"},
	{rules.BranchReset, topic, isOnTopic, "worktree add -B topic ../tree", "worktree add -f -b topic ../tree"},
	{rules.RefDelete, topic, isOnTopic, "update-ref -d refs/heads/topic", "update-ref -m -d refs/heads/topic topic topic"},
	{rules.PushForce, published, isShared, "push origin +main:shared", "push origin main:shared"},
	{rules.PushForce, published, isShared, "push --force-with-lease origin main:shared", "push --force-if-includes origin main:shared"},
	{rules.PushForce, published, isShared, "push --mirror origin", "push --mirror -n origin"},
	{rules.PushDelete, published, isShared, "push origin :shared", "push origin :"},
	{rules.PushDelete, published, isShared, "push --prune --all origin", "push --all origin"},
	{rules.WorktreeRemove, "git worktree add -q ../tree; touch ../tree/new", "test -e ../tree/new", "worktree remove -f ../tree", "worktree remove ../tree"},
	{rules.GitRm, edit, isEdited, "rm -f a", "rm -f --cached a"},
	{rules.StashDrop, edit + "; git stash -q", "git stash show -p | grep -q precious || " + isEdited, "stash drop", "stash pop"},
	{rules.StashPush, edit, isEdited, "stash -m drop", "stash create"},
	{rules.Abort, otherSide + "echo ours >a; git commit -qam ours; ! git merge other; " + edit + "; git add a", isEdited, "merge --abort", "merge --quit"},
	{rules.ResetMerge, edit + "; git add a", isEdited, "reset --merge", "reset --keep"},
	{rules.Skip, otherSide + "echo ours >a; git commit -qam ours; ! git rebase other; " + edit, isEdited, "rebase --skip", "rebase --continue"},
	{rules.Skip, otherSide + "echo ours >a; git commit -qam ours; ! git cherry-pick other; " + edit + "; git add a", isEdited, "cherry-pick --skip", "cherry-pick --quit"},
	{rules.GitMv, "echo precious >b", "grep -q precious b", "mv -f a b", "mv a b"},
	{rules.SubmoduleForce, submodule, "grep -q precious sub/a", "submodule update -f", "submodule update"},
	{rules.SubmoduleForce, submodule, "grep -q precious sub/a", "submodule deinit -f sub", "submodule deinit sub"},
	{rules.SparseCheckout, ignored, "test -e d/ignored", "sparse-checkout set --cone other", "sparse-checkout set --no-cone other"},
	{rules.TagDelete, "git tag v1", "git rev-parse v1", "tag -d v1", "tag -l v1"},
	{rules.TagDelete, "git push -q origin main; git tag v1", "git rev-parse v1", "fetch --prune --prune-tags origin", "fetch --prune-tags origin"},
	{rules.TagReset, topic + "; git tag v1 topic", "git show v1 | grep -q precious", "tag -f v1", "tag v1"},
	{rules.RefUpdate, topic, isOnTopic, "update-ref refs/heads/topic main", "update-ref refs/heads/topic main main"},
	{rules.FetchForce, "git push -q origin main:topic; " + topic, isOnTopic, "fetch origin +topic:topic", "fetch origin topic:topic"},
	{rules.FetchForce, "git push -q origin main; " + topic, isOnTopic, "fetch -pu origin refs/heads/*:refs/heads/*", "fetch -pf origin"},
	{rules.ReflogExpire, edit + "; git stash -q", "git stash list | grep -q .", "reflog expire --expire=now refs/stash", "reflog expire -n --expire=now refs/stash"},
	{rules.Prune, dangling, isStored, "gc --prune=now", "gc --prune"},
	{rules.Prune, dangling, isStored, "prune", "prune --expire 1.week.ago"},
	{rules.Prune, topic + "; git repack -qd; git rev-parse topic >../id; git branch -qD topic; git reflog expire --expire=now --all", isStored, "repack -ad", "repack -Ad"},
}

// TestAgainstGit holds the grammar to what git really does.
func TestAgainstGit(t *testing.T) {
	for _, program := range []string{"git", "sh"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
	for _, rule := range rules.All() {
		if rule.ID.Family() == rules.Git && rule.ID != rules.JJDiscard && rule.ID != rules.HgDiscard &&
			!slices.ContainsFunc(trials, func(tr trial) bool { return tr.rule == rule.ID }) {
			t.Errorf("%s has no trial", rule.ID)
		}
	}
	for _, tr := range trials {
		t.Run(tr.bad, func(t *testing.T) {
			t.Parallel()
			if found := readScript("git "+tr.bad, Process); len(found) != 1 || found[0].Rule != tr.rule {
				t.Errorf("git %s: found %q, want %s", tr.bad, verdicts(found), tr.rule)
			}
			if found := readScript("git "+tr.good, Process); len(found) != 0 {
				t.Errorf("git %s: found %q", tr.good, verdicts(found))
			}
			if tr.spares(t, tr.bad) {
				t.Errorf("git %s lost nothing", tr.bad)
			}
			if !tr.spares(t, tr.good) {
				t.Errorf("git %s lost something", tr.good)
			}
		})
	}
}

// spares runs git in a new repository, and reports whether the thing survived.
func (tr trial) spares(t *testing.T, args string) bool {
	root := t.TempDir()
	env := []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + root, "GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES=" + root,
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
	run := func(dir, program string, args ...string) ([]byte, error) {
		cmd := exec.Command(program, args...)
		cmd.Dir, cmd.Env = dir, env
		return cmd.CombinedOutput()
	}
	const start = "git init -q --bare --template= remote; git init -q -b main --template= work; cd work; " +
		"git remote add origin ../remote; echo first >a; git add a; git commit -qm first; "
	if out, err := run(root, "sh", "-ec", start+tr.setup+"; "+tr.survives); err != nil {
		t.Fatalf("setting up: %v\n%s", err, out)
	}
	work := filepath.Join(root, "work")
	out, err := run(work, "git", strings.Fields(args)...)
	t.Logf("git %s: %v\n%s", args, err, out) // a neighbour may spare the thing by refusing
	_, err = run(work, "sh", "-c", tr.survives)
	return err == nil
}
