package guard

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A world is a root in which a user and a program take turns. Everything that the
// user writes is unique and starts with "user"; the program never vouches for it.
type world struct {
	*testing.T
	*Root
	rand   *rand.Rand
	serial int
	user   layout // where the user's bytes must be, by the verdicts so far
}

const ours = "ours"

func (w *world) name() string {
	parts := make([]string, 1+w.rand.IntN(3))
	for i := range parts {
		parts[i] = []string{"a", "b", "c", "d"}[w.rand.IntN(4)]
	}
	return strings.Join(parts, "/")
}

// target is usually the name of something that exists.
func (w *world) target() string {
	for range 4 {
		name := w.name()
		if _, err := os.Lstat(w.Path(name)); err == nil {
			return name
		}
	}
	return w.name()
}

// userWrites adds or edits a file, or adds a link, if the names on the way allow it.
func (w *world) userWrites(name string) {
	for at := range lineage(name) {
		if i, err := os.Lstat(w.Path(at)); err == nil && i.Mode().Type() == os.ModeSymlink {
			return
		}
	}
	w.serial++
	content := fmt.Sprint("user", w.serial)
	if os.MkdirAll(w.Path(parentOf(name)), 0o755) != nil {
		return
	}
	if w.rand.IntN(6) == 0 {
		target := w.Path(w.name()) + strings.Repeat("/.", w.serial)
		if os.Symlink(target, w.Path(name)) == nil {
			w.user[name] = arrow + target
		}
	} else if os.WriteFile(w.Path(name), []byte(content), 0o644) == nil {
		w.user[name] = content
	}
}

func (w *world) proof(name string) Proof {
	m := Manifest{}
	for rel, content := range dump(w, w.Path(".")).under(name) {
		if dir, ok := strings.CutSuffix(rel, "/"); ok {
			m[dir] = manifestDir
		} else if content == ours || w.rand.IntN(2) == 0 { // a file that the user has since edited
			m[rel] = fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(ours)))
		}
	}
	return []Proof{{}, Content([]byte(ours)), Listed(m), Listed(m), CreatedHere()}[w.rand.IntN(5)]
}

// operation prepares a random verb on name.
func (w *world) operation(name string) func() (Verdict, error) {
	proof, other, trash := w.proof(name), w.name(), w.Trash("trash", time.Hour)
	var opts []Option
	if w.rand.IntN(3) == 0 {
		opts = append(opts, Backup(other))
	}
	create := func() (Verdict, error) {
		_ = w.MkdirAll(parentOf(other), 0o755)
		return w.Create(other, []byte(ours), 0o644)
	}
	remove := func() (Verdict, error) { return w.Remove(name, proof, opts...) }
	data, seen, _ := w.Read(name, 100)
	if string(data) != ours {
		seen = Snapshot{}
	}
	ops := []func() (Verdict, error){
		create, create, create, create, remove, remove, remove, remove,
		func() (Verdict, error) { return w.Replace(name, []byte(ours), seen) },
		func() (Verdict, error) { return w.Move(name, other) },
		func() (Verdict, error) { return w.RemoveEmptyDir(name) },
		func() (Verdict, error) { return trash.Quarantine(name) },
		func() (Verdict, error) {
			temp, err := w.MkdirTemp(".", 0o755)
			if err != nil {
				return Verdict{}, err
			}
			layout{"a": ours}.build(w, w.Path(temp))
			return w.Swap(temp, name, proof, opts...)
		},
	}
	if entries, _ := trash.List(); len(entries) > 0 {
		id := entries[w.rand.IntN(len(entries))].ID
		ops = append(ops, func() (Verdict, error) { return trash.Restore(id) }, func() (Verdict, error) { return trash.Purge(id) })
	}
	return ops[w.rand.IntN(len(ops))]
}

// follow moves the expectations as a verdict says, and checks them.
func (w *world) follow(v Verdict, err error) {
	got := dump(w, w.Path("."))
	from, _ := filepath.Rel(w.Path("."), v.Path)
	to, _ := filepath.Rel(w.Path("."), v.SavedAt)
	next := layout{}
	for name, content := range w.user {
		if got[name] != content && v.SavedAt != "" && strings.HasPrefix(name+"/", from+"/") {
			name = to + name[len(from):]
		}
		if next[name] = content; got[name] != content {
			w.Fatalf("%q is not at %s after: %v, %v\ntree: %q", content, name, v, err, got)
		}
	}
	w.user = next
	if (v.Outcome == Kept || v.Outcome == Partial) && err == nil {
		w.Fatalf("%v came with no error", v)
	}
}

func (w *world) turn() Outcome {
	name := w.target()
	if w.rand.IntN(4) == 0 {
		w.userWrites(w.name())
	}
	op := w.operation(name)
	switch w.rand.IntN(6) {
	case 0:
		atStep(w.Root, 1+w.rand.IntN(1+w.rand.IntN(10)), func() error { return syscall.EIO })
	case 1: // after the proof, before the first change
		atStep(w.Root, 1, func() error { w.userWrites(name + []string{"", "/a"}[w.rand.IntN(2)]); return nil })
	case 2:
		before(w.Root, stepDelete, 2, func() error { return syscall.EIO })
	}
	v, err := op()
	w.top.seam = nil
	w.follow(v, err)
	return v.Outcome
}

func TestNoUnprovenByteIsLost(t *testing.T) {
	seen := map[Outcome]int{}
	for seed := range uint64(80) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w := &world{T: t, Root: openAt(t, memoryDir(t)), rand: rand.New(rand.NewPCG(seed, 0)), user: layout{}}
			for range w.rand.IntN(8) {
				layout{w.name() + "/e": ours}.build(w, w.Path("."))
			}
			for range w.rand.IntN(6) {
				w.userWrites(w.name())
			}
			for range 30 {
				seen[w.turn()]++
			}
		})
	}
	t.Log(seen)
	wantEqual(t, slices.Sorted(maps.Keys(seen)), []Outcome{Kept, Partial, Absent, Removed, Moved, Created, Replaced})
}
