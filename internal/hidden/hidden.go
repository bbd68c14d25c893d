// Package hidden knows the directories of a module that the pattern "./..."
// leaves out. Their packages can still be imported and built.
package hidden

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// Rules decide which directories of one module are hidden.
type Rules struct {
	Root    string   // the directory of go.mod
	Ignored []string // the ignore directives, with forward slashes
}

// In returns the rules of the module in root. A go.mod that does not parse is
// the go command's to report.
func In(root string) Rules {
	rules, goMod := Rules{Root: root}, filepath.Join(root, "go.mod")
	data, _ := os.ReadFile(goMod)
	if file, err := modfile.ParseLax(goMod, data, nil); err == nil {
		for _, ignore := range file.Ignore {
			rules.Ignored = append(rules.Ignored, filepath.ToSlash(ignore.Path))
		}
	}
	return rules
}

// Skips reports whether a walk that comes to dir does not enter it.
func (r Rules) Skips(dir string) bool {
	name := filepath.Base(dir)
	return name[0] == '.' || name[0] == '_' || name == "testdata" || r.Ignores(dir)
}

// Ignores reports whether an ignore directive names dir itself.
func (r Rules) Ignores(dir string) bool {
	return slices.ContainsFunc(r.Ignored, func(pattern string) bool {
		if anchored, ok := strings.CutPrefix(pattern, "./"); ok {
			return r.relative(dir) == path.Clean(anchored)
		}
		return strings.HasSuffix("/"+r.relative(dir), path.Clean("/"+pattern))
	})
}

// Why says why dir, which lies below the root, is hidden. It is "" if dir is not.
func (r Rules) Why(dir string) (reason string) {
	for ; len(dir) > len(r.Root); dir = filepath.Dir(dir) {
		info, err := os.Lstat(dir)
		switch parent := filepath.Dir(dir); {
		case r.Ignores(dir):
			reason = "go.mod ignores " + r.relative(dir)
		case r.Skips(dir), parent != r.Root && filepath.Base(parent) == "vendor":
			reason = "./... leaves out " + r.relative(dir)
		case err == nil && info.Mode()&fs.ModeSymlink != 0:
			reason = r.relative(dir) + " is a symbolic link"
		}
	}
	return reason
}

func (r Rules) relative(dir string) string {
	rel, _ := filepath.Rel(r.Root, dir) // one lies below the other
	return filepath.ToSlash(rel)
}
