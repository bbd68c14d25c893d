package packs

import (
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
)

// Callees are the functions that one table describes.
type Callees struct {
	// Packages are import paths without their major version.
	Packages []string `toml:"packages"`

	// Functions are "F" for a function, "T.M" for a method, and "*.M" for the
	// method M of every type for which no table names it.
	Functions []string `toml:"functions"`
}

// An Index finds the tables of one kind that describe a function.
type Index[T any] struct {
	tables map[string]map[string][]T // by package, then as Callees.Functions
}

func (x *Index[T]) add(pack *Pack, c *Callees, table T) {
	if c.Packages == nil {
		c.Packages = pack.Packages
	}
	if x.tables == nil {
		x.tables = make(map[string]map[string][]T)
	}
	for _, path := range c.Packages {
		if x.tables[path] == nil {
			x.tables[path] = make(map[string][]T)
		}
		for _, name := range c.Functions {
			x.tables[path][name] = append(x.tables[path][name], table)
			for _, typ := range pack.Except {
				x.tables[path][typ+"."+Identifier(name)] = nil // hides "*.M"
			}
		}
	}
}

// In returns the tables for the functions of pkg, by the names that they use.
func (x *Index[T]) In(pkg *types.Package) map[string][]T {
	if pkg == nil {
		return nil
	}
	return x.tables[Unversioned(flow.ImportPath(pkg))]
}

// Lookup returns the tables that describe fn.
func (x *Index[T]) Lookup(fn *types.Func) []T {
	byName := x.In(fn.Pkg())
	if byName == nil {
		return nil
	}
	tables, named := byName[flow.Canonical(flow.LocalName(fn))]
	if !named && fn.Signature().Recv() != nil {
		return byName["*."+fn.Name()]
	}
	return tables
}

// Identifier returns the name by which code calls one of Callees.Functions.
func Identifier(function string) string {
	return function[strings.LastIndex(function, ".")+1:]
}

// Unversioned removes "/v2" and gopkg.in's ".v2" from an import path.
func Unversioned(path string) string {
	if !strings.Contains(path, "/v") && !strings.Contains(path, ".v") {
		return path
	}
	elements := strings.Split(path, "/")
	for i, element := range elements {
		if dot := strings.LastIndex(element, "."); dot >= 0 && isMajorVersion(element[dot+1:]) {
			elements[i] = element[:dot]
		}
	}
	return strings.Join(slices.DeleteFunc(elements, isMajorVersion), "/")
}

func isMajorVersion(s string) bool {
	return len(s) > 1 && strings.TrimRight(s, "0123456789") == "v"
}
