// Package builders collects words in structs.
package builders

import (
	"os/exec"

	"example.com/commands/run"
)

type Command struct {
	program string
	global  []string
	args    []string
	dir     string
}

func Git(args ...string) *Command { return &Command{program: "git", args: args} }

func (c *Command) Add(args ...string) *Command {
	c.args = append(c.args, args...)
	return c
}

func (c *Command) AddIf(ok bool, args ...string) *Command {
	if !ok {
		return c
	}
	return c.Add(args...)
}

func (c *Command) Force() *Command { return c.Add("--force") }

func (c *Command) In(dir string) *Command {
	c.dir = dir
	return c
}

func (c *Command) Run() error {
	cmd := exec.Command(c.program, append(c.global, c.args...)...)
	cmd.Dir = c.dir
	return cmd.Run()
}

func fluent(dir string, force bool) {
	Git("push").AddIf(force, "-f").In(dir).Run() // census: git.push-force violation
	Git("clean").Force().Run()                   // census: git.clean violation
	Git("fetch").Force().Run()
}

func stepwise(force bool) {
	remove, add := Git("worktree"), Git("worktree")
	remove.Add("remove")
	add.Add("add")
	add.Add("-f")
	remove.Run()
	add.Run()
	c := Git("checkout")
	if force {
		c.Add("-f") // census: git.checkout-force violation
	}
	c.Run()
}

func harden(c *Command) { c.Add("--hard") }

func helped() {
	c := Git("reset") // census: git.reset-hard violation
	harden(c)
	c.Run()
}

type line struct{ words []string }

func (l line) with(word string) line {
	l.words = append(l.words, word)
	return l
}

func byValue(dir string) {
	base := line{}.with("branch")
	base.with("-D")
	run.Git(dir, base.words...)
	run.Git(dir, base.with("-M").words...) // census: git.branch-reset violation
}

type args []string

func (a *args) add(words ...string) { *a = append(*a, words...) }

func namedSlice(dir string) {
	var a args
	a.add("stash")
	a.add("drop") // census: git.stash-drop violation
	run.Git(dir, a...)
}

type traced struct{ *Command }

func embedded() {
	t := traced{Git("update-ref")}
	t.Add("-d", "refs/x") // census: git.ref-delete violation
	t.Run()
}

type Options struct {
	Mode  string
	Extra []string
}

func reset(dir string, o Options) { run.Git(dir, append([]string{"reset", o.Mode}, o.Extra...)...) }

func options(dir string) {
	reset(dir, Options{Mode: "--soft"})
	reset(dir, Options{Mode: "--hard"}) // census: git.reset-hard violation
}

type Option func(*Command)

func WithArgs(args ...string) Option { return func(c *Command) { c.Add(args...) } }

func Hard(c *Command) { c.Add("--hard") }

func Do(verb string, options ...Option) error {
	c := Git(verb)
	for _, option := range options {
		option(c)
	}
	return c.Run()
}

func functionalOptions() {
	Do("reset", WithArgs("--hard")) // census: git.reset-hard violation
	Do("reset", Hard)               // census: git.reset-hard violation
	Do("reset", WithArgs("--soft"))
}

func gitIn(dir string) func(...string) error {
	return func(args ...string) error { return run.Git(dir, args...) }
}

func tool(name string) func(...string) error {
	return func(args ...string) error { return run.Program(name, args...) }
}

func curried(dir string) {
	gitIn(dir)("clean", "-f") // census: git.clean violation
	do := tool("docker")
	do("rm", "-f", "web")
	tool("git")("rm", "-f", "web") // census: git.rm violation
}
