// Package talk mentions destructive commands, and runs none.
package talk

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"regexp"
	"slices"
	"strings"

	"example.com/commands/run"
)

type Logger interface {
	Infof(format string, args ...any)
	LogCommand(command string)
	With(fields ...string) Logger
}

type UI interface {
	Confirm(question string) bool
	Select(title string, options []string) int
	SetStatus(s string)
}

type Metrics interface{ Inc(labels ...string) }

type Store interface {
	Exec(query string, args ...any) error
}

func interfaces(l Logger, ui UI, m Metrics, db Store, w io.Writer, path string) {
	l.Infof("git reset --hard %s", path)
	l.LogCommand("git clean -fd")
	l.With("rm", path)
	ui.Confirm("rm -rf " + path)
	ui.Select("what now", []string{"reset", "restore", "rm"})
	ui.SetStatus("git push --force failed")
	m.Inc("restore", path)
	db.Exec("insert into history values (?, ?)", "rm", path)
	fmt.Fprintf(w, "rm -rf %s\n", path)
	slog.Info("running", "args", []string{"git", "clean", "-f"})
	run.Log("git", "clean", "-f")
	flag.Bool("rm", false, "rm -rf the output first")
}

var Dangerous = []string{"rm -rf /", "git reset --hard", "git push --force"}

var refused = [][]string{{"git", "clean", "-f"}, {"rm", "-rf"}}

var wipes = regexp.MustCompile(`git clean -f`)

func Refuses(line string, argv []string) bool {
	for _, bad := range Dangerous {
		if strings.Contains(line, bad) {
			return true
		}
	}
	for _, bad := range refused {
		if slices.Equal(argv, bad) {
			return true
		}
	}
	switch line {
	case "git stash drop":
		return true
	}
	return wipes.MatchString(line) || line == "git checkout -- ."
}

func Matching(line string) (string, bool) {
	for _, bad := range Dangerous {
		if strings.HasPrefix(line, bad) {
			return bad, true
		}
	}
	return "", false
}

func DenyList() []string { return []string{"rm -rf", "git clean -f"} }

func Verbs() []string { return []string{"rm", "mv", "cp"} }

func Subcommands() []string { return []string{"restore", "checkout", "status"} }

type dirty struct{}

func (dirty) Error() string { return "git reset --hard" }

func Recovery(branch string) string {
	return "Run `git branch -D " + branch + "` to delete it."
}

func Steps() string { return "To start over:\n  git reset --hard\n  git clean -fd\n" }

func Outcome(path string) string { return "rm " + path + ": no such file" }

func undo(path string) string { return "git checkout -- " + path }

func advise(path string) error { return errors.New("try " + undo(path)) }

type command struct {
	Use, Short, Example string
	Aliases             []string
}

func Remove() *command {
	return &command{Use: "rm [-f] NAME", Short: "rm -f a note", Example: "rm -f todo", Aliases: []string{"rm", "-r"}}
}

func Labels() map[string]string { return map[string]string{"discard": "git reset --hard"} }

type Event struct {
	Action string
	Args   []string
}

func Removed(path string) Event { return Event{Action: "removed", Args: []string{path}} }

func searched(dir string) {
	run.Program("grep", "-r", "rm -rf", dir)
	run.Git(dir, "commit", "-m", "git reset --hard")
	run.Git(dir, "config", "alias.wipe", "clean -fd")
}

type option struct{ Name, Usage string }

type subcommand struct {
	Name  string
	Flags []option
	Args  func([]string) error
}

func Subcommand(check func([]string) error) subcommand {
	return subcommand{Name: "rm", Flags: []option{{Name: "force", Usage: "Skip checks."}}, Args: check}
}

type API interface {
	Request(route string, args ...string) error
	Handle(method, path string)
}

func requests(api API, path string) {
	api.Request("files/rm", path)
	api.Handle("mv", path)
}
