// Package cli is the destructlint command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/destructlint/destructlint/internal/site"
)

// A Process is the streams and environment of one invocation.
type Process struct {
	Stdin          *os.File
	Stdout, Stderr io.Writer
	Env            []string
}

// An app is the state that the commands share.
type app struct {
	Process
	chdir   string       // the argument of -C
	dir     string       // the working directory, absolute
	color   string       // the argument of --color
	outcome site.Outcome // a command that finds something sets it; one that fails returns an error
}

// Run runs a command line and returns its exit code.
func Run(ctx context.Context, process Process, args []string) int {
	a := &app{Process: process}
	root := a.root()
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)
	if err := root.ExecuteContext(ctx); err != nil {
		if ctx.Err() != nil {
			err = errors.New("interrupted")
		}
		fmt.Fprintf(a.Stderr, "destructlint: %v\n", err)
		return int(site.Failed)
	}
	return int(a.outcome)
}

// IsCommand reports whether word names a command.
func IsCommand(word string) bool {
	for _, command := range new(app).commands() {
		if command.Name() == word {
			return true
		}
	}
	return word == "help"
}

func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.checkCommand(),
		a.listCommand(),
		a.initCommand(),
		a.reviewCommand(),
		a.allowCommand(),
		a.pruneCommand(),
		a.inferCommand(),
		a.upgradeCommand(),
		a.diffCommand(),
		a.proveCommand(),
		a.explainCommand(),
	}
}

// root is the check command under another name, so that check is the default.
func (a *app) root() *cobra.Command {
	root := a.checkCommand()
	check := root.RunE
	root.Use = "destructlint [command] [packages]"
	root.Short = "Find the places where Go code can destroy data"
	root.Long = `destructlint finds every place where Go code can delete, replace or discard data,
and fails unless each goes through your guard, is provably harmless, or has a
pinned entry with a reason in destructlint.toml.

With no command it runs check. It exits 0 if clean, 1 on findings, 2 on an error.`
	root.Example = `  destructlint init                      adopt a codebase, with today's sites as debt
  destructlint review                    go through that debt, the gravest first
  destructlint check ./...               the gate
  destructlint allow store/gc.go:41 --reason "Only holds rebuilt thumbnails."
  go vet -vettool="$(command -v destructlint)" ./...`
	root.Version = version()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.CompletionOptions.HiddenDefaultCmd = true
	root.RunE = func(cmd *cobra.Command, args []string) error {
		if err := a.misspeltCommand(cmd, args); err != nil {
			return err
		}
		return check(cmd, args)
	}
	root.PersistentPreRunE = func(*cobra.Command, []string) error { return a.findDir() }
	root.PersistentFlags().StringVarP(&a.chdir, "chdir", "C", "", "run as if started in `dir`")
	choiceVar(root.PersistentFlags(), &a.color, "color", "colour the output; auto does so on a terminal", "auto", "always", "never")
	root.SetFlagErrorFunc(misspeltFlag)
	root.SetVersionTemplate("destructlint {{.Version}}\n")
	root.AddCommand(a.commands()...)
	return root
}

func (a *app) findDir() (err error) {
	if a.dir, err = filepath.Abs(a.chdir); err != nil {
		return err
	}
	if info, err := os.Stat(a.dir); err != nil {
		return fmt.Errorf("-C: %w", err)
	} else if !info.IsDir() {
		return fmt.Errorf("-C: %s is not a directory", a.chdir)
	}
	return nil
}

func (a *app) getenv(name string) string {
	value := ""
	for _, setting := range a.Env {
		if v, ok := strings.CutPrefix(setting, name+"="); ok {
			value = v
		}
	}
	return value
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
