package guard

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

func command(t *testing.T, args ...string) {
	t.Helper()
	if out, err := exec.Command(args[0], args[1:]...).CombinedOutput(); err != nil {
		cannotMount(t, fmt.Errorf("%q: %w: %s", args, err, out))
	}
}

// mountImage mounts an ext4 image, which it makes if it is missing.
func mountImage(t *testing.T, image string) *Root {
	if _, err := os.Stat(image); err != nil {
		command(t, "mkfs.ext4", "-q", "-m0", "-b4096", image, "16M")
	}
	dir := t.TempDir()
	command(t, "mount", "-o", "loop", image, dir)
	t.Cleanup(func() { must(t, syscall.Unmount(dir, syscall.MNT_DETACH)) })
	_ = os.Remove(dir + "/lost+found")
	return openAt(t, dir)
}

// A copy of the disk, taken as a verb returns, lacks what a power cut would lose.
func TestNewTreesSurviveAPowerCut(t *testing.T) {
	withOwnMounts(t, func() {
		image := t.TempDir() + "/disk"
		r := mountImage(t, image)
		layout{"empty/": "", "full/f": "old"}.build(t, r.Path("."))
		for _, target := range []string{"missing", "empty", "full", "moved"} {
			temp := tempWith(t, r, layout{"sub/f": "new"})
			var err error
			if target == "moved" {
				_, err = r.Move(temp, target)
			} else {
				_, err = r.Swap(temp, target, UnprovenForce())
			}
			must(t, err)
			command(t, "cp", image, image+target)
			wantEqual(t, dump(t, mountImage(t, image+target).Path(target)), layout{"sub/f": "new"})
		}
	})
}

func TestFullDiskCanBeFreed(t *testing.T) {
	withOwnMounts(t, func() {
		r := mountImage(t, t.TempDir()+"/disk")
		layout{"d/f": "x", "cache/": ""}.build(t, r.Path("."))
		trash := r.Trash("cache", time.Nanosecond)
		id := quarantine(t, trash, "d")
		layout{"cache/" + strings.Repeat("n", 20): "x"}.build(t, r.Path("."))
		f, err := os.Create(r.Path("filler"))
		must(t, err)
		defer f.Close()
		for range 3 { // a sync frees blocks that were only reserved
			for err = nil; err == nil; _, err = f.Write(make([]byte, 4096)) {
			}
			must(t, f.Sync())
		}
		fillDirectory := func() {
			for n := 0; os.Link(r.Path("filler"), r.Path(fmt.Sprint("cache/", n, randomID()[:3]))) == nil; n++ {
			}
		}
		fillDirectory()
		p := r.Plan()
		p.Create("empty", nil, 0o644)
		p.Create("large", make([]byte, 1<<20), 0o644)
		_, err = p.DryRun()
		wantError(t, err, syscall.ENOSPC)

		expect(t, Removed, nil)(r.Remove("cache/"+strings.Repeat("n", 20), Content([]byte("x"))))
		fillDirectory()
		expect(t, Removed, nil)(trash.Purge(id))
	})
}

func TestImmutableEntriesStopAVerbBeforeItsFirstChange(t *testing.T) {
	withOwnMounts(t, func() {
		r := mountImage(t, t.TempDir()+"/disk")
		layout{"d/a": "x", "d/z": "x", "log/f": "x"}.build(t, r.Path("."))
		command(t, "chattr", "+i", r.Path("d/z"))
		command(t, "chattr", "+a", r.Path("log"))
		forbidSteps(t, r)
		expect(t, Kept, ErrUnproven)(r.Remove("d", listed(t, r, "d")))
		expect(t, Kept, ErrUnproven)(r.Remove("d", UnprovenForce()))
		expect(t, Kept, fs.ErrPermission)(r.WriteFile("d/z", nil, 0o644))
		expect(t, Kept, fs.ErrPermission)(r.Move("log/f", "f"))
		expect(t, Kept, fs.ErrPermission)(r.Create("log/g", nil, 0o644))
	})
}

func TestBindMounts(t *testing.T) {
	withOwnMounts(t, func() {
		r := newRoot(t, layout{"w/a/f": "", "w/b/sub/f": "", "w/c/f": "", "a/": "", "sub/": "", "conf": "", "real": ""})
		age(t, r)
		for source, target := range map[string]string{"w/a": "a", "w/b/sub": "sub", "real": "conf"} {
			mount(t, r.Path(source), r.Path(target), "", syscall.MS_BIND, "")
		}
		got, err := r.Trash("trash", time.Hour).Sweep("w", livePaths(r.Path("a"), r.Path("sub/not-yet")), time.Hour)
		must(t, err)
		wantEqual(t, outcomes(got), map[string]Outcome{"a": Spared, "b": Spared, "c": Moved})

		p := r.Plan()
		p.Replace("conf", nil, snapshotOf(t, r, "conf"))
		_, err = p.DryRun()
		wantError(t, err, ErrRefused)
	})
}

// imageLayer returns a root on an overlay whose lower layer holds l, as in a container.
func imageLayer(t *testing.T, l layout) *Root {
	base := t.TempDir()
	mount(t, "tmpfs", base, "tmpfs", 0, "")
	layout{"upper/": "", "work/": "", "merged/": ""}.build(t, base)
	l.build(t, base+"/lower")
	age(t, openAt(t, base))
	options := fmt.Sprintf("lowerdir=%[1]s/lower,upperdir=%[1]s/upper,workdir=%[1]s/work,redirect_dir=nofollow", base)
	if syscall.Setxattr(base, "trusted.probe", nil, 0) != nil { // as in a user namespace
		options += ",userxattr"
	}
	mount(t, "overlay", base+"/merged", "overlay", 0, options)
	return openAt(t, base+"/merged")
}

func TestDirectoriesFromALowerLayer(t *testing.T) {
	withOwnMounts(t, func() {
		tree, start := layout{"f": "x", "sub/l": arrow + "../f", "empty/": ""}, layout{"conf": "old", "pid": "1"}
		for _, dir := range []string{"remove", "swap", "move", "backup", "w/idle"} {
			for name, content := range tree {
				start[dir+"/"+name] = content
			}
		}
		r := imageLayer(t, start)
		expect(t, Replaced, nil)(r.WriteFile("conf", []byte("new"), 0o644))
		expect(t, Removed, nil)(r.Remove("pid", Content([]byte("1"))))
		expect(t, Kept, ErrUnproven)(r.Remove("remove", Proof{}))
		expect(t, Removed, nil)(r.Remove("remove", listed(t, r, "remove")))
		expect(t, Replaced, nil)(r.Swap(tempWith(t, r, newTree()), "swap", listed(t, r, "swap")))
		wantEqual(t, dump(t, r.Path("swap")), newTree())
		wantEqual(t, dump(t, expect(t, Moved, nil)(r.Remove("backup", Proof{}, Backup("bak"))).SavedAt), tree)

		must(t, os.Chmod(r.Path("move/sub"), 0o750))
		expect(t, Moved, nil)(r.Move("move", "moved"))
		wantEqual(t, dump(t, r.Path("moved")), tree)
		wantEqual(t, modeOf(t, r.Path("moved/sub")).Perm(), 0o750)

		trash := r.Trash("trash", time.Hour)
		got, err := trash.Sweep("w", livePaths(), time.Hour)
		wantEqual(t, dump(t, expect(t, Moved, nil)(got[0], err).SavedAt), tree)
		got, err = later(trash, 2*time.Hour).PurgeExpired()
		expect(t, Removed, nil)(got[0], err)
		wantEqual(t, leftovers(t, r, "."), nil)
	})
}

// From the nth step on, every step fails, which leaves what a kill would.
func TestInterruptedMoveFromALowerLayerLosesNothing(t *testing.T) {
	withOwnMounts(t, func() {
		for nth, reached := 1, true; reached; nth++ {
			r, steps := imageLayer(t, layout{"d/a": "old a", "d/sub/b": "old b"}), 0
			r.top.seam = func(step) error {
				if steps++; steps >= nth {
					return syscall.EIO
				}
				return nil
			}
			_, _ = r.Move("d", "e")
			r.top.seam, reached = nil, steps >= nth
			_, err := r.Recover(".")
			must(t, err)
			if r.find("d") == nil {
				expect(t, Moved, nil)(r.Move("d", "e"))
			}
			wantTree(t, r, layout{"e/a": "old a", "e/sub/b": "old b"})
		}
	})
}

func TestSaveDuringAMoveFromALowerLayerIsKept(t *testing.T) {
	withOwnMounts(t, func() {
		r := imageLayer(t, layout{"d/a": "old a", "d/sub/b": "old b"})
		before(r, stepRename, 2, writing(t, r, layout{"d/new": "mine"}))
		expect(t, Kept, ErrConflict)(r.Move("d", "e"))
		wantTree(t, r, layout{"d/a": "old a", "d/sub/b": "old b", "d/new": "mine"})
	})
}
