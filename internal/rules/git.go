package rules

// The rules for git commands.
const (
	ResetHard      ID = "git.reset-hard"
	Clean          ID = "git.clean"
	CheckoutForce  ID = "git.checkout-force"
	Restore        ID = "git.restore"
	BranchDelete   ID = "git.branch-delete"
	BranchReset    ID = "git.branch-reset"
	RefDelete      ID = "git.ref-delete"
	PushForce      ID = "git.push-force"
	PushDelete     ID = "git.push-delete"
	WorktreeRemove ID = "git.worktree-remove"
	GitRm          ID = "git.rm"
	StashDrop      ID = "git.stash-drop"
	StashPush      ID = "git.stash-push"
	Abort          ID = "git.abort"
)

func gitRules() []Rule {
	return []Rule{{
		ID:      ResetHard,
		Summary: "discards uncommitted changes to tracked files",
		Detail: "Covers `git reset --hard`, `git read-tree --reset -u` and go-git's hard `Reset`. A mode that is `--` followed by unknown text " +
			"is an uncertain site.",
		Remedy: "Call gitguard.Reset, which refuses to lose a change or saves it first.",
		Bad: `func rewind(repo, rev string) error {
	return exec.Command("git", "-C", repo, "reset", "--hard", rev).Run()
}`,
		Good: `func rewind(repo, rev string) error {
	return exec.Command("git", "-C", repo, "reset", "--keep", rev).Run()
}`,
	}, {
		ID:      Clean,
		Summary: "deletes untracked files, of which git has no copy",
		Detail:  "Covers `git clean` with force or with `clean.requireForce` turned off, and go-git's `Clean`. A dry run is not a site.",
		Remedy:  "Call gitguard.Clean, which refuses to lose a file or saves it first.",
		Bad: `func tidy(repo string) error {
	return exec.Command("git", "-C", repo, "clean", "-fd").Run()
}`,
		Good: `func tidy(repo string) error {
	return exec.Command("git", "-C", repo, "clean", "-nd").Run()
}`,
	}, {
		ID:      CheckoutForce,
		Summary: "switches branches and drops the changes that are in the way",
		Detail:  "Covers `git checkout --force`, `git switch --discard-changes` or `--force`, and go-git's forced `Checkout`.",
		Remedy:  "Leave out the force, so that git refuses when a change would be lost, or call gitguard.Reset with gitguard.Backup.",
		Bad: `func visit(repo, branch string) error {
	return exec.Command("git", "-C", repo, "checkout", "-f", branch).Run()
}`,
		Good: `func visit(repo, branch string) error {
	return exec.Command("git", "-C", repo, "checkout", branch).Run()
}`,
	}, {
		ID:      Restore,
		Summary: "overwrites files in the work tree with a stored version",
		Detail: "Covers `git restore` of the work tree, `git checkout` of paths, and `git checkout-index --force`. `restore --staged` alone " +
			"changes only the index, and is not a site.",
		Remedy: "Check first that the files hold no change, or save them with `git stash create` and a ref.",
		Bad: `func undo(repo, file string) error {
	return exec.Command("git", "-C", repo, "restore", "--", file).Run()
}`,
		Good: `func undo(repo, file string) error {
	return exec.Command("git", "-C", repo, "restore", "--staged", "--", file).Run()
}`,
	}, {
		ID:      BranchDelete,
		Summary: "deletes a branch whose commits may be on no other",
		Detail:  "Covers `git branch -D`, and `--delete` with `--force`. Plain `-d` refuses an unmerged branch, and is not a site.",
		Remedy:  "Use `-d`, or call gitguard.RemoveBranch, which refuses to lose a commit or saves it first.",
		Bad: `func retire(repo, branch string) error {
	return exec.Command("git", "-C", repo, "branch", "-D", branch).Run()
}`,
		Good: `func retire(repo, branch string) error {
	return exec.Command("git", "-C", repo, "branch", "-d", branch).Run()
}`,
	}, {
		ID:      BranchReset,
		Summary: "moves a branch that may exist away from its commits",
		Detail:  "Covers `git checkout -B`, `git switch -C`, `git worktree add -B`, and `git branch` with `-f`, `-M` or `-C`.",
		Remedy:  "Use the lower-case option, which refuses a name that is taken.",
		Bad: `func begin(repo, branch string) error {
	return exec.Command("git", "-C", repo, "checkout", "-B", branch).Run()
}`,
		Good: `func begin(repo, branch string) error {
	return exec.Command("git", "-C", repo, "checkout", "-b", branch).Run()
}`,
	}, {
		ID:      RefDelete,
		Summary: "deletes a ref and its reflog",
		Detail:  "Covers `git update-ref -d`, or a new value of all zeros, with or without the expected old value.",
		Remedy: "Delete a branch with gitguard.RemoveBranch, or with `git branch -d`, which checks that it is merged. For another ref, pass the expected value and approve " +
			"the site.",
		Bad: `func forget(repo, branch string) error {
	return exec.Command("git", "-C", repo, "update-ref", "-d", "refs/heads/"+branch).Run()
}`,
		Good: `func forget(repo, branch string) error {
	return exec.Command("git", "-C", repo, "branch", "-d", branch).Run()
}`,
	}, {
		ID:      PushForce,
		Summary: "replaces commits on a remote",
		Detail: "Covers `git push` with `--force`, `--force-with-lease`, `--mirror` or a refspec that starts with `+`. A dry run is not a " +
			"site.",
		Remedy: "Push without force. If history must be rewritten, use `--force-with-lease` with the expected commit, and approve the site.",
		Bad: `func publish(repo, branch string) error {
	return exec.Command("git", "-C", repo, "push", "--force", "origin", branch).Run()
}`,
		Good: `func publish(repo, branch string) error {
	return exec.Command("git", "-C", repo, "push", "origin", branch).Run()
}`,
	}, {
		ID:      PushDelete,
		Summary: "deletes a branch or tag on a remote",
		Detail:  "Covers `git push` with `--delete`, `--prune` or a refspec that starts with `:`. A dry run is not a site.",
		Remedy:  "Check first that the ref is merged or that this code made it, and approve the site.",
		Bad: `func unpublish(repo, branch string) error {
	return exec.Command("git", "-C", repo, "push", "--delete", "origin", branch).Run()
}`,
		Good: `func unpublish(repo, branch string) error {
	return exec.Command("git", "-C", repo, "push", "--delete", "--dry-run", "origin", branch).Run()
}`,
	}, {
		ID:      WorktreeRemove,
		Summary: "deletes a work tree together with its uncommitted changes",
		Detail: "Covers `git worktree remove --force`. Without force git refuses a tree that has changes or untracked files, so that is " +
			"not a site, but it still deletes ignored files such as `.env`.",
		Remedy: "Call gitguard.RemoveWorktree, which refuses to lose a file or saves it first.",
		Bad: `func release(repo, tree string) error {
	return exec.Command("git", "-C", repo, "worktree", "remove", "--force", tree).Run()
}`,
		Good: `func release(repo, tree string) error {
	return exec.Command("git", "-C", repo, "worktree", "remove", tree).Run()
}`,
	}, {
		ID:      GitRm,
		Summary: "deletes tracked files even if they hold changes",
		Detail:  "Covers `git rm --force`. With `--cached` the files stay, and it is not a site.",
		Remedy:  "Leave out the force, or use `--cached` to keep the files.",
		Bad: `func untrack(repo, file string) error {
	return exec.Command("git", "-C", repo, "rm", "-f", "--", file).Run()
}`,
		Good: `func untrack(repo, file string) error {
	return exec.Command("git", "-C", repo, "rm", "--cached", "--", file).Run()
}`,
	}, {
		ID:      StashDrop,
		Summary: "discards stashed changes",
		Detail:  "Covers `git stash drop` and `git stash clear`. `stash pop` drops an entry only after applying it, and is not a site.",
		Remedy:  "Use `git stash pop`, or check that the entry is the one that this code pushed.",
		Bad: `func finish(repo string) error {
	return exec.Command("git", "-C", repo, "stash", "drop").Run()
}`,
		Good: `func finish(repo string) error {
	return exec.Command("git", "-C", repo, "stash", "pop").Run()
}`,
	}, {
		ID:      StashPush,
		OptIn:   true,
		Summary: "takes the user's changes out of the work tree",
		Detail:  "Covers `git stash`, `git stash push` and `git stash save`. The changes survive, but only where the user may not look.",
		Remedy:  "Use `git stash create`, which records the changes and leaves them in place, or work in a separate work tree.",
		Bad: `func snapshot(repo string) error {
	return exec.Command("git", "-C", repo, "stash", "push").Run()
}`,
		Good: `func snapshot(repo string) error {
	return exec.Command("git", "-C", repo, "stash", "create").Run()
}`,
	}, {
		ID:      Abort,
		Summary: "discards the conflict resolutions of an operation in progress",
		Detail:  "Covers `--abort` of `git merge`, `rebase`, `cherry-pick`, `revert` and `am`.",
		Remedy:  "Abort only an operation that this code started. `--quit` ends one and leaves the work tree as it is.",
		Bad: `func giveUp(repo string) error {
	return exec.Command("git", "-C", repo, "merge", "--abort").Run()
}`,
		Good: `func giveUp(repo string) error {
	return exec.Command("git", "-C", repo, "merge", "--quit").Run()
}`,
	}}
}
