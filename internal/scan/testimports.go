package scan

import (
	"slices"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/judge"
	"github.com/destructlint/destructlint/internal/load"
	"github.com/destructlint/destructlint/internal/site"
)

// withTestSupport returns the module with a policy under which the hidden
// packages that only tests import, as from testdata, count as tests.
func (r *run) withTestSupport(module site.Module) site.Module {
	policy := *module.Policy
	for _, u := range r.unitsOf(module) {
		if u.ImportedBy == load.ByTests {
			policy.Rules.TestPackages = append(slices.Clip(policy.Rules.TestPackages), allowlist.Name{Text: u.Path})
			module.Policy = &policy
		}
	}
	return module
}

// judgeTestImports reports each import through which production code gets a site
// that rules.test_packages has turned off.
func (r *run) judgeTestImports() {
	exemptions := r.exemptions()
	for _, u := range r.workspace.Units() {
		if len(exemptions) == 0 || !u.Selected || r.isTestPackage(u) {
			continue
		}
		list := &r.report.Notes
		if judge.ForbidsTestImports(r.modules[u.Module.Dir].Policy) {
			list = &r.report.Problems
		}
		for _, imp := range r.workspace.Imports(u) {
			if exemption := exemptions[imp.Path]; exemption != "" && r.read[imp.File] {
				*list = append(*list, judge.TestImport(imp.File, imp.Line, imp.Path, exemption))
			}
		}
	}
}

func (r *run) isTestPackage(u *load.Unit) bool {
	return judge.IsTestPackage(r.modules[u.Module.Dir].Policy, u.Path)
}

// exemptions returns a site of each test package that has one, or that imports
// another test package that does.
func (r *run) exemptions() map[string]string {
	found := make(map[string]string)
	for _, s := range r.report.Sites {
		if exemption := judge.Exemption(r.modules[s.Module], s); exemption != "" && found[s.Package] == "" {
			found[s.Package] = exemption
		}
	}
	for known := 0; known < len(found); {
		known = len(found)
		for _, u := range r.workspace.Units() {
			if !r.isTestPackage(u) {
				continue
			}
			for _, imp := range r.workspace.Imports(u) {
				if found[u.Path] == "" && found[imp.Path] != "" {
					found[u.Path] = found[imp.Path]
				}
			}
		}
	}
	return found
}
