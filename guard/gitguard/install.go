package gitguard

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/destructlint/destructlint/guard"
)

// Install clones url beside name, checks out ref, and then gives the clone that name
// in one step. The target must be missing or an empty directory. ref is a branch, a
// tag or a commit, or empty for the remote's default branch. If anything fails, only
// the temporary clone is removed. An empty directory hands on its owner and mode.
func Install(ctx context.Context, root *guard.Root, name, url, ref string) (guard.Verdict, error) {
	temp, err := prepareInstall(root, name, url, ref)
	if err != nil {
		return finish("install", root.Path(name), guard.Verdict{}, err)
	}
	if err := cloneInto(ctx, root, temp, url, ref); err != nil {
		_, removeErr := root.RemoveTemp(temp)
		return finish("install", root.Path(name), guard.Verdict{}, errors.Join(err, removeErr))
	}
	return root.Swap(temp, name, guard.Proof{})
}

// prepareInstall refuses early what the swap would refuse after a long clone.
func prepareInstall(root *guard.Root, name, url, ref string) (temp string, err error) {
	if err := operand("URL", url); err != nil {
		return "", err
	}
	if err := operand("ref", ref); err != nil && ref != "" {
		return "", err
	}
	if err := vacant(root, name); err != nil {
		return "", err
	}
	parent := path.Dir(filepath.ToSlash(name))
	if err := root.MkdirAll(parent, 0o777); err != nil {
		return "", err
	}
	perm := fs.FileMode(0o777)
	if empty, err := os.Lstat(root.Path(name)); err == nil {
		perm = empty.Mode().Perm() | 0o700 // the clone is no more open while it is being made
	}
	return root.MkdirTemp(parent, perm)
}

// vacant fails unless name is missing or an empty directory.
func vacant(root *guard.Root, name string) error {
	plan := root.Plan()
	plan.Create(name, nil, 0)
	_, err := plan.DryRun()
	if !errors.Is(err, guard.ErrConflict) {
		return err
	}
	if i, err := os.Lstat(root.Path(name)); err != nil || !i.IsDir() {
		return errors.Join(refuse("it is not a directory"), err)
	}
	dir, err := os.Open(root.Path(name))
	if err != nil {
		return err
	}
	defer dir.Close()
	switch _, err = dir.Readdirnames(1); err {
	case io.EOF:
		return nil
	case nil:
		return refuse("it is not empty: %w", fs.ErrExist)
	}
	return err
}

// cloneInto fills the directory temp. Git needs its path, which a rename of the root can overtake.
func cloneInto(ctx context.Context, root *guard.Root, temp, url, ref string) error {
	dir := root.Path(temp)
	if _, err := os.Lstat(dir); err != nil {
		return err
	}
	if err := clone(ctx, url, ref, dir); err != nil {
		return err
	}
	if root.Path(temp) != dir {
		return fmt.Errorf("%w: the root was renamed while git was cloning to %q", guard.ErrConflict, dir)
	}
	return nil
}

func clone(ctx context.Context, url, ref, dir string) error {
	args := []string{"clone", "--quiet", "--origin=" + defaultRemote}
	if ref != "" {
		args = append(args, "--no-checkout")
	}
	if err := (git{ctx: ctx}).run(append(args, "--", url, dir)...); err != nil {
		return err
	}
	g := git{ctx: ctx, dir: dir}
	if ref == "" {
		return g.gotDefaultBranch()
	}
	to, err := g.resolve(defaultRemote, ref)
	if err != nil {
		return err
	}
	if to.branch == "" {
		return g.run("checkout", "--quiet", "--detach", to.commit, "--")
	}
	return g.run("checkout", "--quiet", "--track", "-B", ref, to.branch, "--")
}

// gotDefaultBranch refuses a new clone that has refs but no files. Git only warns of that.
func (g git) gotDefaultBranch() error {
	_, born, err := g.ask("rev-parse", "--quiet", "--verify", "HEAD")
	if born || err != nil {
		return err
	}
	refs, err := g.refs("--count=1")
	if len(refs) > 0 {
		return refuse("the remote's HEAD names a branch that it does not have; give a ref")
	}
	return err
}
