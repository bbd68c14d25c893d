package approve

import (
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// maxEmptySections bounds the headings that a policy gets for packages without entries.
const maxEmptySections = 40

// sections returns the packages that get a heading in a new policy: each that
// has entries, and the others down to the depth at which they become too many.
// Two branches can add entries without a conflict only if a line stands between
// them already. The result is not nil.
func sections(f *File) []string {
	all := []string{}
	for _, step := range f.Steps {
		all = append(all, packageOf(step.New.Func))
	}
	packages := packageLabels(f.Module.Dir)
	for depth := 8; depth > 0 && len(packages) > maxEmptySections; depth-- {
		packages = ancestors(packages, depth)
	}
	if len(packages) > maxEmptySections {
		return all
	}
	return append(all, packages...)
}

// packageOf returns the "internal/cache" of "internal/cache.(*Store).Evict".
func packageOf(function string) string {
	if pkg, _, isMethod := strings.Cut(function, ".("); isMethod {
		return pkg
	}
	return strings.TrimSuffix(function, path.Ext(function))
}

// ancestors cuts each directory to at most depth elements.
func ancestors(dirs []string, depth int) []string {
	cut := make(map[string]bool)
	for _, dir := range dirs {
		parts := strings.Split(dir, "/")
		cut[path.Join(parts[:min(depth, len(parts))]...)] = true
	}
	return slices.Sorted(maps.Keys(cut))
}

// packageLabels lists a module's packages as entries spell them. Headings mean
// nothing to the gate, so what cannot be read is passed over.
func packageLabels(moduleDir string) []string {
	labels, tree := make(map[string]bool), os.DirFS(moduleDir)
	_ = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case entry.IsDir() && isForeign(tree, name):
			return fs.SkipDir
		case !entry.Type().IsRegular() || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
		case path.Dir(name) != ".":
			labels[path.Dir(name)] = true
		default:
			if file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(moduleDir, name), nil, parser.PackageClauseOnly); err == nil {
				labels[file.Name.Name] = true
			}
		}
		return nil
	})
	return slices.Sorted(maps.Keys(labels))
}

// isForeign reports whether the directory holds no package of the module.
func isForeign(tree fs.FS, dir string) bool {
	base := path.Base(dir)
	_, err := fs.Stat(tree, path.Join(dir, "go.mod"))
	return err == nil || base[0] == '.' || base[0] == '_' || slices.Contains([]string{"testdata", "vendor", "node_modules"}, base)
}
