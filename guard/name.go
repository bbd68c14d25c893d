package guard

import (
	"crypto/rand"
	"path/filepath"
	"runtime"
	"strings"
)

// The prefixes of the names that verbs use while they work. A crash can leave
// either behind. Only a held name can hold content that was there before.
const (
	tempPrefix = ".guard-temp-"
	heldPrefix = ".guard-held-"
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
	return part != "." && filepath.IsLocal(part) && !strings.ContainsRune(part, 0)
}

func randomID() string { return strings.ToLower(rand.Text()[:12]) }

// heldName returns an unused name that tells a person which entry it stands in for.
func heldName(base string) string {
	const room = 100 // bytes, well inside every file system's limit
	return heldPrefix + randomID() + "-" + strings.ToValidUTF8(base[:min(len(base), room)], "")
}
