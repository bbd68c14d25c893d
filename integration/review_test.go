//go:build unix

package integration

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const reviewedSource = `package app

import "os"

func Stop() error { return os.Remove("/run/app.pid") }

func Wipe(dir string) error {
	if dir == "" {
		return nil
	}
	return os.RemoveAll(dir)
}

func Empty(dir string) error { return os.RemoveAll(dir) }
`

const prompt = "? help > "

// adopted returns a module whose sites are all debt.
func adopted(t *testing.T, source string) *scratch {
	t.Parallel()
	s := newScratch(t)
	s.write("go.mod", "module example.com/app\n\ngo 1.26\n")
	s.write("app.go", source)
	s.env = append(s.env, "VISUAL=", "EDITOR=")
	s.must(binary(t), "init")
	return s
}

func (s *scratch) wantInPolicy(text string, times int) {
	s.t.Helper()
	if policy := s.read("destructlint.toml"); strings.Count(policy, text) != times {
		s.t.Errorf("want %q %d times in:\n%s", text, times, policy)
	}
}

func TestReviewSavesEachDecisionAtOnce(t *testing.T) {
	s := adopted(t, reviewedSource)
	u := s.atTerminal("review")
	u.sees("1 of 3", "debt[", prompt)
	u.types("r")
	u.sees("No reason has been given yet.", prompt)
	u.types("ysafe\r")
	u.sees("is a placeholder")
	u.types("Only holds \"built\" filez\x7fs, 世界.\r")
	u.sees("Saved the approval.", "2 of 3", "Last reason: Only holds", prompt)
	const reason = `reason = "Only holds \"built\" files, 世界."`
	s.wantInPolicy(reason, 1)
	u.types("r")
	u.sees("3 of 3", prompt)
	u.types("\x03")
	u.sees("You settled 2 sites.", "1 site left to review", "interrupted")
	u.exits(2)
	s.wantInPolicy(reason, 2)
	s.must(binary(t), "check")

	u = s.atTerminal("review")
	u.sees("1 of 1", prompt)
	if err := u.cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	u.exits(2)
}

func TestReviewMovesAndUndoes(t *testing.T) {
	s := adopted(t, reviewedSource)
	before := s.read("destructlint.toml")
	u := s.atTerminal("review")
	u.sees("1 of 3", prompt)
	// Neither an arrow nor pasted text is an answer.
	u.types("\x1b[A\x1b[200~you query\x1b[201~\rn")
	u.sees("2 of 3", prompt)
	u.types("b")
	u.sees("1 of 3", prompt)
	u.types("yhalf a thought\x03")
	u.sees("half a thought", prompt)
	u.types("yA whole thought now.\rr")
	u.sees("3 of 3", prompt)
	s.wantInPolicy(`"A whole thought now."`, 2)
	u.types("uu")
	u.sees("taken back", "2 of 3", "taken back", "1 of 3", prompt)
	u.types("x")
	u.sees("open your editor", prompt)
	u.types("nnn")
	u.sees("3 sites left to review")
	u.exits(0)
	if after := s.read("destructlint.toml"); after != before {
		t.Errorf("the policy was\n%s\nand is\n%s", before, after)
	}
}

func TestReviewFollowsTheEditor(t *testing.T) {
	s := adopted(t, reviewedSource)
	s.must(binary(t), "allow", "--func", "Empty", "--reason", "It is out of the way.")
	// The editor says what it was given, and saves the file that the user names.
	s.write("my editor", "#!/bin/sh\necho \"editing $1 $2 ${3##*/}\"\nread -r name\ncp \"$name\" \"$3\"\n")
	if err := os.Chmod(filepath.Join(s.dir, "my editor"), 0o755); err != nil {
		t.Fatal(err)
	}
	s.write("broken", "package app\nfunc {")
	s.write("changed", strings.Replace(reviewedSource, "os.RemoveAll(dir)", `os.RemoveAll(dir + "/build")`, 1))
	s.env = append(s.env, "EDITOR='./my editor' --wait")
	u := s.atTerminal("review", "--rule", "fs.remove-all")
	u.sees("1 of 1", prompt)
	u.types("e")
	u.sees("editing --wait +11 app.go")
	u.types("broken\r")
	u.sees("could not all be read", prompt)
	u.types("yThis is for the old code.\r")
	u.sees("That was not saved.", prompt)
	u.types("e")
	u.sees("editing")
	u.types("changed\r")
	u.sees("violation[fs.remove-all]", `dir + "/build"`, "no longer holds", "p repin", prompt)
	u.types("p")
	u.sees("Saved the new pin.", "debt[fs.remove-all]", prompt)
	u.types("q")
	u.exits(0)
	s.wantInPolicy("old code", 0)
	s.must(binary(t), "check")
}

func TestReviewKeepsAnotherWritersEdit(t *testing.T) {
	s := adopted(t, reviewedSource)
	u := s.atTerminal("review")
	u.sees(prompt)
	s.write("destructlint.toml", "# A colleague's note.\n"+s.read("destructlint.toml"))
	u.types("yIt is read with care.\r")
	u.sees("That was not saved.", "1 of 3", prompt)
	u.types("rq")
	u.exits(0)
	s.wantInPolicy("A colleague's note.", 1)
	s.wantInPolicy("It is read with care.", 1)
}

func TestReviewTakesTheRulesOfOneCallTogether(t *testing.T) {
	s := adopted(t, `package app

import "os/exec"

func Reset() error { return exec.Command("sh", "-c", "rm -r out; git reset --hard").Run() }
`)
	u := s.atTerminal("review", "--rule", "git.*")
	u.sees("1 of 1", prompt)
	u.types("yIt works on a copy.\r")
	u.sees("You settled 1 site.")
	u.exits(0)
	s.wantInPolicy("It works on a copy.", 1)

	s.write("destructlint.toml", "version = 2\n")
	u = s.atTerminal("review")
	u.sees("1 of 1", "2 sites in one call", "Also", prompt)
	u.types("yIt works on a copy.\r")
	u.sees("You settled 2 sites.", "Nothing is left")
	u.exits(0)
	s.wantInPolicy("It works on a copy.", 2)
}

func TestReviewShowsAllThatADeclarationCovers(t *testing.T) {
	s := adopted(t, `package app

import "os"

func dataDir() string { return "/var/lib/app" }

func Reset() error { return os.RemoveAll(dataDir() + "/notes") }

func Stop() error { return os.Remove(dataDir() + "/app.pid") }

func Clean() error { return os.Remove(dataDir() + "/worker.pid") }
`)
	u := s.atTerminal("review")
	u.sees("1 of 3, high risk", "app.Reset", prompt)
	u.types("yThe user asked for a reset.\rd")
	u.sees("1  all below app.dataDir: 3 sites (1 high", "2  any file named *.pid: 2 sites", "go back > ")
	u.types("2")
	u.sees("app.go:9", "app.go:11", "Only you can know")
	u.types("Written anew at each start.\r")
	u.sees("You settled 3 sites.", "Nothing is left to review.")
	u.exits(0)
	s.wantInPolicy(`name = "*.pid"`, 1)
	s.wantInPolicy("[[debt]]", 0)
	s.must(binary(t), "check")
}

func TestListOnATerminal(t *testing.T) {
	s := adopted(t, reviewedSource)
	s.write("app_test.go", "package app\n\nimport \"os\"\n\nfunc clean() { os.Remove(\"x\") }\n")
	u := s.atTerminal("list")
	if shown := u.sees("== high risk", "os.RemoveAll", "== low risk", "app.pid", "1 site left out as off or proven", "4 sites: "); strings.Contains(shown, "app_test.go") {
		t.Errorf("a site that is off is shown:\n%s", shown)
	}
	u.exits(0)
	for _, args := range [][]string{{"--all"}, {"--status", "off"}, {"--format", "json"}} {
		u = s.atTerminal(append([]string{"list"}, args...)...)
		u.sees("app_test.go")
		u.exits(0)
	}
	u = s.atTerminal("list", "--format", "html")
	u.sees("> sites.html")
	u.exits(2)
}
