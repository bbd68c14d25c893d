// Package tables keeps commands as data.
package tables

import (
	"os/exec"

	"example.com/commands/run"
)

type step struct {
	title   string
	program string
	args    []string
}

func rows(dir string) {
	for _, s := range []step{
		{"git clean -f", "docker", []string{"rm", "-f", "web"}},
		{"fetch", "git", []string{"fetch", "-f"}},
		{"tidy", "rm", []string{"-r", dir}}, // census: shell.rm violation
	} {
		exec.Command(s.program, s.args...).Run()
	}
}

func batch(dir string) {
	run.All(dir,
		[]string{"clean", "-n"},
		[]string{"fetch", "-f"},
		[]string{"reset", "--hard"}, // census: git.reset-hard violation
		[]string{"reset", "--hard"}, // census: git.reset-hard violation
	)
}

func verbs(dir string) {
	for _, verb := range []string{"merge", "status"} {
		run.Git(dir, verb, "--abort") // census: git.abort violation
	}
}

func lines() {
	for _, line := range []string{
		"git fetch",
		"git clean -fd", // census: git.clean violation
	} {
		run.Shell(line)
	}
}

var byName = map[string][]string{
	"show": {"status", "-s"},
	"wipe": {"clean", "-fdx"},
}

func knownKey(dir string) { run.Git(dir, byName["show"]...) }

func anyKey(dir, key string) { run.Git(dir, byName[key]...) } // census: git.clean violation

type Mode int

func (m Mode) flag() string {
	if m > 0 {
		return "--hard"
	}
	return "--mixed"
}

func enum(dir string, m Mode) { run.Git(dir, "reset", m.flag()) } // census: git.reset-hard violation

var modes = map[Mode]string{0: "--soft", 1: "--hard"}

func looksUp(dir string, m Mode) { run.Git(dir, "reset", modes[m]) } // census: git.reset-hard violation

type Action struct {
	Name string
	Args []string
}

func Actions() []Action {
	return []Action{
		{Name: "look", Args: []string{"status"}},
		{Name: "throw away", Args: []string{"reset", "--hard"}}, // census: git.reset-hard violation
		{Name: "docker", Args: []string{"rm", "-f", "web"}},
	}
}

func removeArgs(id string) []string { return []string{"rm", "-f", id} }

func container(id string) { run.Docker(removeArgs(id)...) }

func abandonArgs() []string { return []string{"rebase", "--abort"} } // census: git.abort violation

func abandon(dir string) { run.Git(dir, abandonArgs()...) }

var handlers = map[string]func(string) error{
	"wipe": func(dir string) error { return run.Git(dir, "clean", "-f") }, // census: git.clean violation
}

var atExit []string

func init() { atExit = []string{"git", "stash", "clear"} } // census: git.stash-drop violation

func each[T any](list []T, do func(T)) {
	for _, v := range list {
		do(v)
	}
}

func mapped[T, R any](list []T, change func(T) R) []R {
	var out []R
	for _, v := range list {
		out = append(out, change(v))
	}
	return out
}

func callbacks(dir string, branches []string) {
	modes := []string{"soft", "hard"} // census: git.reset-hard violation
	each(modes, func(mode string) { run.Reset(dir, mode) })
	run.Push(dir, mapped(branches, func(b string) string { return ":" + b })...) // census: git.push-delete violation
}

func leave(merging bool, how string) {
	verb := "rebase"
	if merging {
		verb = "merge"
	}
	run.Git("", verb, "--"+how) // census: git.abort violation uncertain
}

func passesOn(merging bool, how string) { leave(merging, how) }
