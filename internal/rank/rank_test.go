package rank_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

const program = `package main

import ("flag"; "os"; "os/exec"; "path/filepath")

type Session struct{ ID string }

type store struct{ dir string }

func open() *store {
	home, err := os.UserHomeDir()
	if err != nil { panic(err) }
	return &store{dir: filepath.Join(home, ".app")}
}

func (s *store) Drop(x Session) { os.RemoveAll(filepath.Join(s.dir, "sessions", x.ID)) } // <home>/.app/sessions/<Session.ID>, keyed, high

func (s *store) Stop() { os.Remove(s.dir + "/app.pid") } // <home>/.app/app.pid, fixed, low

func unlink(path string) { os.Remove(path) } // <flag --out>, outside, high

func main() {
	out := flag.String("out", "", "the file to write")
	unlink(*out) // <flag --out>, outside, high
	exec.Command("git", "branch", "-D", flag.Arg(0)).Run() // branch <argument 1>, outside, high
	dir, _ := os.MkdirTemp("", "job")
	os.RemoveAll(dir) // <temp>/job<random>, own, low
}
`

func TestAccounts(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{"go.mod": "module example.com/m\ngo 1.26\n", "main.go": program, "destructlint.toml": "version = 1\n[rules]\ndisable = [\"hazard.*\"]\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	r, err := scan.Run(t.Context(), scan.Options{Dir: dir, HostOnly: true})
	if err != nil {
		t.Fatal(err)
	}
	sites := slices.DeleteFunc(r.Sites, func(s site.Site) bool { return s.Status == site.Off })
	if len(sites) != strings.Count(program, "// ") {
		t.Fatalf("%d sites; problems: %v", len(sites), r.Problems)
	}
	for _, s := range sites {
		_, want, _ := strings.Cut(s.Source, "// ")
		if got := fmt.Sprintf("%s, %s, %s", s.Target, s.Origin, s.Risk); got != want {
			t.Errorf("line %d: got %s, want %s", s.Line, got, want)
		}
	}
	if from := sites[0].From; from[0].Line != 10 || from[len(from)-1].Line != sites[0].Line {
		t.Errorf("the steps do not lead from the home directory to the site: %v", from)
	}
}
