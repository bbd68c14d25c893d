//go:build unix

package integration

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// TestInterrupt stops a run that would never end by itself: its go command hangs.
func TestInterrupt(t *testing.T) {
	s := newScratch(t)
	writeSmallModule(s)
	started := filepath.Join(s.dir, "started")
	s.write("bin/go", "#!/bin/sh\necho > '"+started+"' &\nexec sleep 3600\n")
	if err := os.Chmod(filepath.Join(s.dir, "bin/go"), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Mkfifo(started, 0o600); err != nil {
		t.Fatal(err)
	}
	var stderr bytes.Buffer
	cmd := exec.Command(binary(t), "init")
	cmd.Dir, cmd.Stderr, cmd.Env = s.dir, &stderr, append(s.env, "PATH="+filepath.Join(s.dir, "bin")+":"+os.Getenv("PATH"))
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	s.read("started")
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 2 || !strings.Contains(stderr.String(), "interrupted") {
		t.Errorf("%v: %s", err, &stderr)
	}
	if _, err := os.Stat(filepath.Join(s.dir, "destructlint.toml")); err == nil {
		t.Error("an interrupted init wrote a policy")
	}
}
