package guard

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// privateRoot is newRoot, whatever the umask is.
func privateRoot(t *testing.T, l layout) *Root {
	defer syscall.Umask(syscall.Umask(0o022))
	return newRoot(t, l)
}

// unnamedModes returns the modes of this process's open files that have no name in dir.
func unnamedModes(t *testing.T, dir string) (modes []os.FileMode) {
	paths, err := filepath.Glob("/proc/self/fd/*")
	must(t, err)
	for _, path := range paths {
		if target, _ := os.Readlink(path); strings.HasPrefix(target, dir+"/#") {
			i, err := os.Stat(path)
			must(t, err)
			modes = append(modes, i.Mode())
		}
	}
	return modes
}

func TestPrivateWrite(t *testing.T) {
	unprivileged(t, func() {
		r := privateRoot(t, nil)
		defer syscall.Umask(syscall.Umask(0))
		var steps []step
		r.top.seam = func(s step) error {
			if steps = append(steps, s); s == stepWrite || s == stepRename {
				wantTree(t, r, layout{})
				wantEqual(t, unnamedModes(t, r.Path(".")), []os.FileMode{0o600})
			}
			return nil
		}
		expect(t, Created, nil)(r.CreatePrivate("token", []byte("one")))
		wantEqual(t, fmt.Sprint(steps), "[create write sync rename sync]")
		r.top.seam = nil
		expect(t, Kept, ErrConflict)(r.CreatePrivate("token", []byte("two")))

		must(t, os.Chmod(r.Path("token"), 0o644))
		expect(t, Kept, ErrConflict)(r.ReplacePrivate("token", []byte("two"), Snapshot{}))
		expect(t, Replaced, nil)(r.ReplacePrivate("token", []byte("two"), snapshotOf(t, r, "token")))
		wantEqual(t, modeOf(t, r.Path("token")), 0o600)

		before(r, stepRename, 1, writing(t, r, layout{"late": "theirs"}))
		expect(t, Kept, ErrConflict)(r.CreatePrivate("late", []byte("ours")))
		wantTree(t, r, layout{"token": "two", "late": "theirs"})
	})
}

func TestPrivateWriteNeedsPrivateAncestors(t *testing.T) {
	unprivileged(t, func() {
		outer := privateRoot(t, layout{"up/root/d/": ""})
		r := openAt(t, outer.Path("up/root"))
		for _, c := range []struct {
			dir  string
			mode os.FileMode
		}{{"up", 0o757}, {"up", 0o775}, {"up/root", 0o777}, {"up/root/d", 0o777 | os.ModeSticky}} {
			must(t, os.Chmod(outer.Path(c.dir), c.mode))
			expect(t, Kept, ErrRefused)(r.CreatePrivate("d/token", nil))
			must(t, os.Chmod(outer.Path(c.dir), 0o755))
		}
		must(t, os.Chmod(outer.Path("up"), 0o777|os.ModeSticky))
		expect(t, Created, nil)(r.CreatePrivate("d/token", nil))
	})
}

func TestPrivateWriteInAnotherUsersDirectory(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give a directory away")
	}
	r := privateRoot(t, layout{"theirs/d/": ""})
	must(t, os.Chown(r.Path("theirs"), 1234, 1234))
	expect(t, Kept, ErrRefused)(r.CreatePrivate("theirs/d/token", nil))
}
