package fix

import (
	"fmt"
	"go/build"
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/outline"
	"github.com/destructlint/destructlint/internal/site"
)

// packages reads the syntax of packages as one module sees them, under all builds at once.
type packages struct {
	module site.Module
	read   map[string][]*outline.File // by import path
}

func newPackages(module site.Module) *packages {
	return &packages{module: module, read: make(map[string][]*outline.File)}
}

// files returns the files of a package and of its tests.
func (p *packages) files(importPath string) []*outline.File {
	if files, ok := p.read[importPath]; ok {
		return files
	}
	rest, inModule := strings.CutPrefix(importPath+"/", p.module.Path+"/")
	dir := filepath.Join(p.module.Dir, rest)
	if !inModule {
		context := build.Default
		context.Dir = p.module.Dir
		pkg, _ := context.Import(importPath, p.module.Dir, build.FindOnly) // a package that is missing has no directory
		dir = pkg.Dir
	}
	p.read[importPath] = outline.Dir(dir)
	return p.read[importPath]
}

// checkImport returns an error if an import would close a cycle. One that is
// added to a test can only meet the code that is not a test.
//
//	app imports safefs, and safefs_test.go, in package safefs, imports app
func (p *packages) checkImport(importer, imported string, inTest bool) error {
	needed := p.closure(imported)
	if slices.Contains(needed, importer) {
		return fmt.Errorf("%s depends on this package, so importing it would make a cycle", imported)
	}
	for _, path := range needed {
		if !inTest && slices.Contains(p.closure(p.imports(path, true)...), importer) {
			return fmt.Errorf("the tests of %s depend on this package, so importing %s would make a cycle", path, imported)
		}
	}
	return nil
}

// closure returns the roots, and the packages of the module that they depend on.
func (p *packages) closure(roots ...string) []string {
	var found []string
	seen := make(map[string]bool)
	for queue := roots; len(queue) > 0; queue = queue[1:] {
		if path := queue[0]; !seen[path] {
			seen[path], found, queue = true, append(found, path), append(queue, p.imports(path, false)...)
		}
	}
	return found
}

// imports returns the packages of the module that a package imports, or that the
// tests within it do. External tests are in no cycle.
func (p *packages) imports(path string, ofTests bool) []string {
	var paths []string
	for _, file := range p.files(path) {
		if isTest(file.Path) != ofTests || ofTests && strings.HasSuffix(file.Package, "_test") {
			continue
		}
		for _, spec := range file.Syntax.Imports {
			if strings.HasPrefix(importPath(spec)+"/", p.module.Path+"/") {
				paths = append(paths, importPath(spec))
			}
		}
	}
	return paths
}
