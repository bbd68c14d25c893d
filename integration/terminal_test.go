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
	unread   string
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

var controlSequence = regexp.MustCompile("\x1b\\[[0-9;?]*[a-zA-Z]|\r")

// sees waits for each of the texts in turn, and returns what was shown up to the end of the last.
func (u *user) sees(texts ...string) (shown string) {
	u.t.Helper()
	for _, text := range texts {
		for !strings.Contains(u.unread, text) {
			select {
			case more, open := <-u.output:
				if !open {
					u.t.Fatalf("the program ended without %q:\n%s", text, u.unread)
				}
				u.unread = controlSequence.ReplaceAllString(u.unread+more, "")
			case <-time.After(time.Minute):
				u.t.Fatalf("still waiting for %q after:\n%s", text, u.unread)
			}
		}
		end := strings.Index(u.unread, text) + len(text)
		shown, u.unread = shown+u.unread[:end], u.unread[end:]
	}
	return shown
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
