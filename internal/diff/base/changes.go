package base

import (
	"context"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/diff"
	"github.com/destructlint/destructlint/internal/embedded"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

// change says how the work tree differs from the copy, so that both scans can leave alone
// what that does not reach. It is nil if any site may differ.
func (c *checkout) change(ctx context.Context, modules []site.Module, goFiles []string) *scan.Change {
	quiet := *c // the notes are taken later, when the modules have been judged
	pairs := quiet.pairs(ctx, modules)
	if len(pairs) != len(modules) || slices.ContainsFunc(pairs, c.differs) {
		return nil
	}
	files, err := c.changedFiles(ctx, goFiles)
	if err != nil || slices.ContainsFunc(files, choosesDependencies) {
		return nil
	}
	change := &scan.Change{Files: files}
	for _, file := range files {
		change.Imports = append(change.Imports, importsOf(c.copyOf(file))...)
	}
	return change
}

// revision describes the head to the scan of the copy.
func (c *checkout) revision(head *site.Report) *scan.Revision {
	r := &scan.Revision{Untouched: head.Untouched}
	for _, s := range head.Sites {
		r.Sites = append(r.Sites, diff.Relocate(s, c.copyOf))
	}
	return r
}

// differs reports whether the module has moved, or its policy has changed in more than its entries.
func (c *checkout) differs(p diff.Pair) bool {
	before, after := *p.Before.Policy, *p.After.Policy
	before.Entries, after.Entries = nil, nil
	return p.New || p.Before.Dir != c.copyOf(p.After.Dir) || !reflect.DeepEqual(before, after)
}

func choosesDependencies(file string) bool {
	return slices.Contains([]string{"go.mod", "go.sum", "go.work", "modules.txt"}, filepath.Base(file))
}

// changedFiles returns the sources of the work tree that differ from the copy. It compares
// the bytes, since a scan reads files that git ignores, and reads them unfiltered.
func (c *checkout) changedFiles(ctx context.Context, goFiles []string) ([]string, error) {
	listed, err := c.output(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	files := slices.Clone(goFiles)
	for _, name := range records(listed) {
		if embedded.MayRead(name) {
			files = append(files, filepath.Join(c.root, name))
		}
	}
	err = filepath.WalkDir(c.copyOf(c.root), func(copied string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && isSource(entry.Name()) && entry.Name() != allowlist.FileName {
			files = append(files, c.originalOf(copied))
		}
		return err
	})
	slices.Sort(files)
	return slices.DeleteFunc(slices.Compact(files), func(file string) bool { return diff.SameContent(file, c.copyOf(file)) }), err
}

func importsOf(name string) (paths []string) {
	if filepath.Ext(name) != ".go" {
		return nil
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
	if err != nil {
		return nil // it is new, or does not load
	}
	for _, spec := range file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		paths = append(paths, path)
	}
	return paths
}
