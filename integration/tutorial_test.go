//go:build unix

package integration

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"mvdan.cc/sh/v3/shell"
)

var update = flag.Bool("update", false, "rewrite the output in docs/tutorial.md")

var (
	// A block may follow a line that names its file, as in "`store/store.go`:".
	tutorialBlock = regexp.MustCompile("(?s)(?:`([^`\n]+)`:\n\n)?```(\\w+)\n(.*?)```")

	// An answer is what the user types at a prompt of "review": a key, or a line.
	tutorialAnswer = regexp.MustCompile(`(?m)(\? help > |go back > )(.)$|^(Why is it \w+\? )(.+)$`)
)

// TestTutorial does what docs/tutorial.md says, at a terminal, and holds the page
// to what happens. A "go" or "text" block is a file to write, a "diff" block an
// edit of one, a "toml" block a part of the policy, and a "console" block a
// command with its output.
func TestTutorial(t *testing.T) {
	t.Parallel()
	s, page := newScratch(t), ownFile(t, "docs/tutorial.md")
	got := tutorialBlock.ReplaceAllStringFunc(page, func(block string) string {
		parts := tutorialBlock.FindStringSubmatch(block)
		switch file, kind, body := parts[1], parts[2], parts[3]; kind {
		case "go", "text":
			s.write(file, body)
		case "diff":
			s.applyEdit(file, body)
		case "toml":
			return strings.Replace(block, body, s.tableLike(body), 1)
		case "console":
			return strings.Replace(block, body, s.replay(body), 1)
		}
		return block
	})
	if *update {
		if err := os.WriteFile(filepath.Join(repoRoot(t), "docs/tutorial.md"), []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if d := cmp.Diff(page, got); d != "" {
		t.Errorf("(-page +real); if the text still fits, run: go test -C integration -run Tutorial -update\n%s", d)
	}
}

func (s *scratch) applyEdit(file, diff string) {
	var before, after string
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before += line[1:]
		}
		if line[0] != '-' {
			after += line[1:]
		}
	}
	if !strings.Contains(s.read(file), before) {
		s.t.Fatalf("%s does not hold:\n%s", file, before)
	}
	s.write(file, strings.Replace(s.read(file), before, after, 1))
}

// tableLike returns the table of the policy that opens with the same two lines as shown.
func (s *scratch) tableLike(shown string) string {
	opening := strings.Join(strings.SplitAfter(shown, "\n")[:2], "")
	_, rest, found := strings.Cut(s.read("destructlint.toml")+"\n", opening)
	if !found {
		s.t.Fatalf("the policy has no table that opens with:\n%s", opening)
	}
	rest, _, _ = strings.Cut(rest, "\n\n")
	return opening + rest + "\n"
}

// replay runs the command on the first line of a transcript, gives the answers
// that the rest shows, and returns the real transcript.
func (s *scratch) replay(transcript string) string {
	line, shown, _ := strings.Cut(transcript, "\n")
	args, err := shell.Fields(strings.TrimPrefix(line, "$ destructlint"), nil)
	if err != nil {
		s.t.Fatal(err)
	}
	u, output := s.atTerminal(args...), ""
	for _, answer := range tutorialAnswer.FindAllStringSubmatch(shown, -1) {
		output += u.sees(answer[1] + answer[3])
		if u.types(answer[2] + answer[4]); answer[4] != "" {
			u.types("\r")
		}
	}
	output = strings.ReplaceAll(output+u.seesTheRest(), runtime.GOOS+"/"+runtime.GOARCH, "linux/amd64")
	return line + "\n" + strings.TrimLeft(output, "\n")
}
