package judge

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/outline"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

// A View says what a run could see. An entry is stale only if the run would have
// seen its site. The zero View sees nothing.
type View struct {
	Everything bool            // every file of the module was read, under every build
	Read       map[string]bool // the files that were read
	AllBuilds  bool            // each of those was read under every build that matters to it
}

type staleness struct {
	Case
	byFunc   map[string][]*site.Site
	outlines map[string][]*outline.File // by directory
}

func newStaleness(c Case) *staleness {
	s := &staleness{Case: c, byFunc: make(map[string][]*site.Site), outlines: make(map[string][]*outline.File)}
	for i := range c.Sites {
		s.byFunc[c.Sites[i].Func] = append(s.byFunc[c.Sites[i].Func], &c.Sites[i])
	}
	return s
}

// of reports whether an entry that matches no site is sure to be stale, and why.
func (s *staleness) of(e *allowlist.Entry) (why string, stale bool) {
	if !s.View.Everything && !s.sees(e) {
		return "", false
	}
	for _, other := range s.byFunc[e.Func] {
		switch {
		case other.Former == e:
			return other.Lapse, true
		case string(other.Rule) == e.Rule && other.Pin == e.Pin && other.Status.Rank() < site.Allowed.Rank():
			// A proof may rest on a helper or a field that differs in another build.
			sure := s.View.AllBuilds || other.Status == site.Guard || other.Status == site.Off
			return "the site is now " + string(other.Status) + " and needs no entry", sure
		}
	}
	return "no site matches it", true
}

func (s *staleness) sees(e *allowlist.Entry) bool {
	label, name := splitFunc(e.Func)
	files := s.filesOf(label)
	if !slices.ContainsFunc(files, func(f *outline.File) bool { return s.View.Read[f.Path] }) {
		return false
	}
	for _, f := range files {
		source, declares := f.Decls[name]
		if f.Broken && !s.View.Read[f.Path] || declares && (!s.View.Read[f.Path] || !s.View.AllBuilds && s.lingers(e, source)) {
			return false
		}
	}
	return true
}

// lingers reports whether the entry's call is still in the source without being
// a site here. It may be one in another build, through a wrapper that differs.
func (s *staleness) lingers(e *allowlist.Entry, source string) bool {
	if slices.ContainsFunc(s.byFunc[e.Func], func(other *site.Site) bool {
		return string(other.Rule) == e.Rule && other.Call == e.Call || other.Former == e
	}) {
		return false
	}
	trace := strings.TrimSuffix(e.Call, "…")
	if rules.ID(e.Rule).Family() == rules.FS {
		if strings.HasPrefix(trace, "os.") { // the same in every build
			return false
		}
		// The callee's name alone outlasts the renaming of locals.
		if callee, _, ok := strings.Cut(trace, "("); ok {
			trace = callee[strings.LastIndex(callee, ".")+1:] + "("
		}
	}
	return trace != "" && strings.Contains(squeeze(source), squeeze(trace))
}

func squeeze(code string) string {
	return strings.NewReplacer(",)", ")", ",}", "}").Replace(strings.Join(strings.Fields(code), ""))
}

// filesOf returns the files of the packages that a label may stand for.
func (s *staleness) filesOf(label string) []*outline.File {
	var files []*outline.File
	for _, f := range s.read(s.Module.Dir) {
		if f.Package == label {
			files = append(files, f)
		}
	}
	files = append(files, s.read(filepath.Join(s.Module.Dir, label))...)
	if dir, external := strings.CutSuffix(label, "_test"); external {
		files = append(files, s.read(filepath.Join(s.Module.Dir, dir))...)
	}
	return files
}

func (s *staleness) read(dir string) []*outline.File {
	if _, ok := s.outlines[dir]; !ok {
		s.outlines[dir] = outline.Dir(dir)
	}
	return s.outlines[dir]
}

// Orphans returns a problem for each entry whose package is gone. It is for the
// drivers that judge one package at a time, and so never come to those.
func Orphans(module site.Module) []site.Problem {
	c := Case{Module: module}
	s := newStaleness(c)
	var problems []site.Problem
	for i := range module.Policy.Entries {
		e := &module.Policy.Entries[i]
		label, _ := splitFunc(e.Func)
		if !hasGoFiles(filepath.Join(module.Dir, label)) && len(s.filesOf(label)) == 0 {
			problems = append(problems, c.problem(site.StaleEntry, e, "is stale: its package is gone"))
		}
	}
	return problems
}

func hasGoFiles(dir string) bool {
	entries, _ := os.ReadDir(dir) // a directory that cannot be read holds no package
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return strings.HasSuffix(e.Name(), ".go") })
}
