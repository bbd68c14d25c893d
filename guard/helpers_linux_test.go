package guard

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

const childVar = "GUARD_TEST_CHILD"

func rerun(t *testing.T, binary string, env ...string) *exec.Cmd {
	cmd := exec.Command(binary, "-test.run=^"+t.Name()+"$", "-test.v")
	cmd.Env = append(append(os.Environ(), childVar+"=1"), env...)
	return cmd
}

func isChild() bool { return os.Getenv(childVar) != "" }

func self(t *testing.T) string {
	binary, err := os.Executable()
	must(t, err)
	return binary
}

func wantPass(t *testing.T, out []byte, err error) {
	t.Helper()
	if err == nil && bytes.Contains(out, []byte("--- SKIP: "+t.Name()+" ")) {
		t.Skipf("%s", out)
	}
	if err != nil || !bytes.Contains(out, []byte("--- PASS: "+t.Name()+" ")) {
		t.Fatalf("%v\n%s", err, out)
	}
}

// unprivileged runs body as a user who is not root, in a new process if need be.
func unprivileged(t *testing.T, body func()) {
	if os.Geteuid() != 0 {
		body()
		return
	}
	const nobody = 65534
	dir, err := os.MkdirTemp("/tmp", "guard-nobody-") // root's own TMPDIR may be closed to others
	must(t, err)
	defer os.RemoveAll(dir)
	program, err := os.ReadFile(self(t))
	must(t, err)
	binary := filepath.Join(dir, "guard.test")
	must(t, os.WriteFile(binary, program, 0o755))
	must(t, os.Chmod(binary, 0o755))
	must(t, os.Chown(dir, nobody, nobody))
	cmd := rerun(t, binary, "TMPDIR="+dir, "GOTMPDIR="+dir, "HOME="+dir)
	cmd.Dir = dir
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	out, err := cmd.CombinedOutput()
	wantPass(t, out, err)
}

// withOwnMounts runs body in a process whose mounts no other process sees.
func withOwnMounts(t *testing.T, body func()) {
	if isChild() {
		body()
		return
	}
	cmd := rerun(t, self(t))
	cmd.SysProcAttr = &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNS}
	if os.Geteuid() != 0 {
		cmd.SysProcAttr.Cloneflags = syscall.CLONE_NEWUSER
		cmd.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
		cmd.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	}
	out, err := cmd.CombinedOutput()
	if cmd.Process == nil {
		cannotMount(t, err)
	}
	wantPass(t, out, err)
}

// cannotMount skips the test, unless the run is one that must be able to mount.
func cannotMount(t *testing.T, err error) {
	t.Helper()
	if os.Getenv("GUARD_TEST_MOUNTS") != "" {
		t.Fatalf("cannot mount: %v", err)
	}
	t.Skipf("cannot mount: %v", err)
}

func mount(t *testing.T, source, target, fsType string, flags uintptr, data string) {
	if err := syscall.Mount(source, target, fsType, flags, data); err != nil {
		cannotMount(t, err)
	}
	t.Cleanup(func() { must(t, syscall.Unmount(target, syscall.MNT_DETACH)) })
}

func modeOf(t *testing.T, path string) os.FileMode {
	t.Helper()
	i, err := os.Lstat(path)
	must(t, err)
	return i.Mode()
}

// chmod changes a mode until the test's directory is to be removed.
func chmod(t *testing.T, path string, mode os.FileMode) {
	must(t, os.Chmod(path, mode))
	t.Cleanup(func() { _ = os.Chmod(path, 0o755) })
}
