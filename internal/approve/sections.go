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

	"github.com/destructlint/destructlint/internal/judge"
)

// maxEmptySections bounds the headings that a policy gets for packages without entries.
const maxEmptySections = 40

// sections returns the packages that get a heading in a new policy: each that
// has entries, and all others unless they are too many. Two branches can add
// entries without a conflict only if a line stands between them already.
func sections(f *File) []string {
	var all []string
	for _, step := range f.Steps {
		if step.New != nil {
			all = append(all, judge.Package(step.New.Func))
		}
	}
	if packages := packageLabels(f.Module.Dir); len(packages) <= maxEmptySections {
		return append(all, packages...)
	}
	return all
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
