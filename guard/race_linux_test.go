package guard

import (
	"fmt"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// memoryDir prefers a file system on which a sync costs nothing.
func memoryDir(t *testing.T) string {
	dir, err := os.MkdirTemp("/dev/shm", "guard-test-")
	if err != nil {
		return t.TempDir()
	}
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	return dir
}

// statuses returns the full status of every entry. Any change to one, even one
// that was undone, alters its change time.
func statuses(t *testing.T, r *Root) map[string]string {
	all := map[string]string{}
	for name, content := range dump(t, r.Path(".")) {
		for at := range lineage(r.Path(".") + "/" + name) {
			var s unix.Stat_t
			if len(at) >= len(r.Path(".")) {
				must(t, unix.Lstat(at, &s))
				all[at] = fmt.Sprint(s.Ino, s.Mode, s.Nlink, s.Size, s.Mtim, s.Ctim)
			}
		}
		all[name] = content
	}
	return all
}

// swapLinks keeps exchanging directories of the root with links to outside, until stop is called.
func swapLinks(t *testing.T, r *Root, outside string) (stop func() (swaps int)) {
	var (
		wg    sync.WaitGroup
		done  atomic.Bool
		swaps int
	)
	layout{"link-d": arrow + outside}.build(t, r.Path("."))
	inner, err := r.walk([]string{"d"})
	must(t, err)
	flip := func(h handle, name, link string) {
		if h.exchange(name, h, link) == nil {
			swaps++
		}
	}
	wg.Go(func() {
		defer inner.close()
		for i := 0; !done.Load(); i++ {
			flip(r.top.h, "d", "link-d")
			if i%3 == 0 {
				_ = unix.Symlinkat(outside+"/sub", int(inner.h), "link-sub")
				flip(inner.h, "sub", "link-sub")
			}
			runtime.Gosched()
		}
	})
	return func() int { done.Store(true); wg.Wait(); return swaps }
}

func TestLinkSwappingChangesNothingOutside(t *testing.T) {
	const same = "same"
	base := memoryDir(t)
	layout{"root/d/sub/f": same, "outside/f": same, "outside/sub/f": same, "outside/sub/empty/": ""}.build(t, base)
	r, outside := openAt(t, base+"/root"), openAt(t, base+"/outside")
	was, trash := statuses(t, outside), r.Trash("trash", time.Nanosecond)
	verbs := []func(string) (Verdict, error){
		func(name string) (Verdict, error) { return r.Remove(name, Content([]byte(same))) },
		func(name string) (Verdict, error) { return r.Remove(name, UnprovenForce()) },
		func(name string) (Verdict, error) { return r.Remove(name, Proof{}, Backup("d/sub/bak")) },
		func(name string) (Verdict, error) { return r.Create(name+".new", nil, 0o644) },
		func(name string) (Verdict, error) { return r.Move(name, "d/moved") },
		func(name string) (Verdict, error) {
			_, seen, _ := r.Read(name, 100)
			return r.Replace(name, []byte("changed"), seen)
		},
		func(name string) (Verdict, error) { return r.Swap(tempWith(t, r, nil), name, UnprovenForce()) },
		r.RemoveEmptyDir, trash.Quarantine,
	}
	names := []string{"d/f", "d/sub/f", "d/sub", "d/sub/empty", "d/moved"}

	stop := sync.OnceValue(swapLinks(t, r, outside.Path(".")))
	defer stop()
	acted, refused := 0, 0
	for i := range 10_000 {
		// Put back what earlier operations took. Any of this may lose the race too.
		_, _ = r.RemoveLink("d/sub")
		_ = r.MkdirAll("d/sub/empty", 0o755)
		_, _ = r.Create(names[i%2], []byte(same), 0o644)
		if v, err := verbs[i%len(verbs)](names[i%len(names)]); err != nil {
			refused++
		} else if v.Outcome != Absent {
			acted++
		}
	}
	swaps := stop()
	t.Logf("%d swaps; %d operations acted and %d were refused", swaps, acted, refused)
	if swaps == 0 || acted == 0 || refused == 0 {
		t.Error("there was no race")
	}
	wantEqual(t, statuses(t, outside), was)
}
