package scan

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/census"
	"github.com/destructlint/destructlint/internal/load"
	"github.com/destructlint/destructlint/internal/site"
)

// A Change is the difference between the code and another version of it.
type Change struct {
	Files   []string // that differ, or that only one version has
	Imports []string // of those among them that are Go files, in the other version
}

// A Revision is the census of another version of the code, taken with a Change.
type Revision struct {
	Sites     []site.Site
	Untouched map[site.Part]bool
}

func (r *run) isUntouched(path string, part census.Part) bool {
	return r.report.Untouched[site.Part{Package: path, Tests: part == census.Tests}]
}

// analyses reports whether the run takes the census of a part itself.
func (r *run) analyses(path string, part census.Part) bool {
	return r.Other == nil || !r.isUntouched(path, part)
}

// neededRoots returns the roots of a later build that the run has to load. One that it does
// not analyse may still call one that it does, unless no configuration builds them.
func (r *run) neededRoots(b *load.Build) []string {
	analysed := slices.DeleteFunc(slices.Clone(b.Roots), func(path string) bool { return !r.analyses(path, census.Production) })
	if b.Unbuilt || len(analysed) == 0 {
		return analysed
	}
	return b.Roots
}

func (r *run) detailOf(path string, part census.Part) census.Detail {
	if (r.Change != nil || r.Other != nil) && !r.isUntouched(path, part) {
		return census.WithInfluences
	}
	return r.Detail
}

// findUntouched returns the code whose sites are the same in the other version, which is
// one of the shortcuts. It is all but:
//
//   - the changed packages and their importers, with their tests if those have changed or are judged;
//   - all that those import, since an account follows a target into its callers.
func (r *run) findUntouched() map[site.Part]bool {
	if r.Other != nil {
		return r.Other.Untouched
	}
	if r.Change == nil || r.Whole {
		return nil
	}
	var files []string
	for _, u := range r.workspace.Units() {
		for _, file := range u.Files {
			files = append(files, file.Path)
		}
	}
	change := r.Change(r.report.Modules, files)
	if change == nil {
		return nil
	}
	var edited, used []string // used are those whose importers are affected too
	for _, file := range change.Files {
		switch u := r.workspace.UnitOf(file); {
		case filepath.Ext(file) != ".go":
			edited = append(edited, r.unitsAbove(file)...) // they may embed it
		case u == nil && r.mayBeDependency(file):
			return nil
		case u == nil:
		case strings.HasSuffix(file, "_test.go"):
			edited = append(edited, u.Path)
		default:
			used = append(used, u.Path)
		}
	}
	affected := slices.Concat(edited, used, r.workspace.Importers(used))
	tested := affected
	if !slices.ContainsFunc(r.report.Modules, judgesTests) {
		tested = edited
	}
	production, tests := setOf(r.workspace.Reach(affected, change.Imports)), setOf(tested)
	untouched := make(map[site.Part]bool)
	for _, u := range r.workspace.Units() {
		untouched[site.Part{Package: u.Path}] = !production[u.Path]
		untouched[site.Part{Package: u.Path, Tests: true}] = !tests[u.Path]
	}
	return untouched
}

// judgesTests reports whether a site in a test can need an entry. Version 1 enforces hazards there.
func judgesTests(m site.Module) bool { return m.Policy.Version < 2 || m.Policy.Rules.Tests }

func (r *run) unitsAbove(file string) (paths []string) {
	for ; file != filepath.Dir(file); file = filepath.Dir(file) {
		if u := r.workspace.UnitOf(file); u != nil {
			paths = append(paths, u.Path)
		}
	}
	return paths
}

func (r *run) mayBeDependency(file string) bool {
	isWithin := func(dir string) bool { return strings.HasPrefix(file, dir+string(filepath.Separator)) }
	return slices.ContainsFunc(r.workspace.NestedModules(), isWithin) ||
		slices.Contains(strings.Split(filepath.ToSlash(file), "/"), "vendor") ||
		!slices.ContainsFunc(r.workspace.Modules(), func(m load.Module) bool { return isWithin(m.Dir) })
}

// copyUntouched takes the sites that this run has not looked for from the other version.
func (r *run) copyUntouched() {
	if r.Other == nil {
		return
	}
	counts := make(map[siteKey]int)
	for _, s := range r.Other.Sites {
		isTest := strings.HasSuffix(cmp.Or(s.EmbeddedAt.File, s.File), "_test.go")
		if first := (siteKey{span: s.Span, rule: s.Rule}); r.isUntouched(s.Package, census.Part(isTest)) {
			r.sites[siteKey{s.Span, s.Rule, counts[first]}] = s
			counts[first]++
		}
	}
}
