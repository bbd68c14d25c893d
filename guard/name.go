package guard

import (
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"unicode/utf16"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// split checks a name and returns its parts.
func split(name string) ([]string, error) {
	if name == "" || name == "." {
		return nil, because(ErrRefused, "the name %q means the root itself", name)
	}
	parts := strings.Split(filepath.ToSlash(name), "/")
	for _, part := range parts {
		if !plainPart(part) {
			return nil, because(ErrRefused, `the name %q must be relative, with no empty, ".", ".." or reserved part`, name)
		}
	}
	return parts, nil
}

func plainPart(part string) bool {
	if runtime.GOOS == "windows" && strings.TrimRight(part, ". ") != part {
		return false // most Windows programs would drop the ending and reach another file
	}
	if runtime.GOOS == "windows" && len(utf16.Encode([]rune(part))) > 255 {
		return false // a look-up would only say that it is missing
	}
	return part != "." && filepath.IsLocal(part) && !strings.ContainsRune(part, 0)
}

// splitDir is split for a directory to work in, which may be the root: ".".
func splitDir(name string) ([]string, error) {
	if name == "." {
		return nil, nil
	}
	return split(name)
}

// fold maps names that some file system takes for the same to one string.
func fold(name string) string {
	return norm.NFD.String(cases.Fold().String(norm.NFD.String(filepath.ToSlash(name))))
}

// within reports whether name is, or lies below, dir on some file system.
func within(name, dir string) bool {
	return dir == "." || strings.HasPrefix(fold(name)+"/", strings.TrimSuffix(fold(dir), "/")+"/")
}

// below returns the name of rel in the tree name, where "." is the top of the tree.
func below(name, rel string) string {
	switch {
	case rel == ".":
		return name
	case name == ".":
		return rel
	}
	return name + "/" + rel
}

func parentOf(name string) string { return path.Dir(filepath.ToSlash(name)) }
