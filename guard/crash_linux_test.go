package guard

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A drill is an operation to interrupt at each of its steps.
type drill struct {
	start layout
	// prepare does the uninterrupted groundwork, and returns the operation.
	prepare func(*testing.T, *Root) func() (Verdict, error)
	// check judges the tree after an interruption.
	check func(*testing.T, *Root)
}

func oldTree() layout { return layout{"a": "old a", "sub/b": "old b"} }
func newTree() layout { return layout{"a": "new a", "c": "new c"} }

func drills() map[string]drill {
	file, tree, fresh := layout{"f": "old"}, layout{"d/a": "old a", "d/sub/b": "old b"}, []byte("new")
	type op = func() (Verdict, error)
	trash := func(r *Root) *Trash { return r.Trash("trash", time.Hour) }
	return map[string]drill{
		"create": {layout{}, func(_ *testing.T, r *Root) op {
			return func() (Verdict, error) { return r.Create("f", fresh, 0o644) }
		}, fileIsWhole},
		"create-private": {layout{}, func(_ *testing.T, r *Root) op {
			return func() (Verdict, error) { return r.CreatePrivate("f", fresh) }
		}, fileIsWhole},
		"replace": {file, func(t *testing.T, r *Root) op {
			return func() (Verdict, error) { return r.Replace("f", fresh, snapshotOf(t, r, "f")) }
		}, fileIsOneOf("old", "new")},
		"replace-private": {file, func(t *testing.T, r *Root) op {
			return func() (Verdict, error) { return r.ReplacePrivate("f", fresh, snapshotOf(t, r, "f")) }
		}, fileIsOneOf("old", "new")},
		"replace-link": {layout{"f": arrow + "x"}, func(_ *testing.T, r *Root) op {
			return func() (Verdict, error) { return r.ReplaceLink("f", fresh, 0o644) }
		}, fileIsOneOf(arrow+"x", "new")},
		"swap": {tree, func(t *testing.T, r *Root) op {
			temp, proof := tempWith(t, r, newTree()), listed(t, r, "d")
			return func() (Verdict, error) { return r.Swap(temp, "d", proof) }
		}, treeIsOldOrNew},
		"swap-backup": {tree, func(t *testing.T, r *Root) op {
			temp := tempWith(t, r, newTree())
			return func() (Verdict, error) { return r.Swap(temp, "d", Proof{}, Backup("bak")) }
		}, func(t *testing.T, r *Root) { treeIsOldOrNew(t, r); oldTreeIsSomewhere(t, r) }},
		"remove": {tree, func(t *testing.T, r *Root) op {
			proof := listed(t, r, "d")
			return func() (Verdict, error) { return r.Remove("d", proof) }
		}, retryRemovesAll},
		"backup": {tree, func(_ *testing.T, r *Root) op {
			return func() (Verdict, error) { return r.Remove("d", Proof{}, Backup("bak")) }
		}, oldTreeIsSomewhere},
		"quarantine": {tree, func(_ *testing.T, r *Root) op {
			return func() (Verdict, error) { return trash(r).Quarantine("d") }
		}, recoversTo(tree)},
		"restore": {tree, func(t *testing.T, r *Root) op {
			id := quarantine(t, trash(r), "d")
			return func() (Verdict, error) { return trash(r).Restore(id) }
		}, recoversTo(tree)},
		"purge": {tree, func(t *testing.T, r *Root) op {
			age(t, r)
			id := quarantine(t, later(trash(r), -2*time.Hour), "d")
			return func() (Verdict, error) { return trash(r).Purge(id) }
		}, recoversTo(tree, layout{})},
	}
}

func fileIsWhole(t *testing.T, r *Root) {
	if got, ok := dump(t, r.Path("."))["f"]; ok {
		wantEqual(t, got, "new")
	}
	nextWriteTidiesUp(t, r)
}

func fileIsOneOf(contents ...string) func(*testing.T, *Root) {
	return func(t *testing.T, r *Root) {
		if got := dump(t, r.Path(".")); !slices.Contains(contents, got["f"]) {
			t.Fatalf("the file is neither old nor new: %q", got)
		}
		nextWriteTidiesUp(t, r)
	}
}

func nextWriteTidiesUp(t *testing.T, r *Root) {
	_, _ = r.Create("f", nil, 0o644)
	wantEqual(t, slices.Collect(maps.Keys(dump(t, r.Path(".")))), []string{"f"})
}

func retryRemovesAll(t *testing.T, r *Root) {
	_, err := r.Remove("d", listed(t, newRoot(t, layout{"d/a": "old a", "d/sub/b": "old b"}), "d"))
	must(t, err)
	wantTree(t, r, layout{})
}

func treeIsOldOrNew(t *testing.T, r *Root) {
	if got := dump(t, r.Path("d")); !maps.Equal(got, oldTree()) && !maps.Equal(got, newTree()) {
		t.Fatalf("the tree is neither old nor new: %q", got)
	}
	_, err := r.Recover(".", Backup("recovered"))
	must(t, err)
	wantEqual(t, leftovers(t, r, "."), nil)
}

func oldTreeIsSomewhere(t *testing.T, r *Root) {
	got := dump(t, r.Path("."))
	for name := range got {
		if dir := parentOf(name); maps.Equal(got.under(dir), oldTree()) && !strings.HasPrefix(dir, tempPrefix) {
			return
		}
	}
	t.Fatalf("the old tree is lost: %q", got)
}

// recoversTo checks that recovery, then restoring what it finds, leaves one of the layouts.
func recoversTo(layouts ...layout) func(*testing.T, *Root) {
	return func(t *testing.T, r *Root) {
		trash := r.Trash("trash", time.Hour)
		verdicts, err := trash.Recover()
		must(t, err)
		for _, v := range verdicts {
			if at, ok := map[Outcome]string{Moved: v.SavedAt, Spared: v.Path}[v.Outcome]; ok {
				wantEqual(t, dump(t, at), oldTree())
			}
		}
		entries, err := trash.List()
		must(t, err)
		for _, e := range entries {
			expect(t, Moved, nil)(trash.Restore(e.ID))
		}
		got := dump(t, r.Path("."))
		delete(got, "trash/")
		if !slices.ContainsFunc(layouts, func(l layout) bool { return maps.Equal(l, got) }) {
			t.Fatalf("after recovery: %q", got)
		}
	}
}

// atStep calls interrupt in the place of the nth step.
func atStep(r *Root, nth int, interrupt func() error) {
	r.top.seam = func(step) error {
		if nth--; nth == 0 {
			return interrupt()
		}
		return nil
	}
}

func TestKillAtEachStep(t *testing.T) {
	if isChild() {
		r := openAt(t, os.Getenv("DRILL_DIR"))
		nth, err := strconv.Atoi(os.Getenv("DRILL_STEP"))
		must(t, err)
		op := drills()[os.Getenv("DRILL")].prepare(t, r)
		atStep(r, nth, func() error { return syscall.Kill(os.Getpid(), syscall.SIGKILL) })
		_, err = op()
		must(t, err)
		return
	}
	for name, d := range drills() {
		nth := 1
		for killed := true; killed; nth++ {
			r := privateRoot(t, d.start)
			cmd := rerun(t, self(t), "DRILL="+name, "DRILL_DIR="+r.Path("."), fmt.Sprint("DRILL_STEP=", nth))
			out, err := cmd.CombinedOutput()
			if killed = cmd.ProcessState.Sys().(syscall.WaitStatus).Signal() == syscall.SIGKILL; !killed {
				wantPass(t, out, err)
			}
			t.Run(fmt.Sprint(name, "/", nth), func(t *testing.T) { d.check(t, r) })
		}
		if nth < 6 {
			t.Errorf("%s was killed at only %d steps", name, nth-2)
		}
	}
}

func TestFailureAtEachStep(t *testing.T) {
	for name, d := range drills() {
		for _, fault := range []syscall.Errno{syscall.ENOSPC, syscall.EXDEV, syscall.EIO} {
			for nth, reached := 1, true; reached; nth++ {
				reached = false
				t.Run(fmt.Sprint(name, "/", fault, "/", nth), func(t *testing.T) { reached = failStep(t, d, nth, fault) })
			}
		}
	}
}

// failStep makes the nth step fail and judges the results. It reports whether there was such a step.
func failStep(t *testing.T, d drill, nth int, fault error) (reached bool) {
	r := privateRoot(t, d.start)
	op := d.prepare(t, r)
	atStep(r, nth, func() error { reached = true; return fault })
	v, err := op()
	r.top.seam = nil
	if !reached || v.Outcome == Removed && err == nil && onlyInPlace(fault) { // a deletion can do without its rename
		fault = nil
	}
	wantError(t, err, fault)
	got, flag := dump(t, r.Path(".")), place{base: "f"}.hidden(roleTrading).base
	for name := range got {
		if top, _, _ := strings.Cut(name, "/"); strings.HasPrefix(top, ".guard-") && r.Path(top) != v.SavedAt && (v.SavedAt == "" || top != flag) {
			t.Errorf("%s is left over, and %v does not name it", name, v)
		}
	}
	if v.SavedAt != "" {
		_, err := os.Lstat(v.SavedAt)
		must(t, err)
	}
	if v.Outcome == Kept && (v.Path == r.Path("d") || v.Path == r.Path("f")) {
		delete(got, "bak/")
		delete(got, "trash/")
		wantEqual(t, got, d.start)
	}
	d.check(t, r)
	return reached
}

// Each child reads the file, says so, and replaces it when its input closes.
func TestOneOfManyProcessesWins(t *testing.T) {
	if isChild() {
		r := openAt(t, os.Getenv("DRILL_DIR"))
		seen := snapshotOf(t, r, "f")
		fmt.Println("ready")
		_, err := io.ReadAll(os.Stdin)
		must(t, err)
		r.top.seam = func(step) error { time.Sleep(time.Millisecond); return nil }
		if _, err := r.Replace("f", fmt.Append(nil, os.Getpid()), seen); errors.Is(err, ErrConflict) {
			os.Exit(3)
		} else {
			must(t, err)
		}
		return
	}
	r := newRoot(t, layout{"f": "old"})
	gate, release, err := os.Pipe()
	must(t, err)
	defer gate.Close()
	var children []*exec.Cmd
	for range 6 {
		cmd := rerun(t, self(t), "DRILL_DIR="+r.Path("."))
		cmd.Stdin = gate
		out, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		for lines := bufio.NewScanner(out); lines.Scan() && lines.Text() != "ready"; {
		}
		children = append(children, cmd)
	}
	must(t, release.Close())
	exits := map[int]int{}
	var winner string
	for _, cmd := range children {
		if cmd.Wait() == nil {
			winner = fmt.Sprint(cmd.Process.Pid)
		}
		exits[cmd.ProcessState.ExitCode()]++
	}
	wantEqual(t, exits, map[int]int{0: 1, 3: 5})
	wantTree(t, r, layout{"f": winner})
}
