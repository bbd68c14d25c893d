// Package idioms holds the habits of programs that wrap git.
package idioms

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"

	"example.com/commands/run"
)

type Repo struct {
	path   string
	binary string
	global []string
	mu     sync.Mutex
	exec   func(context.Context, string, ...string) *exec.Cmd
}

type RunOpts struct {
	Args  []string
	Stdin io.Reader
}

func (r *Repo) Run(ctx context.Context, opts *RunOpts) (string, error) {
	cmd := exec.CommandContext(ctx, r.binary, append(r.global, opts.Args...)...)
	cmd.Dir, cmd.Stdin = r.path, opts.Stdin
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w", strings.Join(opts.Args, " "), err)
	}
	return strings.TrimSpace(string(out)), nil
}

func (r *Repo) output(ctx context.Context, args ...string) (string, error) {
	return r.Run(ctx, &RunOpts{Args: args})
}

func (r *Repo) locked(work func() error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return work()
}

func (r *Repo) Wipe(ctx context.Context) error {
	r.Run(ctx, &RunOpts{Args: []string{"clean", "-fd"}}) // census: git.clean violation
	return r.locked(func() error {
		_, err := r.output(ctx, "reset", "--hard") // census: git.reset-hard violation
		return err
	})
}

type proc struct {
	cmd  *exec.Cmd
	name string
}

func (r *Repo) proc(ctx context.Context, args ...string) *proc {
	return &proc{cmd: exec.CommandContext(ctx, "git", args...), name: args[0]}
}

func (p *proc) Stdout(w io.Writer) *proc {
	p.cmd.Stdout = w
	return p
}

func (p *proc) More(args ...string) *proc {
	p.cmd.Args = append(p.cmd.Args, args...)
	return p
}

func (p *proc) Run() error { return p.cmd.Run() }

func (r *Repo) Drop(ctx context.Context) {
	r.proc(ctx, "stash", "drop").Stdout(os.Stdout).Run() // census: git.stash-drop violation
	r.proc(ctx, "clean", "-f").More("-n").Run()
	r.proc(ctx, "branch").More("-D", "x").Run() // census: git.branch-delete violation
}

type embeds struct{ *exec.Cmd }

func (r *Repo) Command(ctx context.Context, args ...string) (*embeds, error) {
	if r.binary == "" {
		return nil, errors.New("no git")
	}
	if r.path != "" {
		args = append([]string{"-C", r.path}, args...)
	}
	start := exec.CommandContext
	if r.exec != nil {
		start = r.exec
	}
	return &embeds{start(ctx, r.binary, args...)}, nil
}

func (r *Repo) Forget(ctx context.Context, branch string) error {
	cmd, err := r.Command(ctx, "branch", "-D", branch) // census: git.branch-delete violation
	if err != nil {
		return err
	}
	return cmd.Run()
}

type Mode string

const (
	Soft Mode = "soft"
	Hard Mode = "hard"
)

func (r *Repo) Reset(ctx context.Context, mode Mode) {
	r.output(ctx, "reset", fmt.Sprintf("--%s", mode)) // census: git.reset-hard violation uncertain
}

func (r *Repo) Undo(ctx context.Context) {
	r.Reset(ctx, Soft)
	r.Reset(ctx, Hard) // census: git.reset-hard violation
}

type Side string

const (
	Ours   Side = "ours"
	Theirs Side = "theirs"
)

func (s Side) flag() string { return "--" + string(s) }

func resolve(s Side, file string) {
	run.Git("", "checkout", s.flag(), file) // census: git.restore violation uncertain
}

func anyArgs(args ...any) error {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = fmt.Sprint(arg)
	}
	return run.Git("", words...)
}

func mixed(depth int) {
	anyArgs("reset", "--hard", depth) // census: git.reset-hard violation
	anyArgs("clean", "-n", "-f")
}

func gitf(format string, args ...any) error {
	return run.Git("", strings.Split(fmt.Sprintf(format, args...), " ")...)
}

func formatted(branch string) {
	gitf("push origin --delete %s", branch) // census: git.push-delete violation
	gitf("branch -d %s", branch)
}

func withoutBlanks(args []string) []string {
	var kept []string
	for i := 0; i < len(args); i++ {
		if args[i] != "" {
			kept = append(kept, args[i])
		}
	}
	return kept
}

func choose[T any](ok bool, yes, no T) T {
	if ok {
		return yes
	}
	return no
}

func filtered(force bool) {
	run.Git("", withoutBlanks([]string{"push", choose(force, "-f", "")})...) // census: git.push-force violation
	run.Git("", withoutBlanks([]string{"log", "--grep", "stash", "drop"})...)
}

func shell() (string, string) {
	if runtime.GOOS == "windows" {
		return "cmd", "/C"
	}
	return "sh", "-c"
}

func portable() {
	name, flag := shell()
	exec.Command(name, flag, "git clean -fd").Run() // census: git.clean violation
}

func elevated(root bool, dir string) {
	argv := []string{"rm", "-rf", dir} // census: shell.rm violation
	if !root {
		argv = append([]string{"sudo"}, argv...)
	}
	exec.Command(argv[0], argv[1:]...).Run()
}

func eitherProgram(tracked bool, file string) {
	name, args := "ls", []string{"-l", file}
	if tracked {
		name, args = "git", []string{"rm", "-f", file} // census: git.rm violation
	}
	exec.Command(name, args...).Run()
}

func eitherCommand(undo bool) {
	var cmd *exec.Cmd
	if undo {
		cmd = exec.Command("git", "clean", "-n")
	} else {
		cmd = exec.Command("git", "fetch")
	}
	cmd.Args = append(cmd.Args, "-f")
	cmd.Run()
}

func shown(dryRun bool) {
	cmd := exec.Command("git", "clean", "-f") // census: git.clean violation
	if dryRun {
		fmt.Println(cmd.String())
		return
	}
	cmd.Run()
}

func flagsByName(options map[string]bool) {
	args := []string{"clean"}
	for name := range options {
		args = append(args, "--"+name) // census: git.clean violation uncertain
	}
	run.Git("", args...)
}

func flagsAsKeys(force bool) {
	args := []string{"push"}
	for flag, on := range map[string]bool{"--tags": true, "--force": force} { // census: git.push-force violation
		if on {
			args = append(args, flag)
		}
	}
	run.Git("", args...)
}

type Remover interface{ RemoveArgs(name string) []string }

type gitRemover struct{}

func (gitRemover) RemoveArgs(name string) []string {
	return []string{"worktree", "remove", "--force", name} // census: git.worktree-remove violation
}

type vcs struct {
	Name, Cmd string
	Revert    []string
	Update    string
}

var gitVCS = &vcs{Name: "Git", Cmd: "git", Revert: []string{"reset --hard {rev}"}, Update: "clean -fd"}

func (v *vcs) run(line string, pairs ...string) error {
	args := strings.Fields(line)
	for i, arg := range args {
		args[i] = strings.NewReplacer(pairs...).Replace(arg)
	}
	return exec.Command(v.Cmd, args...).Run()
}

func (v *vcs) update() error { return v.run(v.Update) }

func updateGit() error { return gitVCS.update() } // census: git.clean violation

type queue struct{ items [][]string }

func (q *queue) push(args ...string) { q.items = append(q.items, args) }

func (q *queue) flush() {
	for len(q.items) > 0 {
		next := q.items[0]
		q.items = q.items[1:]
		run.Git("", next...)
	}
}

func queued() {
	var q queue
	q.push("clean", "-n")
	q.push("fetch", "-f")
	q.push("stash", "clear") // census: git.stash-drop violation
	q.flush()
}

func tasks(dir string) {
	steps := []func() error{
		func() error { return run.Git(dir, "fetch") },
		func() error { return run.Git(dir, "checkout", "-f") }, // census: git.checkout-force violation
	}
	for _, step := range steps {
		step()
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func lookedUp() {
	exec.Command(must(exec.LookPath("git")), "clean", "-f").Run() // census: git.clean violation
	exec.Command(must(exec.LookPath("podman")), "rm", "-f", "web").Run()
}

func refspec(branch string, force bool) string {
	spec := branch + ":" + branch
	if force {
		spec = "+" + spec
	}
	return spec
}

func publish(branch string, force bool) {
	run.Git("", "push", "origin", refspec(branch, force)) // census: git.push-force violation
}

func status(paths []string) {
	args := []string{"checkout", "main"}
	for _, option := range paths {
		args = append(args, option)
	}
	run.Git("", args...)
}

func chunks(paths []string) {
	base := [...]string{"restore", "--"} // census: git.restore violation
	for len(paths) > 0 {
		n := min(100, len(paths))
		run.Git("", append(base[:], paths[:n]...)...)
		paths = paths[n:]
	}
}

type Syncer struct{ resetArgs []string }

func NewSyncer() *Syncer {
	return &Syncer{resetArgs: []string{"reset", "--hard"}} // census: git.reset-hard violation
}

func (s *Syncer) Sync() { run.Git("", s.resetArgs...) }

type Job struct{ Cleanup string }

func NewJob(dir string) *Job {
	return &Job{Cleanup: "rm -rf " + dir} // census: shell.rm violation
}

func (j *Job) Finish() { run.Shell(j.Cleanup) }

var defaults = []Action{{Args: []string{"clean", "-fdx"}}}

type Action struct{ Args []string }

func (a Action) apply() { run.Git("", a.Args...) }

func applyDefaults() {
	for _, a := range defaults { // census: git.clean violation
		a.apply()
	}
}

func sudo(script string) { run.Program("sudo", "sh", "-c", script) }

func removeAs(path string) { sudo(fmt.Sprint("rm -f ", path)) } // census: shell.rm violation

func viaBytes(dir string) {
	script := []byte("rm -r ") // census: shell.rm violation
	script = append(script, dir...)
	run.Shell(string(script))
}

func replacedVerb() {
	run.Shell(strings.ReplaceAll("git reset MODE", "MODE", "--hard")) // census: git.reset-hard violation
}

func expectText(args ...string) { run.Git("", args...) }

func firstLine(args ...string) { expectText(args...) }

func bodiesOutweighNames() { firstLine("stash", "drop") } // census: git.stash-drop violation
