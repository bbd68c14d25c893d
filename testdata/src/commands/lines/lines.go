// Package lines takes text apart into commands.
package lines

import (
	"bufio"
	"fmt"
	"os/exec"
	"strings"

	"example.com/commands/run"
)

func headAndTail(line string) {
	parts := strings.Fields(line)
	name, rest := parts[0], parts[1:]
	exec.Command(name, rest...).Run()
}

func tailOnly(line string) { exec.Command("git", strings.Fields(line)[1:]...).Run() }

func cut(line string) {
	name, rest, _ := strings.Cut(line, " ")
	exec.Command(name, strings.Fields(rest)...).Run()
}

func scanned(script string) {
	for s := bufio.NewScanner(strings.NewReader(script)); s.Scan(); {
		run.Line(s.Text())
	}
}

func split(script string) {
	for _, line := range strings.Split(script, "\n") {
		run.Line(line)
	}
}

func submit(body string) { execute(body) }

func execute(body string) { run.Shell(body) }

func callers(ref string) {
	headAndTail("git clean -fd")                     // census: git.clean violation
	tailOnly("git clean -fd")                        // census: git.clean violation
	cut("git clean -fd")                             // census: git.clean violation
	scanned("git fetch\ngit clean -fd")              // census: git.clean violation
	split("git fetch " + ref + "\ngit reset --hard") // census: git.reset-hard violation
	split("git clean -n\ngit fetch -f")
	submit("rm -r build") // census: shell.rm violation
}

type Command struct {
	name string
	args []string
}

func New(name string, args ...string) Command { return Command{name, args} }

func (c Command) String() string { return c.name + " " + strings.Join(c.args, " ") }

func rendered() {
	fmt.Println(New("git", "clean", "-f").String())
	run.Shell(New("git", "clean", "-f").String()) // census: git.clean violation
}

func pushTo(from, to string) { run.Git("", "push", "origin", from+":"+to) }

func refspecs(branch string, force bool) {
	pushTo(branch, branch)
	pushTo("", branch) // census: git.push-delete violation
	prefix := ""
	if force {
		prefix = "+" // census: git.push-force violation
	}
	run.Git("", "push", "origin", fmt.Sprintf("%s%s:%[2]s", prefix, branch))
}
