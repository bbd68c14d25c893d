package gitguard

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/guard"
)

// work is what a checkout holds beyond the commits that refs keep.
type work struct {
	repo
	position
	scratch scratch
	index   git // has a copy of the index, with no flags and no status from before
	tracked map[string]indexEntry
	watched map[string]fs.FileInfo // each file as it was before it was read; nil if it was missing

	staged, edited, untracked []string
	orphans                   []string // the tips of the commits that nothing would keep
}

// A position is what a git command can change without touching a file of the checkout.
type position struct {
	head    string // empty on a branch that has no commit yet
	branch  string // empty if HEAD is detached
	listing string // of the index
}

func (r repo) position() (p position, err error) {
	if p.branch, _, err = r.ask("symbolic-ref", "--quiet", "HEAD"); err != nil {
		return position{}, err
	}
	_, born, err := r.ask("rev-parse", "--quiet", "--verify", "HEAD")
	if err == nil && (born || p.branch == "") {
		p.head, err = r.commit("HEAD")
	}
	if err == nil {
		p.listing, err = r.listIndex()
	}
	return p, err
}

// begin starts to examine a checkout. The caller must call done.
func (r repo) begin(o options) (*work, error) {
	if err := r.idle(); err != nil {
		return nil, err
	}
	w := &work{repo: r, watched: map[string]fs.FileInfo{}}
	var err error
	if w.position, err = r.position(); err != nil {
		return nil, err
	}
	if w.tracked, err = parseIndex(w.listing); err != nil {
		return nil, err
	}
	if w.scratch, err = r.newScratch(o); err != nil {
		return nil, err
	}
	if o.dryRun {
		w.git, err = w.scratch.divertObjects(r)
	}
	if err == nil {
		w.index, err = w.copyIndex("examined")
	}
	if err != nil {
		w.done()
		return nil, err
	}
	return w, nil
}

func (w *work) done() { w.scratch.remove() }

// watch notes the status of a file before it is read.
func (w *work) watch(path string) {
	if _, ok := w.watched[path]; !ok {
		w.watched[path], _ = os.Lstat(w.file(path))
	}
}

// asWatched reports whether a file still has the status that watch noted.
func (w *work) asWatched(path string) bool {
	was := w.watched[path]
	now, _ := os.Lstat(w.file(path))
	if was == nil || now == nil {
		return was == nil && now == nil
	}
	return was.Mode() == now.Mode() && (was.IsDir() || os.SameFile(was, now) && was.Size() == now.Size() && was.ModTime().Equal(now.ModTime()))
}

// unchanged fails if somebody has edited, staged or committed since the examination began.
func (w *work) unchanged() error {
	now, err := w.repo.position()
	if err != nil {
		return err
	}
	if now != w.position {
		return changedMeanwhile("HEAD or the index")
	}
	for _, path := range slices.Sorted(maps.Keys(w.watched)) {
		if !w.asWatched(path) {
			return changedMeanwhile(fmt.Sprintf("%q", path))
		}
	}
	return nil
}

func changedMeanwhile(what string) error {
	return fmt.Errorf("%w: %s changed while the checkout was being examined, and is %w", guard.ErrConflict, what, guard.ErrUnproven)
}

// noteUntracked records a file that is about to be destroyed, unless the index has it.
func (w *work) noteUntracked(path string) {
	if e, ok := w.tracked[path]; !ok || e.mode == gitlinkMode {
		w.watch(path)
		w.untracked = append(w.untracked, path)
	}
}

// files returns the paths whose state on disk no commit holds.
func (w *work) files() []string { return slices.Concat(w.edited, w.untracked) }

// String describes the work, and is empty if there is none.
func (w *work) String() string {
	var parts []string
	for _, kind := range []struct {
		name  string
		paths []string
	}{{"staged edits", w.staged}, {"edits", w.edited}, {"untracked or ignored files", w.untracked}} {
		if len(kind.paths) > 0 {
			parts = append(parts, kind.name+" "+someOf(kind.paths))
		}
	}
	if len(w.orphans) > 0 {
		parts = append(parts, orphanedAt(w.orphans))
	}
	return strings.Join(parts, "; ")
}

func someOf(items []string) string {
	const shown = 3
	if len(items) > shown {
		return fmt.Sprintf("%q and %d more", items[:shown], len(items)-shown)
	}
	return fmt.Sprintf("%q", items)
}

// orphanedAt is empty if there are no tips.
func orphanedAt(tips []string) string {
	if len(tips) == 0 {
		return ""
	}
	return "commits that no other ref holds, up to " + someOf(tips)
}
