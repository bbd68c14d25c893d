package policyfile_test

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/destructlint/destructlint/internal/policyfile"
)

// writerDir names the variable that turns the test binary into a writer.
const writerDir = "POLICYFILE_TEST_DIR"

// writer starts the running test again, as a process that edits the policy in dir.
func writer(t *testing.T, dir string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), writerDir+"="+dir)
	return cmd
}

// A limit on the size of files fails a write midway, as a full disk does.
func TestFailedWriteKeepsThePolicy(t *testing.T) {
	if dir := os.Getenv(writerDir); dir != "" {
		var usual syscall.Rlimit
		must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 16, Max: usual.Max}))
		err := policyfile.Write(dir, []byte(original), []byte(edited))
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
		if !errors.Is(err, syscall.EFBIG) {
			t.Fatalf("got %v", err)
		}
		return
	}
	dir := module(t, original)
	if out, err := writer(t, dir).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	wantText(t, dir, original)
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("the directory holds %v", left)
	}
}

func TestKilledWriterKeepsThePolicy(t *testing.T) {
	if dir := os.Getenv(writerDir); dir != "" {
		for i := range 1000 {
			must(t, addDebt(dir, fmt.Sprint("p.F", i)))
			fmt.Println("written")
		}
		return
	}
	dir, written := module(t, original+"#"+strings.Repeat("x", 1<<18)+"\n"), 0
	for round := range 15 {
		cmd := writer(t, dir)
		out, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		for lines := bufio.NewScanner(out); lines.Scan(); written++ {
			if lines.Text() != "written" {
				t.Errorf("the writer says: %s", lines.Text())
			}
			time.Sleep(time.Duration(round) * 700 * time.Microsecond)
			must(t, cmd.Process.Kill())
		}
		wantError(t, cmd.Wait(), "killed")
		policy, _, err := policyfile.Read(dir)
		if must(t, err); len(policy.Entries) < written {
			t.Fatalf("%d entries were written and %d remain", written, len(policy.Entries))
		}
		if round%2 == 0 {
			policyfile.Recover(dir)
		} else {
			must(t, addDebt(dir, fmt.Sprint("p.G", round)))
			written++
		}
		if left, _ := os.ReadDir(dir); len(left) != 1 {
			t.Fatalf("the directory holds %v", left)
		}
	}
}
