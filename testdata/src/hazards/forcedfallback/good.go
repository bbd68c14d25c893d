package forcedfallback

import (
	"os"

	"example.com/hazards/lib"
)

func retry(dir string) error {
	if err := os.RemoveAll(dir); err != nil {
		os.Chmod(dir, 0o700)
		return os.RemoveAll(dir)
	}
	return nil
}

func asked(repo, branch string, confirm func() bool) error {
	err := lib.Git(repo, "branch", "-d", branch)
	if err != nil && confirm() {
		return lib.Git(repo, "branch", "-D", branch)
	}
	return err
}

func merged(repo, branch string) error {
	if lib.Git(repo, "branch", "-d", branch) == nil {
		return nil
	}
	if err := lib.Git(repo, "merge-base", "--is-ancestor", branch, "origin/main"); err != nil {
		return err
	}
	return lib.Git(repo, "branch", "-D", branch)
}

func onRequest(dir string, force bool) error {
	err := os.Remove(dir)
	if err != nil && force {
		return os.RemoveAll(dir)
	}
	return err
}

func undoMerge(repo string) error {
	if err := lib.Git(repo, "merge", "topic"); err != nil {
		return lib.Git(repo, "merge", "--abort")
	}
	return nil
}

func acrossDevices(from, to string) error {
	if os.Rename(from, to) == nil {
		return nil
	}
	if err := os.CopyFS(to, os.DirFS(from)); err != nil {
		return err
	}
	return os.RemoveAll(from)
}
