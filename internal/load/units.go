package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/hidden"
)

// A tree is a first-party module as it lies on disk.
type tree struct {
	Module
	goVersion string
	hidden    hidden.Rules
}

// discover finds, selects and reads the units.
func (w *Workspace) discover(ctx context.Context, modules []listedModule) error {
	for _, m := range modules {
		dir := respell(m.Dir, w.opts.Dir)
		t := &tree{
			Module:    Module{Path: m.Path, Dir: dir},
			goVersion: "go" + cmp.Or(m.GoVersion, "1.16"), // what go assumes
			hidden:    hidden.In(dir),
		}
		w.trees, w.modules = append(w.trees, t), append(w.modules, t.Module)
	}
	for _, t := range w.trees {
		if err := w.walk(ctx, t, t.Dir); err != nil {
			return err
		}
	}
	visible := len(w.units)
	if len(w.units) == 0 && len(w.opts.Patterns) == 0 {
		return errors.New("no first-party package: the module has no Go files")
	}
	if err := w.selectUnits(ctx); err != nil {
		return err
	}
	for done := 0; done < len(w.units); {
		batch := w.units[done:]
		done = len(w.units)
		if err := w.readUnits(ctx, batch); err != nil {
			return err
		}
		w.addImported(batch)
	}
	for _, u := range w.units[visible:] {
		u.hidden = true
	}
	w.selectImported()
	if w.opts.ThirdParty {
		if err := w.adoptThirdParty(ctx); err != nil {
			return err
		}
	}
	slices.SortFunc(w.units, func(a, b *Unit) int { return cmp.Compare(a.Path, b.Path) })
	slices.Sort(w.nested)
	w.nested = slices.Compact(w.nested)
	return nil
}

func (w *Workspace) walk(ctx context.Context, t *tree, dir string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	l, err := w.disk.list(dir)
	if err != nil {
		return fmt.Errorf("cannot look for packages: %w", err)
	}
	if l.module && dir != t.Dir {
		if !slices.ContainsFunc(w.modules, func(m Module) bool { return m.Dir == dir }) {
			w.nested = append(w.nested, dir)
		}
		return nil
	}
	w.addUnit(t, dir, l.files)
	if dir != t.Dir && filepath.Base(dir) == "vendor" {
		return nil // a package may be named vendor, but what is below it is not ours
	}
	for _, name := range l.dirs {
		if sub := filepath.Join(dir, name); !t.hidden.Skips(sub) {
			if err := w.walk(ctx, t, sub); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *Workspace) addUnit(t *tree, dir string, names []string) {
	if len(names) == 0 || w.byDir[dir] != nil {
		return
	}
	rel, _ := within(t.Dir, dir)
	u := &Unit{Path: path.Join(t.Path, rel), Dir: dir, Module: t.Module, goVersion: t.goVersion}
	if t.Path == "std" {
		u.Path = rel
	}
	for _, name := range names {
		s := newSource(filepath.Join(dir, name))
		u.sources, u.Files, w.sources[s.File] = append(u.sources, s), append(u.Files, s.File), s
	}
	w.units, w.byPath[u.Path], w.byDir[dir] = append(w.units, u), u, u
}

// addHidden adds a directory that ./... leaves out, but that is named or imported.
func (w *Workspace) addHidden(dir string) *Unit {
	if t := w.treeOf(dir); t != nil && w.byDir[dir] == nil {
		l, _ := w.disk.list(dir) // the caller reports that there is no package
		w.addUnit(t, dir, l.files)
	}
	return w.byDir[dir]
}

func (w *Workspace) addImported(units []*Unit) {
	tried := make(map[string]bool)
	for _, u := range units {
		for _, s := range u.sources {
			for _, imp := range s.imports {
				if w.byPath[imp.path] == nil && !tried[imp.path] {
					tried[imp.path] = true
					w.addHidden(w.dirOf(imp.path))
				}
			}
		}
	}
}

func (w *Workspace) readUnits(ctx context.Context, units []*Unit) error {
	return each(ctx, units, func(u *Unit) {
		for _, s := range u.sources {
			s.open(w.disk)
		}
		u.Name = w.packageName(u)
		for _, s := range u.sources {
			s.pkg = cmp.Or(s.pkg, u.Name) // for a file whose package clause is broken
			if !w.host.tags[s.goVersion] {
				s.goVersion = "" // a file for a later release is read by today's rules
			}
		}
	})
}

// packageName goes by the files that are most surely part of the package, and
// among those by the majority.
func (w *Workspace) packageName(u *Unit) string {
	name := "main"
	votes := map[string][]int{name: make([]int, 6)}
	for _, s := range u.sources {
		pkg, rank := s.pkg, 0
		if !w.host.config().builds(s) {
			rank = 2 + 2*min(len(s.tags(func(tag string) bool { return unbuiltTags[tag] })), 1)
		}
		if s.Test {
			pkg, rank = strings.TrimSuffix(pkg, "_test"), rank+1
		}
		if pkg == "" || pkg == "documentation" { // go leaves those out
			continue
		}
		if votes[pkg] == nil {
			votes[pkg] = make([]int, 6)
		}
		if votes[pkg][rank]++; slices.Compare(votes[pkg], votes[name]) > 0 {
			name = pkg
		}
	}
	return name
}

// treeOf returns the first-party module that holds dir, or nil.
func (w *Workspace) treeOf(dir string) *tree {
	for ; filepath.IsAbs(dir); dir = filepath.Dir(dir) {
		if i := slices.IndexFunc(w.trees, func(t *tree) bool { return t.Dir == dir }); i >= 0 {
			return w.trees[i]
		}
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil || dir == filepath.Dir(dir) {
			break
		}
	}
	return nil
}

// dirOf returns where a first-party package with the import path would be, or "".
func (w *Workspace) dirOf(importPath string) string {
	dir, longest := "", 0
	for _, t := range w.trees {
		if rest, ok := strings.CutPrefix(importPath+"/", t.Path+"/"); ok && len(t.Path) > longest {
			dir, longest = filepath.Join(t.Dir, rest), len(t.Path)
		}
	}
	return dir
}

// respell writes name as it is reached from dir, which may lead through a link.
func respell(name, dir string) string {
	resolved, err := filepath.EvalSymlinks(name)
	if err != nil {
		return name
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, ok := within(dir, name); ok {
			break
		}
		if target, err := filepath.EvalSymlinks(dir); err == nil {
			if rel, ok := within(target, resolved); ok {
				return filepath.Join(dir, rel)
			}
		}
	}
	return name
}
