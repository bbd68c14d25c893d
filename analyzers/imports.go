package analyzers

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/destructlint/destructlint/internal/hidden"
	"github.com/destructlint/destructlint/internal/judge"
	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/site"
)

// importFact says what a package brings into a program that imports it, and
// that is reported at the import. Drivers drop the diagnostics of a package
// that their patterns do not match.
type importFact struct {
	Violations []string // in a package that ./... leaves out, or in such imports of it
	Exemption  string   // see judge.Exemption
}

func (*importFact) AFact() {}

// followImports finds the problems that the package's imports bring in, and
// exports those that its own importers must report.
func (f *finding) followImports(pass *analysis.Pass) {
	var own importFact
	isHidden := hidden.In(f.Module.Dir).Why(f.dir) != ""
	isTestPackage := judge.IsTestPackage(f.Module.Policy, f.ImportPath)
	for _, s := range f.sites {
		own.Exemption = cmp.Or(own.Exemption, judge.Exemption(f.Module, s))
	}
	if isHidden {
		own.Violations = f.violations()
	}
	facts := make(map[string]*importFact)
	for _, imported := range pass.Pkg.Imports() {
		if fact := new(importFact); pass.ImportPackageFact(imported, fact) {
			facts[imported.Path()] = fact
		}
	}
	for _, file := range f.files {
		for _, spec := range file.syntax.Imports {
			path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			fact, line := facts[path], pass.Fset.PositionFor(spec.Pos(), file.Rewritten).Line
			if fact == nil || file.Test && !f.Module.Policy.Rules.Tests {
				continue
			}
			if isHidden {
				own.Violations = append(own.Violations, fact.Violations...)
			}
			for _, violation := range fact.Violations {
				f.imported = append(f.imported, site.Problem{Kind: importedViolation, File: file.Path, Line: line, Message: violation})
			}
			switch {
			case fact.Exemption == "" || file.Test:
			case isTestPackage:
				own.Exemption = cmp.Or(own.Exemption, fact.Exemption)
			case judge.ForbidsTestImports(f.Module.Policy):
				problem := judge.TestImport(file.Path, line, path, fact.Exemption)
				if f.imported = append(f.imported, problem); isHidden {
					own.Violations = append(own.Violations, f.placed(file.Path, line, problem.Message))
				}
			}
		}
	}
	slices.Sort(own.Violations)
	if own.Violations = slices.Compact(own.Violations); own.Violations != nil || own.Exemption != "" {
		pass.ExportPackageFact(&own)
	}
}

// importedViolation labels a finding that is shown at an import and not in its own file.
const importedViolation site.ProblemKind = "imported"

// violations describes the sites that the policy does not approve.
func (f *finding) violations() []string {
	c, problems := f.judge()
	var all []string
	for _, p := range problems {
		all = append(all, f.placed(p.File, p.Line, p.Message))
	}
	for _, s := range c.Sites {
		if s.Status == site.Violation {
			all = append(all, f.placed(s.File, s.Line, report.Message(s)))
		}
	}
	return all
}

func (f *finding) placed(file string, line int, message string) string {
	name, _ := filepath.Rel(f.Module.Dir, file) // one lies below the other
	return fmt.Sprintf("%s:%d: %s", filepath.ToSlash(name), line, message)
}
