package gitguard

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

const gitlinkMode = "160000"

type indexEntry struct {
	mode, object                  string
	skipWorktree, assumeUnchanged bool
}

// nulTerminated makes the input of a command that is given -z.
func nulTerminated(records []string) string {
	if len(records) == 0 {
		return ""
	}
	return strings.Join(records, "\x00") + "\x00"
}

func (g git) listIndex() (string, error) { return g.output("ls-files", "-z", "--stage", "-v") }

func parseIndex(listing string) (map[string]indexEntry, error) {
	entries := map[string]indexEntry{}
	for _, record := range splitTerminated(listing, "\x00") {
		status, path, _ := strings.Cut(record, "\t")
		f := strings.Split(status, " ") // tag, mode, object, stage
		if len(f) != 4 {
			return nil, fmt.Errorf("git ls-files printed %q", record)
		}
		if f[3] != "0" {
			return nil, refuse("%q has an unresolved conflict", path)
		}
		entries[path] = indexEntry{f[1], f[2], strings.EqualFold(f[0], "S"), f[0] == strings.ToLower(f[0])}
	}
	return entries, nil
}

func (g git) entries() (map[string]indexEntry, error) {
	listing, err := g.listIndex()
	if err != nil {
		return nil, err
	}
	return parseIndex(listing)
}

// updateIndex runs update-index on the records, if there are any.
func (g git) updateIndex(records []string, options ...string) error {
	if len(records) == 0 {
		return nil
	}
	return g.withInput(nulTerminated(records)).run(slices.Concat([]string{"update-index"}, options, []string{"-z", "--stdin"})...)
}

// put sets entries of the index, with no flags and no cached status.
func (g git) put(entries map[string]indexEntry) error {
	var info strings.Builder
	for _, path := range slices.Sorted(maps.Keys(entries)) {
		fmt.Fprintf(&info, "%s %s\t%s\x00", entries[path].mode, entries[path].object, path)
	}
	return g.withInput(info.String()).run("update-index", "-z", "--index-info")
}

// copyIndex returns a git that has a new index with the checkout's entries.
func (w *work) copyIndex(name string) (git, error) {
	g := w.withEnv("GIT_INDEX_FILE="+w.scratch.path(name)).withConfig("core.splitIndex=false", "core.sparseCheckout=false", "core.safecrlf=false")
	return g, g.put(w.tracked)
}

// absorb makes the index of g agree with the edited and untracked files. It writes only
// the objects of links, without which git would take a new link for a changed one.
func (w *work) absorb(g git) error {
	var regular, links, missing []string
	for _, path := range w.files() {
		switch mode, err := w.typeOf(path); {
		case errors.Is(err, fs.ErrNotExist) || err == nil && mode.IsDir():
			missing = append(missing, path)
		case err != nil:
			return err
		case mode.IsRegular():
			regular = append(regular, path)
		case mode.Type() == fs.ModeSymlink:
			links = append(links, path)
		default:
			return refuse("%q is a special file, which no backup can hold", path)
		}
	}
	if err := inOrder(
		func() error { return g.updateIndex(missing, "--force-remove") },
		func() error { return g.durable().updateIndex(links, "--add", "--replace") },
		func() error { return g.updateIndex(regular, "--add", "--replace", "--info-only") },
	); err != nil {
		return err
	}
	entries, err := g.entries()
	for _, path := range append(regular, links...) { // git skips a name that it rejects, and still exits with 0
		if _, ok := entries[path]; err == nil && !ok {
			return refuse("git cannot store a file called %q", path)
		}
	}
	return err
}
