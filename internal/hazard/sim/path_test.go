package sim

import (
	"path"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const symbol = string(rune(firstSymbol))

func TestCleanKeepsTheStepOutOfASymbol(t *testing.T) {
	for p, want := range map[string]string{
		symbol + "/..":        symbol + "/" + Up,
		symbol + "/../..":     symbol + "/" + Up + "/" + Up,
		symbol + "/a/..":      symbol,
		symbol + "/./a//":     symbol + "/a",
		"a/" + symbol + "/..": "a/" + symbol + "/" + Up,
	} {
		if got := Clean(p); got != want {
			t.Errorf("Clean(%+q) = %+q, want %+q", p, got, want)
		}
	}
}

func TestLiteralPathsAgreeWithPackagePath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.SampledFrom([]string{"", ".", "..", "a", "b/c", "/", "/d"}), 0, 6).Draw(t, "parts")
		if got, want := joinPaths(parts), path.Join(parts...); got != want {
			t.Fatalf("joinPaths = %q, want %q", got, want)
		}
		p := strings.Join(parts, "/")
		if got, want := Clean(p), path.Clean(p); got != want {
			t.Fatalf("Clean(%q) = %q, want %q", p, got, want)
		}
	})
}

func TestWithin(t *testing.T) {
	for p, want := range map[string]bool{symbol: true, symbol + "/a": true, symbol + "-old": false, symbol + "/..": false} {
		if got := Within(p, symbol); got != want {
			t.Errorf("Within(%+q) = %t, want %t", p, got, want)
		}
	}
}
