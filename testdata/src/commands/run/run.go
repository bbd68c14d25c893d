// Package run holds wrappers that the other packages call.
package run

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
)

func Git(dir string, args ...string) error {
	cmd := exec.Command("git", args...)
	if dir != "" {
		cmd.Dir = dir
	}
	return cmd.Run()
}

func Prepare(ctx context.Context, args ...string) *exec.Cmd {
	all := make([]string, 0, len(args)+2)
	all = append(all, "-c", "core.quotePath=off")
	for _, arg := range args {
		all = append(all, arg)
	}
	return exec.CommandContext(ctx, "git", all...)
}

func Wait(cmd *exec.Cmd) error { return cmd.Run() }

func Program(name string, args ...string) error { return exec.Command(name, args...).Run() }

func Argv(argv []string) error { return exec.Command(argv[0], argv[1:]...).Run() }

func Line(line string) error { return Argv(strings.Fields(line)) }

func Shell(script string) error { return exec.Command("/bin/sh", "-euc", script).Run() }

func Shellf(format string, args ...any) error { return Shell(fmt.Sprintf(format, args...)) }

func Quote(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" }

func Remote(host string, args ...string) error {
	var quoted []string
	for _, arg := range args {
		quoted = append(quoted, Quote(arg))
	}
	return exec.Command("ssh", "-p", "22", host, strings.Join(quoted, " ")).Run()
}

func Docker(args ...string) error { return Program("docker", args...) }

func All(dir string, lines ...[]string) error {
	for _, args := range lines {
		if err := Git(dir, args...); err != nil {
			return err
		}
	}
	return nil
}

func Push(dir string, args ...string) error {
	return Git(dir, append([]string{"push", "--quiet"}, args...)...)
}

func Forced(dir, verb string) error { return Git(dir, verb, "--force") }

func Trial(dir string, args ...string) error { return Git(dir, append(args, "--dry-run")...) }

func Checkout(dir, ref string) error { return Git(dir, "checkout", ref) }

func Reset(dir, mode string) error {
	return Git(dir, "reset", "--"+mode) // census: git.reset-hard violation uncertain
}

func Discard(dir, ref string) error {
	return Git(dir, "reset", "--hard", ref) // census: git.reset-hard violation
}

func CleanArgs(more ...string) []string {
	return append([]string{"clean", "-fd"}, more...) // census: git.clean violation
}

func HardFlag() string { return "--hard" }

func Log(args ...string) { fmt.Println("+", strings.Join(args, " ")) }

const Prune = "git clean -ffdx"

var Start = exec.Command

var Rewind = []string{"reset", "--hard"}

var Hook = func(args ...string) error { return Git("", args...) }
