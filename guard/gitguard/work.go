package gitguard

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/guard"
)

const gitlinkMode = "160000"

// work is what a checkout holds beyond the commits that refs keep.
type work struct {
	repo
	scratch git    // has a copy of the index, with no cached status and no flags
	done    func() // removes that copy

	head    string
	tracked map[string]string // the mode of each path in the index

	staged, edited, untracked []string
	orphaned                  bool // no ref would keep head
}

// examine finds a checkout's staged and unstaged edits. It reads every tracked file,
// because the index's cached times and its assume-unchanged and skip-worktree flags
// all hide edits from git status. The caller must call done.
func (r repo) examine() (*work, error) {
	if err := r.idle(); err != nil {
		return nil, err
	}
	w := &work{repo: r, tracked: map[string]string{}}
	var err error
	if w.head, err = r.commit("HEAD"); err != nil {
		return nil, err
	}
	if err := w.openScratch(); err != nil {
		return nil, err
	}
	if err := w.findEdits(); err != nil {
		w.done()
		return nil, err
	}
	return w, nil
}

func (w *work) openScratch() error {
	root, err := guard.Open(w.admin)
	if err != nil {
		return err
	}
	temp, err := root.MkdirTemp(".", 0o700)
	if err != nil {
		return errors.Join(err, root.Close())
	}
	w.scratch = w.withEnv("GIT_INDEX_FILE="+root.Path(temp+"/index")).withConfig("core.splitIndex=false", "core.sparseCheckout=false")
	w.done = func() {
		_, _ = root.RemoveTemp(temp) // a leftover copy of an index harms nothing
		_ = root.Close()
	}
	return nil
}

func (w *work) findEdits() error {
	sparse, err := w.copyIndex()
	if err != nil {
		return err
	}
	if err := w.scratch.run("update-index", "-q", "--ignore-submodules", "--refresh"); err != nil {
		return err
	}
	w.staged, err = w.scratch.records("diff-index", "--cached", "--name-only", "-z", "--ignore-submodules=none", w.head, "--")
	if err != nil {
		return err
	}
	w.edited, err = w.scratch.records("diff-files", "--name-only", "-z", "--ignore-submodules=all")
	w.edited = slices.DeleteFunc(w.edited, func(path string) bool {
		if !sparse[path] {
			return false
		}
		_, err := os.Lstat(w.file(path))
		return errors.Is(err, os.ErrNotExist) // a sparse checkout leaves it out
	})
	return err
}

// copyIndex fills the scratch index, and returns the paths that are flagged skip-worktree.
func (w *work) copyIndex() (sparse map[string]bool, err error) {
	entries, err := w.records("ls-files", "-z", "--stage", "-t")
	if err != nil {
		return nil, err
	}
	sparse = map[string]bool{}
	var info strings.Builder
	for _, entry := range entries {
		status, path, _ := strings.Cut(entry, "\t")
		f := strings.Fields(status) // tag, mode, object, stage
		if len(f) != 4 {
			return nil, fmt.Errorf("git ls-files printed %q", entry)
		}
		if f[3] != "0" {
			return nil, refuse("%q has an unresolved conflict", path)
		}
		w.tracked[path] = f[1]
		if f[0] == "S" {
			sparse[path] = true
		}
		fmt.Fprintf(&info, "%s %s\t%s\x00", f[1], f[2], path)
	}
	return sparse, w.scratch.withInput(info.String()).run("update-index", "-z", "--index-info")
}

func (r repo) file(path string) string { return filepath.Join(r.dir, filepath.FromSlash(path)) }

func (w *work) tracksFile(path string) bool {
	mode, ok := w.tracked[path]
	return ok && mode != gitlinkMode
}

// noteUntracked records a file that is about to be destroyed, unless the index has it.
func (w *work) noteUntracked(path string) {
	if !w.tracksFile(path) {
		w.untracked = append(w.untracked, path)
	}
}

// refuseNested refuses the path of another repository's git directory, which git cannot store.
func refuseNested(path string) error {
	if strings.EqualFold(filepath.Base(path), ".git") {
		return refuse("%q belongs to another checkout, which no backup can hold", path)
	}
	return nil
}

// String describes the work, and is empty if there is none.
func (w *work) String() string {
	var parts []string
	for _, kind := range []struct {
		name  string
		paths []string
	}{{"staged edits", w.staged}, {"edits", w.edited}, {"untracked or ignored files", w.untracked}} {
		const shown = 3
		if n := len(kind.paths); n > shown {
			parts = append(parts, fmt.Sprintf("%s %q and %d more", kind.name, kind.paths[:shown], n-shown))
		} else if n > 0 {
			parts = append(parts, fmt.Sprintf("%s %q", kind.name, kind.paths))
		}
	}
	if w.orphaned {
		parts = append(parts, orphanedAt(w.head))
	}
	return strings.Join(parts, "; ")
}

func orphanedAt(commit string) string { return "commits that no other ref holds, up to " + commit }

// secure saves the work or refuses, if there is any. The verdict's outcome is left to the caller.
func (w *work) secure(o options) (guard.Verdict, error) {
	return w.git.secure(w.String(), o, w.snapshot)
}
