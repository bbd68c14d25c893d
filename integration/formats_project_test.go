package integration

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// A project is a git repository with a module in app/ that has adopted the
// tool, checked out on a branch of main.
type project struct{ scratch }

func newProject(t *testing.T) *project {
	t.Helper()
	p := &project{*newScratch(t)}
	// What a real CI job sets must not reach the job under test.
	p.env = slices.DeleteFunc(p.env, func(v string) bool { return strings.HasPrefix(v, "GITHUB_") || strings.HasPrefix(v, "CI_") })
	p.env = append(p.env, "GIT_AUTHOR_NAME=t", "GIT_AUTHOR_EMAIL=t@example.com", "GIT_COMMITTER_NAME=t", "GIT_COMMITTER_EMAIL=t@example.com")
	p.write("app/go.mod", "module example.com/app\n\ngo 1.26\n")
	p.write("app/app.go", "package app\n")
	p.write("app/destructlint.toml", "version = 1\n")
	p.exits(0, "git", "init", "-q", "-b", "main")
	p.exits(0, "git", "add", ".")
	p.exits(0, "git", "commit", "-qm", "first")
	p.exits(0, "git", "update-ref", "refs/remotes/origin/main", "HEAD")
	p.exits(0, "git", "switch", "-qc", "topic")
	return p
}

// addSite adds a file with a violation at line 5, column 37.
func (p *project) addSite(name, suffix string) {
	p.write("app/"+name, "package app\n\nimport \"os\"\n\nfunc Tidy(dir string) bool { return os.Remove(dir + \""+suffix+"\") == nil }\n")
}

// exits demands an exit code of a program, and returns its standard output.
func (p *project) exits(code int, program string, args ...string) string {
	p.t.Helper()
	return p.pipe("", code, program, args...)
}

func (p *project) pipe(input string, code int, program string, args ...string) string {
	p.t.Helper()
	var stderr strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stderr = p.dir, p.env, strings.NewReader(input), &stderr
	out, err := cmd.Output()
	if cmd.ProcessState == nil || cmd.ProcessState.ExitCode() != code {
		p.t.Fatalf("%s %q: want exit %d, got %v\n%s%s", program, args, code, err, out, &stderr)
	}
	return string(out)
}

// installed returns the path of a program. Only CI insists that it is there.
func installed(t *testing.T, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatalf("%s is not on PATH, and CI=true", program)
	} else if err != nil {
		t.Skipf("%s is not on PATH; .ci/run shows how to install it", program)
	}
	return path
}

func wantAll(t *testing.T, got string, want ...string) {
	t.Helper()
	for _, text := range want {
		if !strings.Contains(got, text) {
			t.Errorf("missing %q in\n%s", text, got)
		}
	}
}
