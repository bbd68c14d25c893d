package guard

import (
	"crypto/rand"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// The prefixes of the names that verbs use while they work. A crash can leave
// either behind. Only a held name can hold content that was there before.
const (
	tempPrefix = ".guard-temp-"
	heldPrefix = ".guard-held-"
)

// lockName is the file that stands for a directory's lock on Windows.
const lockName = ".guard-lock"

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
	return part != "." && filepath.IsLocal(part) && !strings.ContainsRune(part, 0)
}

func randomID() string { return strings.ToLower(rand.Text()[:12]) }

// heldName returns an unused name that tells a person which entry it stands in for.
func heldName(base string) string {
	const room = 100 // bytes, well inside every file system's limit
	return heldPrefix + randomID() + "-" + strings.ToValidUTF8(base[:min(len(base), room)], "")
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
