// Package runners hands words to code that cannot be read.
package runners

import (
	"context"
	"os/exec"
)

type Runner interface {
	Run(ctx context.Context, dir, name string, args ...string) error
}

type GitClient interface {
	Exec(args ...string) (string, error)
	Reset(args ...string) error
	Push(remote string, flags ...string) error
}

type Session interface {
	CombinedOutput(cmd string) ([]byte, error)
	Send(line string) error
}

type Docker interface{ Command(args ...string) error }

type Spec struct {
	Cmd []string
	Env []string
}

type Containers interface {
	Create(ctx context.Context, id string, spec Spec) error
}

type Builder interface {
	Args(args ...string) Builder
	Start() error
}

type Factory interface{ Command(name string) Builder }

func interfaces(ctx context.Context, r Runner, g GitClient, s Session, d Docker, dir string) {
	r.Run(ctx, dir, "git", "clean", "-f")   // census: git.clean violation
	r.Run(ctx, "/srv", "rm", dir)           // census: shell.rm violation
	r.Run(ctx, dir, "bash", "-c", "mv a b") // census: shell.mv violation
	r.Run(ctx, dir, "kubectl", "rm", "-f")
	g.Exec("rm", "-f", dir) // census: git.rm violation
	g.Exec("restore", dir)  // census: git.restore violation
	g.Exec("reset --hard")  // census: git.reset-hard violation
	g.Exec("rm", dir)
	g.Reset("--hard", "HEAD") // census: git.reset-hard violation
	g.Reset("--soft", "HEAD")
	g.Push("up", "--force")           // census: git.push-force violation
	s.CombinedOutput("rm -rf " + dir) // census: shell.rm violation
	s.Send("git clean -fd")           // census: git.clean violation
	d.Command("rm", "-f", dir)
	d.Command("exec", "web", "rm", "-f", dir) // census: shell.rm violation
}

func inContainer(ctx context.Context, c Containers, args ...string) {
	c.Create(ctx, "web", Spec{Cmd: args})
}

func specs(ctx context.Context, c Containers) {
	c.Create(ctx, "web", Spec{Cmd: []string{"sh", "-c", "rm -rf /data/*"}}) // census: shell.rm violation
	inContainer(ctx, c, "find", "/data", "-delete")                         // census: shell.find-delete violation
}

func unknownBuilder(f Factory) {
	f.Command("git").Args("reset").Args("--hard").Start() // census: git.reset-hard violation
	f.Command("docker").Args("rm", "-f").Start()
}

type client struct {
	exec    func(string, ...string) *exec.Cmd
	pending [][]string
	jobs    chan []string
}

func (c *client) fields(ref string) {
	c.exec("git", "checkout", "-B", ref).Run()                   // census: git.branch-reset violation
	c.pending = append(c.pending, []string{"stash", "drop"})     // census: git.stash-drop violation
	c.jobs <- []string{"git", "push", "--delete", "origin", ref} // census: git.push-delete violation
}

func (c *client) enqueue(args ...string) { c.pending = append(c.pending, args) }

func (c *client) later() { c.enqueue("clean", "-fd") } // census: git.clean violation

func parameter(git func(...string) error, fn func(...string)) {
	git("checkout", "--", ".") // census: git.restore violation
	fn("reset", "--hard")      // census: git.reset-hard violation
	fn("restore", "backup")
}

func Generic[R Runner](ctx context.Context, r R) {
	r.Run(ctx, ".", "git", "rebase", "--abort") // census: git.abort violation
}

type Flag struct{ Name, Value string }

type Subcommand struct {
	Name  string
	Flags []Flag
	Args  []string
}

type Executor interface{ Exec(Subcommand) error }

func structured(e Executor, ref string) {
	e.Exec(Subcommand{Name: "reset", Flags: []Flag{{Name: "--hard"}}, Args: []string{ref}}) // census: git.reset-hard violation
	e.Exec(Subcommand{Name: "clean", Flags: []Flag{{Name: "-e", Value: "-f"}}})
}

func (c *client) keep(ref string) {
	c.pending = append(c.pending, []string{"fetch", "--force", ref})
}
