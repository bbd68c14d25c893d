package integration

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const modulePath = "github.com/destructlint/destructlint"

// withLocalOrigin tags a copy of the work tree, and has the go command fetch the
// module from there with git. Other modules come from the machine's cache.
func withLocalOrigin(t *testing.T) *scratch {
	s := newScratch(t)
	origin := &scratch{t: t, dir: t.TempDir(), env: s.env}
	origin.must("git", "init", "-q")
	origin.must("git", "--work-tree", repoRoot(t), "add", "--all")
	origin.must("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Release")
	origin.must("git", "tag", "v0.0.1")
	s.must("git", "config", "--global", "url.file://"+origin.dir+".insteadOf", "https://"+modulePath)
	goEnv := strings.Fields(s.must("go", "env", "GOMODCACHE", "GOPROXY"))
	s.env = append(s.env, "GOPRIVATE="+modulePath, "GONOSUMDB=*", "GOFLAGS=-modcacherw -buildvcs=false", "GIT_ALLOW_PROTOCOL=file",
		"GOPROXY=file://"+filepath.Join(goEnv[0], "cache", "download")+","+goEnv[1], "GOMODCACHE="+t.TempDir(), "GOBIN="+t.TempDir())
	return s
}

func TestInstalledFromGit(t *testing.T) {
	t.Parallel()
	s := withLocalOrigin(t)
	finds := func(how, program string, args ...string) {
		t.Helper()
		if out, code := s.run(program, args...); code != 1 || !strings.Contains(out, "lib/lib.go:6") {
			t.Errorf("%s: exit %d\n%s", how, code, out)
		}
	}
	writeSmallModule(s)
	finds("a built binary", binary(t), "check")

	s.must("go", "install", modulePath+"/cmd/destructlint@v0.0.1")
	installed := filepath.Join(strings.TrimSpace(s.must("go", "env", "GOBIN")), "destructlint")
	finds("go install", installed, "check")
	if out := s.must(installed, "--version"); out != "destructlint v0.0.1\n" {
		t.Errorf("--version prints %q", out)
	}

	s.must("go", "get", "-tool", modulePath+"/cmd/destructlint@v0.0.1")
	finds("go tool", "go", "tool", "destructlint", "check")

	s.write("lib/lib.go", "package lib\n"+recipe(t, "docs/routing.md", "package plugins"))
	s.write("app/app.go", "package app\n")
	s.write("jobs/jobs.go", "package jobs\n"+recipe(t, "docs/routing.md", "package jobs"))
	s.write("gatetest/gate_test.go", "package gatetest\n"+recipe(t, "docs/gate.md", "package gatetest"))
	s.must("go", "get", "-t", "./...")
	s.must("go", "test", "./gatetest")
	s.write("lib/lib.go", wrapperSource)
	finds("package gate", "go", "test", "./gatetest")
}

func TestGatePackageIsNeverCached(t *testing.T) {
	t.Parallel()
	s := newScratch(t)
	repo := &scratch{t: t, dir: repoRoot(t)}
	_, requirements, _ := strings.Cut(repo.read("go.mod"), "\n")
	s.write("go.mod", "module example.com/m\n"+requirements+"\nrequire "+modulePath+" v0.0.0\nreplace "+modulePath+" => "+repo.dir+"\n")
	s.write("go.sum", repo.read("go.sum"))
	s.write("lib/doc.go", "package lib\n")
	s.write("gatetest/gate_test.go", "package gatetest\n"+recipe(t, "docs/gate.md", "package gatetest"))
	backdate(s)
	s.must("go", "test", "./gatetest")
	if out := s.must("go", "test", "./gatetest"); strings.Contains(out, "(cached)") {
		t.Errorf("the second run came from the cache:\n%s", out)
	}
	s.write("fresh/lib.go", wrapperSource)
	if out, code := s.run("go", "test", "./gatetest"); code == 0 || !strings.Contains(out, "fresh/lib.go:6") {
		t.Errorf("with a new package: exit %d\n%s", code, out)
	}
}

// backdate ages every file, since go test never caches what read a fresh one.
func backdate(s *scratch) {
	old, err := os.Stat(filepath.Join(repoRoot(s.t), "go.mod"))
	if err == nil {
		err = filepath.Walk(s.dir, func(path string, _ os.FileInfo, _ error) error {
			return os.Chtimes(path, old.ModTime().AddDate(0, 0, -1), old.ModTime().AddDate(0, 0, -1))
		})
	}
	if err != nil {
		s.t.Fatal(err)
	}
}

func TestReadmeExample(t *testing.T) {
	s := newScratch(t)
	s.dir = repoRoot(t)
	const line = "go run ./cmd/destructlint -C examples check"
	if !strings.Contains(s.read("README.md"), line) {
		t.Fatalf("the README no longer says %q", line)
	}
	out, code := s.run("go", strings.Fields(line)[1:]...)
	for _, rule := range []string{"fs.remove-all", "hazard.unchecked-name", "git.reset-hard"} {
		if code != 1 || !strings.Contains(out, rule) {
			t.Errorf("exit %d, want 1 with %s:\n%s", code, rule, out)
		}
	}
}
