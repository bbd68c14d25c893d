package gitguard

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// findEdits notes the staged and unstaged edits. It reads every tracked file, because the
// index's cached times and its assume-unchanged and skip-worktree flags all hide edits
// from git status.
func (w *work) findEdits() (err error) {
	for path := range w.tracked {
		w.watch(path)
	}
	if err := w.index.run("update-index", "-q", "--ignore-submodules", "--refresh"); err != nil {
		return err
	}
	if w.head == "" {
		w.staged = slices.Sorted(maps.Keys(w.tracked))
	} else if w.staged, err = w.index.records("diff-index", "--cached", "--name-only", "-z", "--ignore-submodules=none", w.head, "--"); err != nil {
		return err
	}
	if w.edited, err = w.index.records("diff-files", "--name-only", "-z", "--ignore-submodules=all"); err != nil {
		return err
	}
	w.edited = slices.DeleteFunc(w.edited, func(path string) bool {
		return w.tracked[path].skipWorktree && w.watched[path] == nil // a sparse checkout leaves it out
	})
	return w.findFilteredEdits()
}

// findFilteredEdits notes the edits that a clean filter strips, so that git sees none.
func (w *work) findFilteredEdits() error {
	var regular, filtered []string
	for path, status := range w.watched {
		if _, edited := slices.BinarySearch(w.edited, path); !edited && status != nil && status.Mode().IsRegular() {
			regular = append(regular, path)
		}
	}
	answers, err := w.withInput(nulTerminated(regular)).records("check-attr", "-z", "--stdin", "filter")
	if err != nil {
		return err
	}
	for answer := range slices.Chunk(answers, 3) { // path, attribute, value
		// The pointer that Git LFS stores holds a hash of all the bytes.
		if !slices.Contains([]string{"unspecified", "unset", "lfs"}, answer[len(answer)-1]) {
			filtered = append(filtered, answer[0])
		}
	}
	exact, err := w.hash(filtered)
	if err != nil {
		return err
	}
	maps.DeleteFunc(exact, func(path, object string) bool { return object == w.tracked[path].object })
	lossy, err := w.notReproduced(w.index, "filtered", exact)
	w.edited = append(w.edited, lossy...)
	return err
}

// notReproduced returns the files that a checkout from the index of g would not give
// their exact bytes, whose hashes are given by path. It works in the scratch directory dir.
func (w *work) notReproduced(g git, dir string, exact map[string]string) ([]string, error) {
	if len(exact) == 0 {
		return nil, nil
	}
	paths, prefix := slices.Sorted(maps.Keys(exact)), filepath.ToSlash(w.scratch.path(dir))+"/"
	if err := g.withInput(nulTerminated(paths)).run("checkout-index", "--prefix="+prefix, "-z", "--stdin"); err != nil {
		return nil, err
	}
	var copies []string
	for _, path := range paths {
		copies = append(copies, prefix+path)
	}
	checkedOut, err := g.hash(copies)
	return slices.DeleteFunc(paths, func(path string) bool { return checkedOut[prefix+path] == exact[path] }), err
}

// hash returns, by path, the object that holds each file's exact bytes. With "-w" it stores them.
func (g git) hash(paths []string, options ...string) (map[string]string, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)
	var input strings.Builder
	for _, path := range paths {
		input.WriteString(`"` + escape.Replace(path) + "\"\n")
	}
	objects, err := g.withInput(input.String()).lines(append([]string{"hash-object", "--no-filters", "--stdin-paths"}, options...)...)
	if err != nil {
		return nil, err
	}
	if len(objects) != len(paths) {
		return nil, fmt.Errorf("git hash-object read %d of %d files", len(objects), len(paths))
	}
	byPath := map[string]string{}
	for i, path := range paths {
		byPath[path] = objects[i]
	}
	return byPath, nil
}
