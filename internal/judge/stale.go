package judge

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/digest"
	"github.com/destructlint/destructlint/internal/outline"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
)

// A fate is what has become of the site of an entry that approves nothing.
type fate struct {
	kind fateKind
	why  string
}

type fateKind int

const (
	unseen   fateKind = iota // the site may be in code or in a build that the run has not read
	needless                 // the call is still there, and needs no entry
	gone
)

// A search looks for the code of such entries. No call accounts for two of them.
type search struct {
	Case
	byFunc   map[string][]*site.Site
	outlines map[string][]*outline.File // by directory
	taken    map[*site.Site]bool
	used     map[occurrence]bool
}

// An occurrence is a place in the tokens of a function, taken for a rule.
type occurrence struct {
	function, rule string
	index          int
}

func newSearch(c Case) *search {
	s := &search{
		Case: c, byFunc: make(map[string][]*site.Site), outlines: make(map[string][]*outline.File),
		taken: make(map[*site.Site]bool), used: make(map[occurrence]bool),
	}
	for i := range c.Sites {
		s.byFunc[c.Sites[i].Func] = append(s.byFunc[c.Sites[i].Func], &c.Sites[i])
	}
	return s
}

func (s *search) fateOf(e *allowlist.Entry) fate {
	if !s.hasRead(e) {
		return fate{kind: unseen}
	}
	f := fate{needless, "the call is no longer a site"}
	switch exempt := s.exemptSite(e); {
	case exempt != nil:
		f.why = "the site is now " + string(exempt.Status)
		if exempt.Status == site.Guard || exempt.Status == site.Off {
			return f
		}
	case !s.callRemains(e):
		return fate{gone, "no site matches it"}
	case rules.ID(e.Rule).Family() == rules.Hazard:
		f.why = "the call no longer has that hazard"
	}
	// A proof, or a wrapper, may rest on code that differs in another build.
	if !s.Module.View.AllBuilds {
		return fate{kind: unseen}
	}
	return f
}

// exemptSite returns a site that needs no entry, and has the entry's pin or else its call.
func (s *search) exemptSite(e *allowlist.Entry) *site.Site {
	var found *site.Site
	for _, other := range s.byFunc[e.Func] {
		exempt := string(other.Rule) == e.Rule && other.Status.Rank() < site.Allowed.Rank() && !s.taken[other]
		if exempt && (digest.Agree(other.Pin, e.Pin) || found == nil && other.Call == e.Call) {
			found = other
		}
	}
	s.taken[found] = true
	return found
}

// callRemains reports whether the function has the entry's call more often than
// its sites of that rule account for.
func (s *search) callRemains(e *allowlist.Entry) bool {
	source := ""
	for _, f := range s.filesOf(Package(e.Func)) {
		source += f.Decls[localName(e)] + "\n"
	}
	code := tokenize(source)
	call := newCallPattern(e, code)
	sites := make(map[site.Span]bool)
	for _, other := range s.byFunc[e.Func] {
		if string(other.Rule) == e.Rule && (other.Call == e.Call || call.matchesAt(tokenize(other.Call), 0)) {
			sites[other.Span] = true
		}
	}
	found := 0
	for i := range code {
		if at := (occurrence{e.Func, e.Rule, i}); call.matchesAt(code, i) && !s.used[at] {
			if found++; found > len(sites) {
				s.used[at] = rules.ID(e.Rule).Family() != rules.Shell // one script can have several entries
				return true
			}
		}
	}
	return false
}

func localName(e *allowlist.Entry) string { return strings.TrimPrefix(e.Func, Package(e.Func)+".") }

// hasRead reports whether the run has read every file that may declare the entry's function.
func (s *search) hasRead(e *allowlist.Entry) bool {
	view := s.Module.View
	if view.Everything {
		return true
	}
	files := s.filesOf(Package(e.Func))
	return slices.ContainsFunc(files, func(f *outline.File) bool { return view.Read[f.Path] }) &&
		!slices.ContainsFunc(files, func(f *outline.File) bool {
			_, declares := f.Decls[localName(e)]
			return (declares || f.Broken) && !view.Read[f.Path]
		})
}

// filesOf returns the files of the packages that a label may stand for.
func (s *search) filesOf(label string) []*outline.File {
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

func (s *search) read(dir string) []*outline.File {
	if _, ok := s.outlines[dir]; !ok {
		s.outlines[dir] = outline.Dir(dir)
	}
	return s.outlines[dir]
}

// Orphans returns a problem for each entry whose package is gone. It is for the
// drivers that judge one package at a time, and so never come to those.
func Orphans(module site.Module) []site.Problem {
	c := Case{Module: module}
	s := newSearch(c)
	var problems []site.Problem
	for _, e := range c.entries() {
		if label := Package(e.Func); !hasGoFiles(filepath.Join(module.Dir, label)) && len(s.filesOf(label)) == 0 {
			problems = append(problems, c.problem(site.StaleEntry, e, "is stale: its package is gone"))
		}
	}
	return problems
}

func hasGoFiles(dir string) bool {
	entries, _ := os.ReadDir(dir) // a directory that cannot be read holds no package
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return strings.HasSuffix(e.Name(), ".go") })
}
