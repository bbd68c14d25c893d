package base

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/diff"
	"github.com/destructlint/destructlint/internal/policyfile"
	"github.com/destructlint/destructlint/internal/site"
)

// moduleDirs returns the directories of the copy that hold a go.mod.
func (c *checkout) moduleDirs() []string {
	var dirs []string
	for _, f := range c.tree {
		if path.Base(f.path) == "go.mod" {
			dirs = append(dirs, c.copyOf(filepath.Join(c.root, path.Dir(f.path))))
		}
	}
	return dirs
}

// pairs finds the base's version of each module in the repository. A module
// that has moved must not pass for a new one, whose policy nobody compares.
func (c *checkout) pairs(ctx context.Context, modules []site.Module) []diff.Pair {
	vacated := slices.DeleteFunc(c.moduleDirs(), func(dir string) bool {
		return diff.IsModule(c.originalOf(dir)) || strings.Contains(filepath.ToSlash(diff.Move(dir, c.copyOf(c.root), "/")), "/testdata/")
	})
	var pairs []diff.Pair
	for _, now := range modules {
		if !diff.Within(now.Dir, c.root) {
			c.note("%s lies outside this repository, so it is checked but not compared", now.Path)
			continue
		}
		dir := c.copyOf(now.Dir)
		if !diff.IsModule(dir) {
			i := slices.IndexFunc(vacated, func(dir string) bool { return modulePath(dir) == now.Path })
			if i < 0 {
				i = slices.IndexFunc(vacated, hasPolicy)
			}
			if i < 0 {
				pairs = append(pairs, diff.Pair{Before: site.Module{Dir: dir, Policy: &allowlist.Policy{}}, After: now, New: true})
				continue
			}
			dir, vacated = vacated[i], slices.Delete(slices.Clone(vacated), i, i+1)
			c.note("%s is compared with the module that was in %s", now.Path, c.show(dir))
		}
		pairs = append(pairs, diff.Pair{Before: c.module(ctx, dir), After: now})
	}
	return pairs
}

func modulePath(dir string) string {
	text, _ := os.ReadFile(filepath.Join(dir, "go.mod")) // a module without a readable path matches none
	return modfile.ModulePath(text)
}

func hasPolicy(dir string) bool {
	_, err := os.Lstat(policyfile.Path(dir))
	return err == nil
}

// module reads a module of the base. A policy that does not parse gives way to
// its last version that does, or else to the defaults. So its repair can pass,
// and cannot carry a loosening in with it.
func (c *checkout) module(ctx context.Context, dir string) site.Module {
	m := site.Module{Path: modulePath(dir), Dir: dir}
	var err error
	if m.Policy, m.Text, err = policyfile.Read(dir); err == nil {
		return m
	}
	name := c.show(policyfile.Path(dir))
	history, _ := c.output(ctx, "--literal-pathspecs", "rev-list", "--first-parent", "--max-count=50", c.commitID, "--", name)
	for commit := range strings.FieldsSeq(history) {
		text, err := c.output(ctx, "cat-file", "blob", commit+":"+name)
		if err != nil {
			continue
		}
		if m.Policy, err = allowlist.Parse([]byte(text)); err == nil {
			c.note("%s does not parse at the base, so it is compared with its version of %.12s", name, commit)
			m.Text = []byte(text)
			return m
		}
	}
	c.note("%s does not parse at the base or before it, so it is compared with the defaults", name)
	m.Policy, m.Text = &allowlist.Policy{}, []byte("version = 1\n")
	return m
}

// show spells a path of the copy from the repository's root.
func (c *checkout) show(file string) string {
	return filepath.ToSlash(diff.Move(file, c.copyOf(c.root), "."))
}

func (c *checkout) note(format string, args ...any) {
	c.notes = append(c.notes, fmt.Sprintf(format, args...))
}
