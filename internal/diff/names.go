package diff

import (
	"slices"
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/flow"
)

func covers(patterns []allowlist.Name, importPath string) bool {
	return slices.ContainsFunc(patterns, func(n allowlist.Name) bool { return n.Covers(importPath) })
}

// beyond returns the patterns that take in a package which none of others does.
// A subtree needs no case of its own: "a/b/..." reads as a package below a/b,
// and only a subtree at or above a/b covers that.
func beyond(patterns, others []allowlist.Name) []allowlist.Name {
	return slices.DeleteFunc(slices.Clone(patterns), func(n allowlist.Name) bool { return covers(others, n.Text) })
}

func (p Pair) respelt(names []allowlist.Name) []allowlist.Name {
	names = slices.Clone(names)
	for i := range names {
		names[i].Text = p.respell(names[i].Text)
	}
	return names
}

func sameFunc(a, b string) bool { return flow.Canonical(a) == flow.Canonical(b) }

// splitFunc parts "import/path.(*T).M" into "import/path" and "T.M".
func splitFunc(name string) (importPath, local string) {
	dot := strings.Index(name, ".(")
	if dot < 0 {
		dot = max(strings.LastIndexByte(name, '.'), 0)
	}
	return name[:dot], flow.Canonical(strings.TrimPrefix(name[dot:], "."))
}
