// Package places shows when a command is known to stay in one directory.
package places

import (
	"context"
	"os"
	"os/exec"

	"example.com/commands/run"
)

func requireClean(dir string) error { return run.Git(dir, "diff", "--quiet") }

func fresh(ctx context.Context) error {
	tmp, err := os.MkdirTemp("", "x")
	if err != nil {
		return err
	}
	if err := requireClean(tmp); err != nil {
		return err
	}
	run.Git(tmp, "reset", "--hard")        // census: git.reset-hard routed
	run.Program("rm", "-rf", tmp)          // census: shell.rm proven
	cmd := run.Prepare(ctx, "clean", "-f") // census: git.clean routed
	cmd.Dir = tmp
	return run.Wait(cmd)
}

func reachesFurther(other, host string, quiet bool) error {
	tmp, err := os.MkdirTemp("", "x")
	if err != nil {
		return err
	}
	if err := requireClean(tmp); err != nil {
		return err
	}
	run.Git(tmp, "push", "-f")                        // census: git.push-force violation
	run.Git(tmp, "-C", other, "clean", "-f")          // census: git.clean violation
	run.Git(tmp, "--work-tree="+other, "clean", "-f") // census: git.clean violation
	run.Program("rm", "-rf", tmp, other)              // census: shell.rm violation
	run.Program("ssh", host, "rm", "-rf", tmp)        // census: shell.rm violation
	run.Shell("cd " + tmp + "; git clean -f")         // census: git.clean violation
	run.Program("xargs", "rm", tmp)                   // census: shell.rm violation

	cmd := exec.Command("git", "clean", "-f") // census: git.clean violation
	if quiet {
		cmd.Dir = tmp
	}
	cmd.Run()

	cmd = exec.Command("git", "clean", "-f") // census: git.clean violation
	cmd.Dir, cmd.Env = tmp, append(os.Environ(), "GIT_WORK_TREE="+other)
	cmd.Run()

	cmd = exec.Command("git", "clean", "-f") // census: git.clean violation
	cmd.Run()
	cmd.Dir = tmp

	args := []string{"clean", "-f"} // census: git.clean violation
	run.Git(tmp, args...)
	return run.Git(other, args...)
}

type repo struct{ dir string }

func (r *repo) moveTo(dir string) { r.dir = dir }

func (r *repo) git(args ...string) { run.Git(r.dir, args...) }

func moved(checked, other string) {
	if requireClean(checked) != nil {
		return
	}
	r := &repo{dir: checked}
	r.git("reset", "--hard") // census: git.reset-hard routed
	r.moveTo(other)
	r.git("reset", "--hard") // census: git.reset-hard violation
}
