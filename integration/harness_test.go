package integration

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// built holds the programs under test, which are built once for all tests.
var built struct {
	dir                    string
	destructlint, golangci func() (string, error)
}

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "destructlint-integration-")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer os.RemoveAll(dir)
	built.dir = dir
	built.destructlint = sync.OnceValues(func() (string, error) { return buildProgram("..", "./cmd/destructlint") })
	built.golangci = sync.OnceValues(func() (string, error) { return buildProgram(".", "./golangci-lint") })
	m.Run()
}

func buildProgram(module, pkg string) (string, error) {
	path := filepath.Join(built.dir, filepath.Base(pkg))
	if out, err := exec.Command("go", "build", "-C", module, "-o", path, pkg).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", pkg, err, out)
	}
	return path, nil
}

// binary returns the path of a freshly built destructlint.
func binary(t *testing.T) string {
	t.Helper()
	path, err := built.destructlint()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// golangciBinary returns the path of golangci-lint with the plugin.
func golangciBinary(t *testing.T) string {
	t.Helper()
	path, err := built.golangci()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func repoRoot(t *testing.T) string {
	t.Helper()
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	return root
}

// A scratch is a directory of the test's own, in which programs are run.
type scratch struct {
	t   *testing.T
	dir string
	env []string
}

// newScratch keeps Go's caches, and points HOME and git's config at the test.
func newScratch(t *testing.T) *scratch {
	t.Helper()
	s := &scratch{t: t, dir: t.TempDir(), env: os.Environ()}
	home := t.TempDir()
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOPATH", "GOPROXY", "GOFLAGS"} {
		s.env = append(s.env, name+"="+strings.TrimSpace(s.must("go", "env", name)))
	}
	s.env = append(s.env, "HOME="+home, "XDG_CONFIG_HOME="+home, "GIT_CONFIG_GLOBAL="+filepath.Join(home, "gitconfig"),
		"GIT_CONFIG_NOSYSTEM=1", "GOLANGCI_LINT_CACHE="+filepath.Join(home, "golangci"))
	s.must("go", "telemetry", "off")
	return s
}

// in returns the same scratch with a subdirectory as its working directory.
func (s *scratch) in(dir string) *scratch {
	return &scratch{t: s.t, dir: filepath.Join(s.dir, dir), env: s.env}
}

func (s *scratch) run(program string, args ...string) (output string, code int) {
	s.t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = s.dir, append(s.env[:len(s.env):len(s.env)], "PWD="+s.dir)
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		s.t.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

func (s *scratch) must(program string, args ...string) string {
	s.t.Helper()
	out, code := s.run(program, args...)
	if code != 0 {
		s.t.Fatalf("%s %s: exit %d\n%s", program, strings.Join(args, " "), code, out)
	}
	return out
}

func (s *scratch) read(name string) string {
	s.t.Helper()
	content, err := os.ReadFile(filepath.Join(s.dir, name))
	if err != nil {
		s.t.Fatal(err)
	}
	return string(content)
}

func (s *scratch) write(name, content string) {
	s.t.Helper()
	path := filepath.Join(s.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		s.t.Fatal(err)
	}
}

func (s *scratch) remove(name string) {
	s.t.Helper()
	if err := os.Remove(filepath.Join(s.dir, name)); err != nil {
		s.t.Fatal(err)
	}
}

// copyFrom copies a directory of this repository into the scratch.
func (s *scratch) copyFrom(dir string) {
	s.t.Helper()
	if err := os.CopyFS(s.dir, os.DirFS(filepath.Join(repoRoot(s.t), dir))); err != nil {
		s.t.Fatal(err)
	}
}
