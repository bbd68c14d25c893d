package guard

import (
	"bytes"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestPermissions(t *testing.T) {
	unprivileged(t, func() {
		start := layout{"d/a": "a", "d/sub/b": "b"}
		for name, mode := range map[string]os.FileMode{"d/sub/b": 0, "d/sub": 0o300, "d/sub/": 0o500, "d/sub/.": 0o600, ".": 0o500} {
			r := newRoot(t, start)
			proof, path := listed(t, r, "d"), r.Path(".")+"/"+name
			must(t, os.Chmod(path, mode))
			expect(t, Kept, fs.ErrPermission)(r.Remove("d", proof))
			must(t, os.Chmod(strings.TrimSuffix(path, "/."), 0o755))
			wantTree(t, r, start)
		}
	})
}

func TestPermissionsOfOtherVerbs(t *testing.T) {
	unprivileged(t, func() {
		r := newRoot(t, layout{"secret": "mine", "locked/f": "old", "w/job/closed/f": "mine"})
		age(t, r)
		must(t, os.Chmod(r.Path("secret"), 0))
		chmod(t, r.Path("locked"), 0o500)
		chmod(t, r.Path("w/job/closed"), 0)

		_, _, err := r.Read("secret", 100)
		wantError(t, err, fs.ErrPermission)
		_, err = r.Manifest("w")
		wantError(t, err, fs.ErrPermission)
		expect(t, Kept, fs.ErrPermission)(r.Remove("w", UnprovenForce()))
		expect(t, Kept, fs.ErrPermission)(r.Remove("w/job/closed/f", UnprovenForce()))
		expect(t, Kept, fs.ErrPermission)(r.Replace("locked/f", nil, snapshotOf(t, r, "locked/f")))
		swept, err := r.Trash("trash", time.Hour).Sweep("w", livePaths(), time.Hour)
		expect(t, Kept, fs.ErrPermission)(swept[0], err)

		p := r.Plan()
		p.Create("first", nil, 0o644)
		p.Create("locked/new/f", nil, 0o644)
		_, err = p.Apply()
		wantError(t, err, fs.ErrPermission)
		expect(t, Absent, nil)(r.Remove("first", Proof{}))

		v := expect(t, Moved, nil)(r.Remove("secret", Content([]byte("mine")), Backup("b")))
		wantEqual(t, modeOf(t, v.SavedAt), 0)

		temp := tempWith(t, r, layout{"cache/f": ""})
		must(t, os.Chmod(r.Path(temp+"/cache"), 0o500))
		expect(t, Removed, nil)(r.RemoveTemp(temp))
	})
}

func TestMountPoints(t *testing.T) {
	withOwnMounts(t, func() {
		r := newRoot(t, layout{"a/f": "", "a/m/": "", "b/m/": "", "c/m": "", "data/f": "mine"})
		mount(t, "tmpfs", r.Path("a/m"), "tmpfs", 0, "")
		mount(t, r.Path("data"), r.Path("b/m"), "", syscall.MS_BIND, "")
		mount(t, r.Path("data/f"), r.Path("c/m"), "", syscall.MS_BIND, "")
		forbidSteps(t, r)
		for _, name := range []string{"a", "a/m", "b", "b/m", "c", "c/m"} {
			expect(t, Kept, ErrRefused)(r.Remove(name, UnprovenForce()))
			expect(t, Kept, ErrRefused)(r.Remove(name, Proof{}, Backup("bak")))
			expect(t, Kept, ErrRefused)(r.Trash("trash", time.Hour).Quarantine(name))
		}
		expect(t, Kept, ErrRefused)(r.Move("data", "a/m/data"))
		expect(t, Kept, ErrRefused)(r.Remove("data", Proof{}, Backup("a/m/bak")))
		expect(t, Kept, ErrRefused)(r.Trash("a/m/trash", time.Hour).Quarantine("data"))
	})
}

func TestMountFromProcAgreesWithStatx(t *testing.T) {
	h := newRoot(t, nil).top.h
	want, err := h.stat()
	must(t, err)
	got, err := h.mountFromProc()
	must(t, err)
	wantEqual(t, got, want.mount)
}

func TestFullDisk(t *testing.T) {
	withOwnMounts(t, func() {
		dir := t.TempDir()
		mount(t, "tmpfs", dir, "tmpfs", 0, "size=128k,mode=0700")
		r, big := openAt(t, dir), bytes.Repeat([]byte("x"), 1<<20)
		layout{"f": "old"}.build(t, dir)
		expect(t, Kept, syscall.ENOSPC)(r.Replace("f", big, snapshotOf(t, r, "f")))
		expect(t, Kept, syscall.ENOSPC)(r.Create("g", big, 0o644))
		wantTree(t, r, layout{"f": "old"})
	})
}

func TestSpecialFilesAreRefused(t *testing.T) {
	r := newRoot(t, nil)
	must(t, syscall.Mkfifo(r.Path("pipe"), 0o644))
	_, _, err := r.Read("pipe", 100)
	wantError(t, err, ErrRefused)
	_, err = r.Manifest("pipe")
	wantError(t, err, ErrRefused)
	expect(t, Kept, ErrRefused)(r.Replace("pipe", nil, Snapshot{}))
	expect(t, Kept, ErrUnproven)(r.Remove("pipe", Content(nil)))
}

func TestReplaceKeepsModeWithoutPrivilege(t *testing.T) {
	unprivileged(t, func() { TestReplaceKeepsModeOwnerAndAttributes(t) })
}

func TestReplaceKeepsModeOwnerAndAttributes(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o077))
	r := newRoot(t, layout{"f": "old"})
	seen, path := snapshotOf(t, r, "f"), r.Path("f")
	if os.Geteuid() == 0 {
		must(t, os.Chown(path, 1234, 5678))
	}
	must(t, os.Chmod(path, 0o754|os.ModeSetgid))
	attributed := unix.Setxattr(path, "user.note", []byte("kept"), 0) == nil
	was, err := r.top.h.lstat("f")
	must(t, err)

	expect(t, Replaced, nil)(r.Replace("f", []byte("new"), seen))
	now, err := r.top.h.lstat("f")
	must(t, err)
	wantEqual(t, []uint32{now.mode, now.uid, now.gid}, []uint32{was.mode, was.uid, was.gid})
	if attributed {
		note := make([]byte, 4)
		_, err := unix.Getxattr(path, "user.note", note)
		must(t, err)
		wantEqual(t, string(note), "kept")
	}
}

func TestNoDescriptorLeaks(t *testing.T) {
	count := func() int {
		open, err := os.ReadDir("/proc/self/fd")
		must(t, err)
		return len(open)
	}
	dump(t, t.TempDir()) // the runtime opens its poller on first use
	was := count()
	t.Run("injected failures", TestFailureAtEachStep)
	t.Run("refusals", TestLinkedParentIsRefused)
	if now := count(); now > was {
		t.Errorf("%d descriptors leaked", now-was)
	}
}
