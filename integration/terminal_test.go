//go:build unix

package integration

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"
)

// A user sits at a pseudo-terminal in which destructlint runs.
type user struct {
	t        *testing.T
	cmd      *exec.Cmd
	keyboard *os.File
	tty      *os.File
	mode     term.State // of the terminal before the program started
	output   chan string
	written  string // all output so far
	seen     int    // how much of its text has been read
}

func (s *scratch) atTerminal(args ...string) *user {
	s.t.Helper()
	u := &user{t: s.t, cmd: exec.Command(binary(s.t), args...), output: make(chan string, 1024)}
	var err error
	if u.keyboard, u.tty, err = pty.Open(); err != nil {
		s.t.Fatal(err)
	}
	if err := pty.Setsize(u.tty, &pty.Winsize{Rows: 40, Cols: 100}); err != nil {
		s.t.Fatal(err)
	}
	u.mode = u.currentMode()
	u.cmd.Dir, u.cmd.Env = s.dir, append(s.env[:len(s.env):len(s.env)], "TERM=xterm", "NO_COLOR=")
	u.cmd.Stdin, u.cmd.Stdout, u.cmd.Stderr = u.tty, u.tty, u.tty
	u.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := u.cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() {
		u.cmd.Process.Kill()
		u.tty.Close()
		u.keyboard.Close()
	})
	go func() {
		defer close(u.output)
		for buffer := make([]byte, 4096); ; {
			n, err := u.keyboard.Read(buffer)
			if err != nil {
				return
			}
			u.output <- string(buffer[:n])
		}
	}()
	return u
}

func (u *user) currentMode() term.State {
	mode, err := term.GetState(int(u.tty.Fd()))
	if err != nil {
		u.t.Fatal(err)
	}
	return *mode
}

// transient matches what leaves no text on the screen: the progress line once it is
// erased, colours and modes.
var transient = regexp.MustCompile("(\r\x1b\\[K[^\r]*)*\r\x1b\\[K|\x1b\\[[0-9;?]*[a-zA-Z]|\r")

// sees waits for each of the texts in turn, and returns what was shown up to the end of the last.
func (u *user) sees(texts ...string) (shown string) {
	u.t.Helper()
	for _, text := range texts {
		for !strings.Contains(u.unread(), text) {
			if !u.waitForOutput() {
				u.t.Fatalf("%q did not come after:\n%s", text, u.unread())
			}
		}
		end := strings.Index(u.unread(), text) + len(text)
		shown += u.unread()[:end]
		u.seen += end
	}
	return shown
}

// seesTheRest waits for the program to end by itself.
func (u *user) seesTheRest() string {
	u.tty.Close() // the output ends when nobody holds the terminal open
	for u.waitForOutput() {
	}
	return u.unread()
}

func (u *user) unread() string { return transient.ReplaceAllString(u.written, "")[u.seen:] }

func (u *user) waitForOutput() bool {
	select {
	case more, open := <-u.output:
		u.written += more
		return open
	case <-time.After(time.Minute):
		return false
	}
}

func (u *user) types(keys string) {
	u.t.Helper()
	if _, err := u.keyboard.WriteString(keys); err != nil {
		u.t.Fatal(err)
	}
}

// exits waits for the end of the program, which must leave the terminal as it found it.
func (u *user) exits(code int) {
	u.t.Helper()
	if err := u.cmd.Wait(); u.cmd.ProcessState.ExitCode() != code {
		u.t.Errorf("want exit %d, got %v", code, err)
	}
	if u.currentMode() != u.mode {
		u.t.Error("the terminal is left in another mode")
	}
}
