package review

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// errAskAgain ends an action that has changed nothing, as when the user cancels it.
var errAskAgain = errors.New("ask again")

// A terminal is the user's keyboard and screen, in raw mode. Writes go through
// the line editor, which ends lines as that mode needs.
type terminal struct {
	*term.Terminal
	keys    *keyboard
	in, out *os.File
	cooked  *term.State
}

func openTerminal(ctx context.Context, in, out *os.File) (t *terminal, err error) {
	t = &terminal{keys: &keyboard{ctx: ctx, file: in}, in: in, out: out}
	t.Terminal = t.newLineEditor()
	return t, t.resume()
}

func (t *terminal) newLineEditor() *term.Terminal {
	return term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{t.keys, t.out}, "")
}

func (t *terminal) resume() (err error) {
	t.cooked, err = term.MakeRaw(int(t.in.Fd()))
	t.SetBracketedPasteMode(err == nil)
	return err
}

func (t *terminal) close() error {
	t.SetBracketedPasteMode(false)
	return term.Restore(int(t.in.Fd()), t.cooked)
}

// lend gives the terminal its usual mode while work runs, so that another program
// can use it and Ctrl-C is a signal again.
func (t *terminal) lend(work func() error) error {
	if err := t.close(); err != nil {
		return err
	}
	return errors.Join(work(), t.resume())
}

// size is zero for a terminal that does not tell it.
func (t *terminal) size() (columns, rows int) {
	columns, rows, _ = term.GetSize(int(t.out.Fd()))
	return columns, rows
}

func (t *terminal) say(text string) { fmt.Fprintln(t, text) }

// askKey waits for a printable key, Ctrl-C or Ctrl-D.
func (t *terminal) askKey(prompt string) (byte, error) {
	fmt.Fprint(t, prompt)
	key, err := t.keys.key()
	if key >= ' ' {
		fmt.Fprintf(t, "%c", key)
	}
	t.say("")
	return key, err
}

// askLine reads a line with the usual editing keys, and earlier lines under the up arrow.
func (t *terminal) askLine(prompt string) (string, error) {
	if columns, rows := t.size(); columns > 0 {
		if err := t.SetSize(columns, rows); err != nil {
			return "", err
		}
	}
	t.SetPrompt(prompt)
	line, err := t.ReadLine()
	if errors.Is(err, term.ErrPasteIndicator) {
		err = nil
	}
	if err == io.EOF { // Ctrl-C or Ctrl-D, after which the editor would keep what was typed
		history := t.History
		t.Terminal = t.newLineEditor()
		t.History = history
		t.say("")
		return "", errAskAgain
	}
	return strings.TrimSpace(line), err
}
