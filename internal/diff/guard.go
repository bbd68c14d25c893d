package diff

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
)

// guardEdits lists the declarations that changed in the guards and checks of
// the given modules. No entry pins that code, so only a reviewer can catch a
// test taken out of it. A guard may lie in any module of the workspace.
func guardEdits(modules, workspace []Pair, source sources) []GuardEdit {
	var edits []GuardEdit
	for _, m := range modules {
		before, after := m.Before.Policy.Guard, m.After.Policy.Guard
		for _, pattern := range slices.Concat(m.respelt(before.Packages), after.Packages) {
			for _, home := range workspace {
				for _, pkg := range home.packages(pattern) {
					edits = append(edits, home.edits(pkg, source)...)
				}
			}
		}
		for _, function := range slices.Concat(m.respelt(trustedFuncs(before)), trustedFuncs(after)) {
			pkg, local := splitFunc(function.Text)
			for _, home := range workspace {
				edits = append(edits, slices.DeleteFunc(home.edits(pkg, source), func(e GuardEdit) bool {
					return e.Name != pkg+"."+local
				})...)
			}
		}
	}
	slices.SortFunc(edits, func(a, b GuardEdit) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Name, b.Name))
	})
	return slices.Compact(edits)
}

func trustedFuncs(g allowlist.Guard) []allowlist.Name {
	names := slices.Clone(g.Functions)
	for _, check := range g.Checks {
		names = append(names, check.Func)
	}
	return names
}

// dirOf returns the head's directory for an import path within the module.
func (p Pair) dirOf(importPath string) (string, bool) {
	rest, ok := strings.CutPrefix(importPath+"/", p.After.Path+"/")
	return filepath.Join(p.After.Dir, filepath.FromSlash(rest)), ok
}

// packages returns the import paths in the module that pattern covers on either side.
func (p Pair) packages(pattern allowlist.Name) []string {
	root, _ := strings.CutSuffix(pattern.Text, "/...")
	if pattern.Covers(p.After.Path) {
		root = p.After.Path
	}
	dir, ok := p.dirOf(root)
	if !ok {
		return nil
	}
	found := make(map[string]bool)
	for _, top := range []string{dir, p.inBase(dir)} {
		// The walk cannot fail: what is unreadable is passed over, and the scan reports it.
		_ = fs.WalkDir(os.DirFS(top), ".", func(rel string, d fs.DirEntry, err error) error {
			if err != nil || !d.IsDir() {
				return nil
			}
			pkg := strings.TrimSuffix(root+"/"+rel, "/.")
			if rel != "." && (!pattern.Covers(pkg) || !isPackageDir(filepath.Join(top, rel))) {
				return fs.SkipDir
			}
			found[pkg] = true
			return nil
		})
	}
	return slices.Sorted(maps.Keys(found))
}

// edits compares the declarations of one package, apart from its tests.
func (p Pair) edits(importPath string, source sources) []GuardEdit {
	dir, ok := p.dirOf(importPath)
	if !ok {
		return nil
	}
	old, now := withoutTests(source.in(p.inBase(dir))), withoutTests(source.in(dir))
	var edits []GuardEdit
	told := make(map[string]bool)
	tell := func(verb Verb, d declaration) {
		// Imports follow the code that uses them, so they are news only alone.
		if !told[d.name] && (d.name != importsName || len(edits) == 0) {
			told[d.name] = true
			edits = append(edits, GuardEdit{verb, importPath + "." + d.name, d.file, d.start})
		}
	}
	for _, imports := range []bool{false, true} {
		for _, d := range now {
			if was := codeOf(old, d.name); (d.name == importsName) == imports && !slices.Contains(was, d.code) {
				tell(verbFor(len(was) > 0, Added), d)
			}
		}
		for _, d := range old {
			if is := codeOf(now, d.name); (d.name == importsName) == imports && !slices.Contains(is, d.code) {
				d.file = p.inHead(d.file)
				tell(verbFor(len(is) > 0, Removed), d)
			}
		}
	}
	return edits
}

func verbFor(onBothSides bool, otherwise Verb) Verb {
	if onBothSides {
		return Changed
	}
	return otherwise
}

func withoutTests(all []declaration) []declaration {
	return slices.DeleteFunc(slices.Clone(all), func(d declaration) bool { return strings.HasSuffix(d.file, "_test.go") })
}
