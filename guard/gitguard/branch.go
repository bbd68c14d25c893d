package gitguard

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/guard"
)

// RemoveBranch deletes a local branch, given by its short name, and its configuration,
// from the repository whose top is dir. A missing branch is no error.
//
// It refuses, or with [Backup] saves, a branch whose commits no other branch, tag,
// remote-tracking branch or backup holds, and commits that only its reflog holds. It always
// refuses a branch that a worktree is using. The verdict's Path is the branch's full ref name.
func RemoveBranch(ctx context.Context, dir, branch string, opts ...Option) (guard.Verdict, error) {
	v, err := removeBranch(ctx, absolute(dir), branch, settle(opts))
	if err != nil {
		err = fmt.Errorf("in %q: %w", dir, err)
	}
	return finish("remove branch", "refs/heads/"+branch, v, err)
}

func removeBranch(ctx context.Context, dir, branch string, o options) (guard.Verdict, error) {
	r, err := openRepo(ctx, dir)
	if err != nil {
		return guard.Verdict{}, err
	}
	target, err := r.unusedBranch(branch)
	if err != nil {
		return guard.Verdict{}, err
	}
	if target.name == "" {
		return guard.Verdict{Outcome: guard.Absent}, nil
	}
	v, keeper, err := r.clearBranch(target, o)
	if err != nil {
		return v, err
	}
	if o.dryRun {
		v.Outcome = guard.Removed
		return v, nil
	}
	// One transaction, which fails if the branch has moved or the ref that keeps its commits has.
	script := fmt.Sprintf("delete %s %s\n", target.name, target.object)
	if keeper.name != "" {
		script += fmt.Sprintf("verify %s %s\n", keeper.name, keeper.object)
	}
	r.git = r.toTheEnd()
	if err := r.withInput(script).run("update-ref", "--no-deref", "--stdin"); err != nil {
		return v, err
	}
	v.Outcome = guard.Removed
	return v, r.dropConfig("branch." + branch)
}

func (r repo) clearBranch(target ref, o options) (v guard.Verdict, keeper ref, err error) {
	if o.force {
		return guard.Verdict{Reason: reasonForced}, ref{}, nil
	}
	if keeper, err = r.keeper(target.object, target.name); err != nil {
		return v, ref{}, err
	}
	orphans, err := r.onlyInReflog(target.name, target.object)
	switch {
	case err != nil:
		return v, ref{}, err
	case keeper.name == "":
		orphans = slices.Insert(orphans, 0, target.object)
	case len(orphans) == 0:
		return guard.Verdict{Reason: keeper.name + " holds its commits"}, keeper, nil
	}
	v, err = r.secure(orphanedAt(orphans), o, func() (string, error) { return r.join(orphans) })
	return v, keeper, err
}

// unusedBranch looks a branch up, and refuses one that is checked out or being rebased.
func (r repo) unusedBranch(branch string) (ref, error) {
	if err := operand("branch", branch); err != nil {
		return ref{}, err
	}
	name := "refs/heads/" + branch
	_, valid, err := r.ask("check-ref-format", name)
	if err != nil {
		return ref{}, err
	}
	if !valid || strings.HasPrefix(branch, "refs/heads/") {
		return ref{}, refuse("%q is not the short name of a branch", branch)
	}
	target, err := r.lookUp(name)
	if err != nil || target.name == "" {
		return ref{}, err
	}
	user, err := r.line("for-each-ref", "--format=%(worktreepath)", name)
	if err != nil {
		return ref{}, err
	}
	if user != "" {
		return ref{}, refuse("it is checked out at %q", user)
	}
	return target, r.notAwaited(branch)
}

// notAwaited refuses a branch that a rebase or a bisection in any worktree will return
// to or update. No git command lists these, and they are files whatever stores the refs.
func (r repo) notAwaited(branch string) error {
	admins := []string{r.common}
	linked, err := os.ReadDir(filepath.Join(r.common, "worktrees"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, entry := range linked {
		if entry.IsDir() {
			admins = append(admins, filepath.Join(r.common, "worktrees", entry.Name()))
		}
	}
	for _, admin := range admins {
		for _, name := range []string{"rebase-merge/head-name", "rebase-merge/update-refs", "rebase-apply/head-name", "BISECT_START"} {
			text, err := os.ReadFile(filepath.Join(admin, name))
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
			if lines := strings.Split(string(text), "\n"); slices.Contains(lines, branch) || slices.Contains(lines, "refs/heads/"+branch) {
				return refuse("an unfinished rebase or bisection will return to it or update it")
			}
		}
	}
	return nil
}

func (r repo) dropConfig(section string) error {
	keys, err := r.records("config", "--local", "--list", "--name-only", "-z")
	inSection := func(key string) bool { return key[:max(strings.LastIndex(key, "."), 0)] == section }
	if !slices.ContainsFunc(keys, inSection) {
		return err
	}
	return r.run("config", "--local", "--remove-section", section)
}
