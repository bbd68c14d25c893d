package judge

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/site"
)

// IsTestPackage reports whether rules.test_packages covers the import path.
func IsTestPackage(policy *allowlist.Policy, importPath string) bool {
	return slices.ContainsFunc(policy.Rules.TestPackages, func(n allowlist.Name) bool { return n.Covers(importPath) })
}

// Exemption describes s if it is off only because rules.test_packages covers its
// package. Otherwise it returns "".
func Exemption(module site.Module, s site.Site) string {
	policy := module.Policy
	if s.Status != site.Off || strings.HasSuffix(s.File, "_test.go") || !policy.Enforces(string(s.Rule)) || !IsTestPackage(policy, s.Package) {
		return ""
	}
	file, _ := filepath.Rel(module.Dir, s.File) // one lies below the other
	return fmt.Sprintf("%s at %s:%d", s.Rule, filepath.ToSlash(file), s.Line)
}

// ForbidsTestImports reports whether a TestImport fails the gate. Under version 1
// it is a note, so that a green policy stays green.
func ForbidsTestImports(policy *allowlist.Policy) bool { return policy.Version >= 2 }

// TestImport is the problem of production code that imports a test package, and
// with it the site that exemption describes.
func TestImport(file string, line int, imported, exemption string) site.Problem {
	return site.Problem{
		Kind: site.TestImport, File: file, Line: line,
		Message: fmt.Sprintf("production code imports %s, which counts as a test by rules.test_packages, so %s is in the program unreviewed; "+
			"remove the import, take that package off the list, or list this one too", imported, exemption),
	}
}
