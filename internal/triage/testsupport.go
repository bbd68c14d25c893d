package triage

import (
	"go/build"
	"regexp"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/site"
)

// testLike matches a word such as "testutil", "fstest" or "e2e".
var testLike = regexp.MustCompile(`^(test.*|.*test(s|ing|utils?|helpers?)?|e2e|integration|fixtures?|harness|mocks?|fakes?)$`)

// isNamedForTests looks at the directories within the module, since the module's
// own name says nothing of one package.
func isNamedForTests(p site.Package) bool {
	words := strings.FieldsFunc(strings.TrimPrefix(p.Dir, p.Module), func(r rune) bool { return strings.ContainsRune(`/\-_`, r) })
	return slices.ContainsFunc(words, func(word string) bool {
		return testLike.MatchString(word) && !slices.Contains([]string{"latest", "attest", "contest", "speedtest", "backtest"}, word)
	})
}

// TestSupport groups the pending sites of the packages that look as if only
// tests use them, the largest group first. Such a package imports "testing" or
// is named like a test's, and no other kind of package imports it.
func TestSupport(r *site.Report) []Group {
	imports := make(map[string][]string)
	support := make(map[string]bool)
	everyFile := build.Default
	everyFile.UseAllFiles = true
	for _, p := range r.Packages {
		// The files of all builds may disagree on the package's name, which
		// is an error that leaves the imports whole.
		parsed, _ := everyFile.ImportDir(p.Dir, 0)
		imports[p.Path] = parsed.Imports
		support[p.Path] = slices.Contains(parsed.Imports, "testing") && p.Name != "main" || isNamedForTests(p)
	}
	var production func(path string)
	production = func(path string) {
		for _, imported := range imports[path] {
			if support[imported] {
				support[imported] = false
				production(imported)
			}
		}
	}
	for _, p := range r.Packages {
		if !support[p.Path] {
			production(p.Path)
		}
	}
	groups := ByPackage.Groups(Sites(r, func(s *site.Site) bool { return IsPending(s) && support[s.Package] }))
	slices.SortStableFunc(groups, func(a, b Group) int { return len(b.Sites) - len(a.Sites) })
	return groups
}
