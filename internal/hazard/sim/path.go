package sim

import (
	"path"
	"strings"
)

// Up is the element that Clean leaves where ".." follows a symbol, which may
// stand for any number of elements.
const Up = "\U000EFFFD"

// Clean is path.Clean for text with symbols.
func Clean(p string) string {
	var kept []string
	rooted := strings.HasPrefix(p, "/")
	for element := range strings.SplitSeq(p, "/") {
		last := len(kept) - 1
		switch {
		case element == "" || element == ".":
		case element != "..":
			kept = append(kept, element)
		case last >= 0 && (kept[last] == Up || HasSymbol(kept[last])):
			kept = append(kept, Up)
		case last >= 0 && kept[last] != "..":
			kept = kept[:last]
		case !rooted:
			kept = append(kept, element)
		}
	}
	if rooted {
		return "/" + strings.Join(kept, "/")
	}
	if len(kept) == 0 {
		return "."
	}
	return strings.Join(kept, "/")
}

// Split returns the clean path before its last separator, and the last element.
// The directory of a single element is empty.
func Split(p string) (dir, last string) {
	dir, last = path.Split(Clean(p))
	if len(dir) > 1 {
		dir = dir[:len(dir)-1]
	}
	return dir, last
}

// Within reports whether p is dir or is spelled as lying below it.
func Within(p, dir string) bool {
	p, dir = Clean(p), Clean(dir)
	return p == dir || strings.HasPrefix(p, dir+"/") && !strings.Contains(p[len(dir):], Up)
}

// standIn returns an ordinary path that a test cannot tell from p: a leading
// symbol becomes an absolute path a few levels deep.
func standIn(p string) string {
	if p == "" || !isSymbol([]rune(p)[0]) {
		return p
	}
	p = "/some/where/deep/" + p
	if strings.Contains(p, Up) {
		return path.Clean(strings.ReplaceAll(p, Up, ".."))
	}
	return p
}

func joinPaths(parts []string) string {
	joined := strings.Join(parts, "/")
	for _, part := range parts {
		if part != "" {
			return Clean(joined)
		}
		joined = strings.TrimPrefix(joined, "/")
	}
	return ""
}

func dirOf(p string) string {
	if !HasSymbol(p) {
		return path.Dir(p)
	}
	if strings.HasSuffix(p, "/") {
		return Clean(p)
	}
	return Clean(p + "/..")
}
