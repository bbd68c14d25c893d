package review

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/shell"

	"github.com/destructlint/destructlint/internal/site"
)

// editorCommand returns the words that open the user's editor at the start of a span.
func editorCommand(getenv func(string) string, at site.Span) ([]string, error) {
	editor := cmp.Or(getenv("VISUAL"), getenv("EDITOR"))
	words := []string{editor}
	if _, err := exec.LookPath(editor); err != nil { // it has arguments, as in "code --wait"
		if words, err = shell.Fields(editor, getenv); err != nil {
			return nil, fmt.Errorf("the editor %q is no command: %w", editor, err)
		}
	}
	if len(words) == 0 {
		return nil, errors.New("no editor is named; set EDITOR")
	}
	line := strconv.Itoa(at.Line)
	switch program := filepath.Base(words[0]); strings.TrimSuffix(program, filepath.Ext(program)) {
	case "code", "code-insiders", "codium", "cursor":
		return append(words, "--goto", at.File+":"+line), nil
	case "subl", "zed", "hx":
		return append(words, at.File+":"+line), nil
	case "goland", "idea", "mate":
		return append(words, "--line", line, at.File), nil
	case "notepad":
		return append(words, at.File), nil
	}
	return append(words, "+"+line, at.File), nil
}

// edit opens the editor at the site, and follows what is changed there.
func (s *session) edit(current *site.Site) error {
	words, err := editorCommand(s.Getenv, current.Span)
	if err != nil {
		return refusal{err}
	}
	editor := exec.Command(words[0], words[1:]...)
	editor.Dir, editor.Env = s.View.Dir, s.Env
	editor.Stdin, editor.Stdout, editor.Stderr = s.In, s.Out, s.Out
	if err := s.terminal.lend(editor.Run); err != nil {
		return refusal{fmt.Errorf("%s: %w", words[0], err)}
	}
	if s.changed() {
		return s.rescan()
	}
	return nil
}
