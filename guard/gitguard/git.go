package gitguard

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A git runs commands in one directory, for the length of one verb.
type git struct {
	ctx    context.Context
	dir    string
	env    []string
	config []string
	input  string
}

func (g git) withEnv(env ...string) git  { g.env = slices.Concat(g.env, env); return g }
func (g git) withInput(input string) git { g.input = input; return g }

func (g git) withConfig(settings ...string) git {
	for _, s := range settings {
		g.config = slices.Concat(g.config, []string{"-c", s})
	}
	return g
}

// toTheEnd is for a change that would do harm if it were cut short.
func (g git) toTheEnd() git { g.ctx = context.WithoutCancel(g.ctx); return g }

// redirects reports whether an inherited variable would aim git at other
// objects, refs or files than those of the directory it runs in.
func redirects(variable string) bool {
	name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
	return slices.Contains([]string{
		"GIT_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX",
		"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH", "GIT_NAMESPACE",
		"GIT_GRAFT_FILE", "GIT_SHALLOW_FILE", "GIT_REPLACE_REF_BASE", "GIT_CONFIG", "GIT_ATTR_SOURCE",
	}, name)
}

// settings overrides configuration that would hide a change or widen a command.
func settings() []string {
	return []string{
		"--no-replace-objects", "--no-optional-locks",
		"-c", "core.fsmonitor=", "-c", "core.ignoreStat=false", "-c", "submodule.recurse=false",
	}
}

// output runs git and returns what it printed. The error leaves out the
// arguments, since a URL among them may hold a password.
func (g git) output(args ...string) (string, error) {
	cmd := exec.CommandContext(g.ctx, "git", slices.Concat(settings(), g.config, args)...)
	cmd.Dir = g.dir
	cmd.Env = append(slices.DeleteFunc(os.Environ(), redirects), g.env...)
	cmd.Stdin = strings.NewReader(g.input)
	cmd.WaitDelay = 10 * time.Second // a child of git's may hold the pipes open
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], errors.Join(err, g.ctx.Err()), bytes.TrimSpace(stderr.Bytes()))
	}
	return string(out), nil
}

func (g git) run(args ...string) error {
	_, err := g.output(args...)
	return err
}

func (g git) line(args ...string) (string, error) {
	out, err := g.output(args...)
	return strings.TrimSuffix(out, "\n"), err
}

// lines splits only at newlines: a ref's name may hold any other kind of space but the plain one.
func (g git) lines(args ...string) ([]string, error) {
	out, err := g.output(args...)
	return splitTerminated(out, "\n"), err
}

// records runs a command whose output is NUL-terminated.
func (g git) records(args ...string) ([]string, error) {
	out, err := g.output(args...)
	return splitTerminated(out, "\x00"), err
}

func splitTerminated(text, end string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, end), end)
}

// ask runs a command that answers no by exit status 1.
func (g git) ask(args ...string) (out string, yes bool, err error) {
	out, err = g.line(args...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 && g.ctx.Err() == nil {
		return "", false, nil
	}
	return out, err == nil, err
}
