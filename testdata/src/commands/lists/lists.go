// Package lists varies how a list of words is put together.
package lists

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"example.com/commands/run"
)

func wrappers(dir, name string) {
	run.Push(dir, "-f")                   // census: git.push-force violation
	run.Push(dir, "up", ":"+name)         // census: git.push-delete violation
	run.Forced(dir, "clean")              // census: git.clean violation
	run.Checkout(dir, ".")                // census: git.restore violation
	run.Reset(dir, "hard")                // census: git.reset-hard violation
	run.Hook("stash", "clear")            // census: git.stash-drop violation
	run.Line("git branch -D old")         // census: git.branch-delete violation
	run.Line("rm -r " + name)             // census: shell.rm violation
	run.Start("mv", dir, name).Run()      // census: shell.mv violation
	run.Git(dir, "reset", run.HardFlag()) // census: git.reset-hard violation
	run.Git(dir, run.Rewind...)           // census: git.reset-hard violation
}

func harmlessWrappers(dir, name string) {
	run.Push(dir, "up", name)
	run.Forced(dir, "fetch")
	run.Checkout(dir, name)
	run.Reset(dir, "soft")
	run.Trial(dir, "clean", "-f")
	run.Docker("rm", "-f", name)
	run.Program("npm", "rm", "-f", name)
	run.Program("echo", "git", "reset", "--hard")
}

func callersOfSites(dir, mode string) {
	run.Reset(dir, mode)
	run.Discard(dir, "HEAD")
	run.Git(dir, run.CleanArgs("-x")...)
}

func twoLevels(dir string) { rewind(dir, "hard") } // census: git.reset-hard violation

func rewind(dir, how string) { run.Reset(dir, how) }

func exclusive(dir string, a bool) {
	args := []string{"branch", "-d"}
	if a {
		args = []string{"tag", "-f"}
	}
	run.Git(dir, args...)
}

func earlyReturn(dir string, preview bool) error {
	args := []string{"clean"}
	if preview {
		args = append(args, "-f", "-n")
		return run.Git(dir, args...)
	}
	return run.Git(dir, args...)
}

func optionalDryRun(dir string, preview bool) {
	args := []string{"clean", "-f"} // census: git.clean violation
	if preview {
		args = append(args, "-n")
	}
	run.Git(dir, args...)
}

func chosenFlag(dir, name string, force bool) {
	flag := "-d"
	if force {
		flag = "-D" // census: git.branch-delete violation
	}
	run.Git(dir, "branch", flag, name)
}

func switched(dir string, mode int) {
	args := []string{"reset"}
	switch mode {
	case 0:
		args = append(args, "--soft")
	case 1:
		args = append(args, "--hard") // census: git.reset-hard violation
	default:
		return
	}
	run.Git(dir, args...)
}

func growingCluster(dir string, ignored bool) {
	flags := "-d" // census: git.clean violation
	if ignored {
		flags += "x"
	}
	flags += "f"
	run.Git(dir, "clean", flags)
}

func retried(dir, tree string) {
	args := []string{"worktree", "remove", tree}
	for run.Git(dir, args...) != nil {
		args = append(args, "--force") // census: git.worktree-remove violation
	}
}

func reused(dir string) {
	args := []string{"clean", "-n"}
	run.Git(dir, args...)
	args = append(args[:0], "fetch", "-f")
	run.Git(dir, args...)
}

func indexed(dir string) {
	args := []string{"reset", "--soft"}
	args[1] = "--hard" // census: git.reset-hard violation
	run.Git(dir, args...)
}

func library(dir string, paths []string) {
	run.Git(dir, slices.Concat([]string{"checkout", "HEAD"}, []string{"--"}, paths)...) // census: git.restore violation
	run.Git(dir, slices.Insert([]string{"push", "up"}, 1, "--mirror")...)               // census: git.push-force violation
	run.Git(dir, strings.Split("stash drop -q", " ")...)                                // census: git.stash-drop violation
	run.Git(dir, "push", fmt.Sprintf("+%s:%s", dir, dir))                               // census: git.push-force violation
	run.Git(dir, "push", fmt.Sprintf("%s:%s", dir, dir))
}

func copied(dir string, extra []string) {
	args := make([]string, 2+len(extra))
	args[0] = "rm"
	args[1] = "-f" // census: git.rm violation
	copy(args[2:], extra)
	run.Git(dir, args...)
}

func programs(root, dir string, global []string) {
	exec.Command(filepath.Join(root, "bin", "git"), "clean", "-f").Run()              // census: git.clean violation
	exec.Command(`C:\Git\git.exe`, "merge", "--abort").Run()                          // census: git.abort violation
	exec.Command(os.Getenv("GIT"), "rm", "-f", dir).Run()                             // census: git.rm violation
	exec.Command("git", append(global, "reset", "--hard")...).Run()                   // census: git.reset-hard violation
	syscall.Exec("/bin/rm", []string{"rm", "-r", dir}, nil)                           // census: shell.rm violation
	os.StartProcess("/usr/bin/git", []string{"git", "stash", "drop"}, &os.ProcAttr{}) // census: git.stash-drop violation
}

type engine struct{ dockerPath, tool string }

func (e engine) remove(id string) {
	exec.Command(e.dockerPath, "rm", "-f", id).Run()
	exec.Command(e.tool, "rm", "-f", id).Run() // census: git.rm violation uncertain
}

func lateArguments(ctx context.Context, force bool) error {
	cmd := run.Prepare(ctx, "switch", "main")
	if force {
		cmd.Args = append(cmd.Args, "-f") // census: git.checkout-force violation
	}
	return run.Wait(cmd)
}

func eitherWay(quiet bool) {
	cmd := exec.Command("git", "clean", "-f") // census: git.clean violation
	if quiet {
		cmd.Output()
	} else {
		cmd.Run()
	}
}

func closures(dir string) {
	git := func(args ...string) error { return run.Git(dir, args...) }
	branch := func(flag string) { git("branch", flag, "old") }
	branch("-d")
	branch("-D")                               // census: git.branch-delete violation
	branch("-D")                               // census: git.branch-delete violation
	undo := func() { git("merge", "--abort") } // census: git.abort violation
	defer undo()
	undo()
	go func() { git("stash", "drop") }()  // census: git.stash-drop violation
	defer func() { git("clean", "-f") }() // census: git.clean violation
}

func valueOfFunction(dir string, trace bool) {
	do := run.Log
	do("git", "clean", "-f")
	start := run.Git
	start(dir, "clean", "-f") // census: git.clean violation
}

func logged(dir string) {
	args := []string{"reset", "--hard"} // census: git.reset-hard violation
	run.Log(args...)
	run.Git(dir, args...)
}

func attempt(dir string, tries int, args ...string) error {
	if run.Git(dir, args...) == nil || tries == 0 {
		return nil
	}
	return attempt(dir, tries-1, append(args, "-v")...)
}

func recursive(dir string) { attempt(dir, 3, "push", "-f") } // census: git.push-force violation

type request struct {
	Paths []string
	Mode  string
}

func decoded(dir string, decode func(any)) {
	var r request
	decode(&r)
	run.Git(dir, append([]string{"checkout", "--"}, r.Paths...)...) // census: git.restore violation
	run.Git(dir, "reset", "--"+r.Mode)                              // census: git.reset-hard violation uncertain
}

func jumps(dir string, force bool) {
	args := []string{"checkout"}
	if !force {
		goto start
	}
	args = append(args, "-f") // census: git.checkout-force violation
start:
	run.Git(dir, args...)
}
