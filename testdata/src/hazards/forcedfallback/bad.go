package forcedfallback

import (
	"errors"
	"io/fs"
	"log"
	"os"
	"os/exec"

	"example.com/hazards/lib"
	"example.com/hazards/safefs"
)

func notEmpty(dir string) error {
	if err := os.Remove(dir); err != nil && !os.IsNotExist(err) {
		return os.RemoveAll(dir) // census: hazard.forced-fallback violation
	}
	return nil
}

func earlyReturn(dir string) error {
	if os.Remove(dir) == nil {
		return nil
	}
	return exec.Command("rm", "-rf", dir).Run() // census: hazard.forced-fallback violation
}

func inTheWay(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		os.RemoveAll(to) // census: hazard.forced-fallback violation
		return os.Rename(from, to)
	}
	return nil
}

func unmerged(repo, branch string) error {
	if err := lib.Git(repo, "branch", "-d", branch); err != nil {
		log.Print(err)
		return lib.Git(repo, "branch", "-D", branch) // census: hazard.forced-fallback violation
	}
	return nil
}

func diverged(repo string) error {
	cmd := exec.Command("git", "pull", "--ff-only")
	cmd.Dir = repo
	if _, err := cmd.CombinedOutput(); err != nil {
		return lib.Git(repo, "reset", "--hard", "origin/main") // census: hazard.forced-fallback violation
	}
	return nil
}

func rejected(repo string) error {
	err := lib.Git(repo, "push", "origin", "main")
	if err != nil {
		err = lib.Git(repo, "push", "--force", "origin", "main") // census: hazard.forced-fallback violation
	}
	return err
}

func edited(repo, ref string) error {
	switch err := lib.Git(repo, "checkout", ref); {
	case err != nil:
		return lib.Git(repo, "checkout", "-f", ref) // census: hazard.forced-fallback violation
	default:
		return nil
	}
}

func pastTheGuard(p string) error {
	if _, err := safefs.Discard(p); err != nil {
		return os.RemoveAll(p) // census: hazard.forced-fallback violation
	}
	return nil
}

func removeWorktree(repo, dir string) error { return lib.Git(repo, "worktree", "remove", dir) }

func byHelper(repo, dir string) error {
	if err := removeWorktree(repo, dir); err != nil {
		return lib.Git(repo, "worktree", "remove", "--force", dir) // census: hazard.forced-fallback violation
	}
	return nil
}

func appended(repo, dir string) error {
	args := []string{"worktree", "remove", dir}
	if err := lib.Git(repo, args...); err != nil {
		return lib.Git(repo, append(args, "--force")...) // census: hazard.forced-fallback violation
	}
	return nil
}

func exists(dir string) error {
	if err := os.Mkdir(dir, 0o755); errors.Is(err, fs.ErrExist) {
		return os.RemoveAll(dir) // census: hazard.forced-fallback violation
	}
	return nil
}

func inLoop(dirs []string) {
	for _, dir := range dirs {
		if err := os.Remove(dir); err == nil {
			continue
		}
		lib.Wipe(dir) // census: hazard.forced-fallback violation
	}
}
