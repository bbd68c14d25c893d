package gitguard

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/destructlint/destructlint/guard"
	"github.com/google/go-cmp/cmp"
)

// TestMain keeps every git in this package's tests and examples away from the user's own settings.
func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "gitguard-home-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(home)
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "GIT_") {
			os.Unsetenv(name)
		}
	}
	config := filepath.Join(home, ".gitconfig")
	if err := os.WriteFile(config, []byte("[user]\nname = test\nemail = test@invalid\n[init]\ndefaultBranch = main\ntemplateDir =\n"), 0o644); err != nil {
		log.Fatal(err)
	}
	for name, value := range map[string]string{
		"HOME": home, "XDG_CONFIG_HOME": home, "GIT_CONFIG_GLOBAL": config, "GIT_CONFIG_NOSYSTEM": "1",
		"GIT_ALLOW_PROTOCOL": "file", "GIT_CEILING_DIRECTORIES": os.TempDir(),
	} {
		os.Setenv(name, value)
	}
	m.Run()
}

// A site is a directory in which a test runs git and writes files.
type site struct {
	*testing.T
	dir string
}

func (s site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s site) at(name string) site { return site{s.T, filepath.Join(s.dir, name)} }

func (s site) try(args ...string) (string, error) {
	cmd := exec.Command("git", args...)
	cmd.Dir = s.dir
	out, err := cmd.CombinedOutput()
	return strings.TrimSuffix(string(out), "\n"), err
}

func (s site) git(args ...string) string {
	s.Helper()
	out, err := s.try(args...)
	if err != nil {
		s.Fatalf("git %q: %v\n%s", args, err, out)
	}
	return out
}

func (s site) write(name, content string) {
	s.Helper()
	s.must(os.MkdirAll(filepath.Dir(s.at(name).dir), 0o755))
	s.must(os.WriteFile(s.at(name).dir, []byte(content), 0o644))
}

func (s site) commit(name, content string) string {
	s.Helper()
	s.write(name, content)
	s.git("add", "--force", "--", name)
	s.git("commit", "-qm", "Change "+name)
	return s.git("rev-parse", "HEAD")
}

// files returns the content of every file outside .git, and the target of every link.
func (s site) files() map[string]string {
	s.Helper()
	all := map[string]string{}
	s.must(filepath.WalkDir(s.dir, func(path string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.Name() == ".git" && d.IsDir():
			return fs.SkipDir
		case d.IsDir() || d.Name() == ".git":
			return nil
		}
		name := filepath.ToSlash(path[len(s.dir)+1:])
		if d.Type() == fs.ModeSymlink {
			all[name], err = os.Readlink(path)
			return err
		}
		data, err := os.ReadFile(path)
		all[name] = string(data)
		return err
	}))
	return all
}

// state returns everything that a refusal must leave alone.
func (s site) state() []any {
	s.Helper()
	return []any{s.files(), s.git("show-ref", "--head"), s.git("ls-files", "--stage", "-v")}
}

func (s site) equal(got, want any) {
	s.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		s.Fatalf("(-want +got):\n%s", diff)
	}
}

func (s site) expect(outcome guard.Outcome, reason error) func(guard.Verdict, error) guard.Verdict {
	return func(v guard.Verdict, err error) guard.Verdict {
		s.Helper()
		if v.Outcome != outcome || !errors.Is(err, reason) || err != nil && !strings.Contains(err.Error(), v.Path) {
			s.Fatalf("got %v, error %v; want %v, error %v", v, err, outcome, reason)
		}
		return v
	}
}

// kept checks that a verb fails for the reason given, or any if that is nil, and changes nothing.
func (s site) kept(reason error, verb func() (guard.Verdict, error)) {
	s.Helper()
	was := s.state()
	v, err := verb()
	if err == nil {
		s.Fatalf("no error: %v", v)
	}
	if reason == nil {
		reason = err
	}
	s.expect(guard.Kept, reason)(v, err)
	s.equal(s.state(), was)
}

// rehearsed checks a dry run's outcome, and that it changes nothing, not even in .git.
func (s site) rehearsed(outcome guard.Outcome, verb func() (guard.Verdict, error)) {
	s.Helper()
	statuses := func() map[string]string {
		all := map[string]string{}
		s.must(filepath.Walk(s.dir, func(path string, i fs.FileInfo, err error) error {
			if err == nil {
				all[path] = fmt.Sprint(i.Size(), i.ModTime())
			}
			return err
		}))
		return all
	}
	was := statuses()
	s.expect(outcome, nil)(verb())
	s.equal(statuses(), was)
}

// filter gives a file a clean filter, and a smudge filter if that is not empty.
func (s site) filter(name, clean, smudge string) {
	s.Helper()
	site{s.T, s.git("rev-parse", "--path-format=absolute", "--git-common-dir")}.write("info/attributes", name+" filter=test\n")
	s.git("config", "filter.test.clean", clean)
	if smudge != "" {
		s.git("config", "filter.test.smudge", smudge)
	}
}

// saved checks that a backup holds the contents, by revision suffix: ":file", "^2:staged".
func (s site) saved(v guard.Verdict, want map[string]string) {
	s.Helper()
	s.git("reflog", "expire", "--expire=now", "--all")
	s.git("prune")
	for suffix, content := range want {
		s.equal(s.git("cat-file", "blob", v.SavedAt+suffix), content)
	}
}

// cloned returns an upstream repository and a clone of it.
func cloned(t *testing.T) (up, work site) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	top := site{t, dir}
	top.must(err)
	top.git("init", "-q", "up")
	top.at("up").write("d/f", "one")
	top.at("up").write(".gitignore", "*.log\n")
	top.at("up").git("add", ".")
	top.at("up").commit("a", "one")
	top.git("clone", "-q", "up", "work")
	return top.at("up"), top.at("work")
}
