package analyzers

import (
	"context"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/fix"
	"github.com/destructlint/destructlint/internal/hidden"
	"github.com/destructlint/destructlint/internal/judge"
	"github.com/destructlint/destructlint/internal/outline"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

// judgePackage judges one package's sites, and turns what fails into diagnostics.
func judgePackage(pass *analysis.Pass, f *finding) error {
	if f == nil {
		return nil
	}
	out := newDiagnostics(pass, f.unit)
	if f.policyErr != nil {
		return out.problem(site.Problem{Kind: site.PolicyError, Message: f.policyErr.Error()})
	}
	c, problems := f.judge()
	problems = append(problems, f.imported...)
	if !strings.HasSuffix(f.Label, "_test") {
		more, err := f.moduleProblems(c.Module.View.Read)
		if err != nil {
			return err
		}
		problems = append(problems, more...)
	}
	fix.Suggest(f.Module, c.Sites)
	for _, s := range c.Sites {
		if s.Status == site.Violation {
			if err := out.violation(s); err != nil {
				return err
			}
		}
	}
	for _, p := range problems {
		if err := out.problem(p); err != nil {
			return err
		}
	}
	return nil
}

// judge leaves out the notes, because any diagnostic fails these drivers.
func (f *finding) judge() (judge.Case, []site.Problem) {
	c := judge.Case{Module: f.Module, Sites: slices.Clone(f.sites), Now: time.Now(), Label: f.Label}
	c.Module.View.Read = make(map[string]bool)
	for _, file := range f.files {
		c.Module.View.Read[file.Path] = true
	}
	problems, _ := judge.Judge(c)
	return c, problems
}

// moduleProblems returns this package's routing problems. The module's first
// package also answers for the problems that belong to none.
func (f *finding) moduleProblems(read map[string]bool) ([]site.Problem, error) {
	callers := make(map[string]site.Span)
	if f.guardCall != nil {
		callers[f.ImportPath] = *f.guardCall
	}
	problems := judge.Routing(f.Module, callers, func(name allowlist.Name) bool {
		return name.Text == f.ImportPath && !slices.ContainsFunc(outline.Dir(f.dir), func(file *outline.File) bool {
			return !read[file.Path] && !strings.HasSuffix(file.Path, "_test.go")
		})
	})
	if f.Module.Text == nil || firstPackage(f.Module.Dir) != f.dir {
		return problems, nil
	}
	more, err := scan.PolicyProblems(context.Background(), f.Module)
	return append(problems, more...), err
}

// firstPackage returns the first directory of the module that has Go files for
// this build.
func firstPackage(root string) (first string) {
	rules := hidden.In(root)
	// A directory that cannot be read is passed over, so the walk has no error.
	_ = filepath.WalkDir(root+string(filepath.Separator), func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil
		}
		dir = filepath.Clean(dir)
		_, noModule := os.Stat(filepath.Join(dir, "go.mod"))
		if dir != root && (noModule == nil || entry.Name() == "vendor" || rules.Skips(dir)) {
			return fs.SkipDir
		}
		if pkg, err := build.ImportDir(dir, 0); err == nil && len(pkg.GoFiles)+len(pkg.CgoFiles) > 0 {
			first = dir
			return fs.SkipAll
		}
		return nil
	})
	return first
}
