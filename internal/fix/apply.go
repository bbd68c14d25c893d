package fix

import (
	"bytes"
	"cmp"
	"fmt"
	"go/format"
	"maps"
	"path/filepath"
	"slices"

	"github.com/destructlint/destructlint/guard"
	"github.com/destructlint/destructlint/internal/site"
)

const maxFileSize = 1 << 30

// A Change is what the fixes do to one file.
type Change struct {
	Path     string
	Old, New []byte
	Sites    []site.Site

	snapshot guard.Snapshot
}

// changesOf applies the fixes of the sites in memory.
func changesOf(sites []site.Site) ([]Change, error) {
	byFile := make(map[string][]site.Site)
	for _, s := range sites {
		if s.Fix != nil {
			byFile[s.File] = append(byFile[s.File], s)
		}
	}
	var changes []Change
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		c := Change{Path: path, Sites: byFile[path]}
		err := inDirectoryOf(path, func(root *guard.Root, name string) (err error) {
			c.Old, c.snapshot, err = root.Read(name, maxFileSize)
			return err
		})
		if err == nil {
			c.New, err = edited(c.Old, byFile[path])
		}
		if err != nil {
			return nil, fmt.Errorf("cannot fix %s: %w", path, err)
		}
		changes = append(changes, c)
	}
	return changes, nil
}

// Write replaces the file, unless it has changed since it was read.
func (c Change) Write() error {
	return inDirectoryOf(c.Path, func(root *guard.Root, name string) error {
		_, err := root.Replace(name, c.New, c.snapshot)
		return err
	})
}

func inDirectoryOf(path string, do func(root *guard.Root, name string) error) error {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	root, err := guard.Open(filepath.Dir(resolved))
	if err != nil {
		return err
	}
	defer root.Close()
	return do(root, filepath.Base(resolved))
}

func edited(old []byte, sites []site.Site) ([]byte, error) {
	lines := bytes.SplitAfter(old, []byte("\n"))
	var edits []site.Edit
	for _, s := range sites {
		if s.Line > len(lines) || string(bytes.TrimRight(lines[s.Line-1], "\r\n")) != s.Source {
			return nil, fmt.Errorf("line %d has changed since it was checked", s.Line)
		}
		edits = append(edits, s.Fix.Edits...)
	}
	slices.SortFunc(edits, func(a, b site.Edit) int { return cmp.Or(b.Line-a.Line, b.Column-a.Column) })
	starts := []int{0}
	for _, line := range lines {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	text := slices.Clone(old)
	for _, e := range slices.Compact(edits) {
		text = slices.Replace(text, starts[e.Line-1]+e.Column-1, starts[e.EndLine-1]+e.EndColumn-1, []byte(e.Text)...)
	}
	formatted, err := format.Source(text)
	if err != nil {
		return nil, fmt.Errorf("the result would not parse: %w", err)
	}
	// A file that gofmt would change anyway, as for its line ends, keeps its ways.
	if tidy, err := format.Source(old); err == nil && bytes.Equal(tidy, old) {
		return formatted, nil
	}
	return text, nil
}
