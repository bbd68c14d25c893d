package scan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/judge"
	"github.com/destructlint/destructlint/internal/load"
	"github.com/destructlint/destructlint/internal/site"
)

func (r *run) filesWith(kind site.ProblemKind) map[string]bool {
	files := make(map[string]bool)
	for _, p := range r.report.Problems {
		if p.Kind == kind {
			files[p.File] = true
		}
	}
	return files
}

// withImporters returns the packages that hold one of the files, and all that import them.
func (r *run) withImporters(files map[string]bool) map[string]bool {
	var paths []string
	for file := range files {
		if u := r.workspace.UnitOf(file); u != nil {
			paths = append(paths, u.Path)
		}
	}
	return setOf(append(paths, r.workspace.Importers(paths)...))
}

// keepApprovals leaves each entry in force whose site lies in code that did not
// load. A pin is made from types, so there it differs though the code may not.
// The load error still fails the run.
func (r *run) keepApprovals() {
	unloaded := r.withImporters(r.filesWith(site.LoadError))
	for i := range r.report.Sites {
		if s := &r.report.Sites[i]; unloaded[s.Package] {
			judge.Suspend(s)
		}
	}
}

// reportCause replaces the load errors that come of one cause outside the source
// by one problem, which says how to mend it.
func (r *run) reportCause() {
	first := slices.IndexFunc(r.report.Problems, isLoadProblem)
	if first < 0 {
		return
	}
	if err := r.workspace.CheckRelease(); err != nil {
		problem := r.report.Problems[first]
		problem.Kind, problem.Message = site.LoadError, err.Error()
		r.report.Problems = append(slices.DeleteFunc(r.report.Problems, isLoadProblem), problem)
		return
	}
	// If only the files of other builds lack a module, the policy can excuse each.
	missing, failed := r.workspace.Missing(), r.filesWith(site.LoadError)
	if first = slices.IndexFunc(missing, func(m load.Missing) bool { return failed[m.File] }); first < 0 {
		return
	}
	files := make(map[string]bool)
	for _, m := range missing {
		files[m.File] = true
	}
	affected := r.withImporters(files)
	r.report.Problems = slices.DeleteFunc(r.report.Problems, func(p site.Problem) bool {
		u := r.workspace.UnitOf(p.File)
		return isLoadProblem(p) && u != nil && affected[u.Path]
	})
	r.problem(site.LoadError, missing[first].File, missing[first].Line, describeMissing(missing[first], len(missing)-1))
}

func isLoadProblem(p site.Problem) bool {
	return p.Kind == site.LoadError || p.Kind == site.UnbuiltFile
}

func describeMissing(m load.Missing, others int) string {
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(m.Reason, phrase) })
	}
	cause := "could not import " + m.Path
	if m.Package != m.Path {
		cause += ", which needs " + m.Package
	}
	cause += " (" + m.Reason + ")"
	if others > 0 {
		cause += fmt.Sprintf(", nor %d more", others)
	}
	switch {
	case says("-mod=vendor", "vendor/modules.txt"):
		return `the vendor directory does not match the code: run "go mod tidy" and "go mod vendor"; ` + cause
	case says("go mod tidy", "go.sum", "no required module", "not required"):
		return `go.mod or go.sum does not match the code: run "go mod tidy"; ` + cause
	}
	return `a dependency is not at hand: see that "go mod download" succeeds; ` + cause
}
