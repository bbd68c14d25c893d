package spell_test

import (
	"strings"
	"testing"

	"github.com/destructlint/destructlint/internal/spell"
)

func TestNearest(t *testing.T) {
	known := []string{"func", "pin", "rule", "rules", "fs.remove", "fs.remove-all", "x", "größe"}
	for word, want := range map[string]string{
		"fucn": "func", "FUNC": "func", "pn": "pin", "rules": "rules", "rulez": "rule",
		"fs.removeall": "fs.remove-all", "fs.remov": "fs.remove", "gröse": "größe",
		"": "", "y": "", "owner": "", "git.clean": "", strings.Repeat("a", 1<<20): "",
	} {
		if got, ok := spell.Nearest(word, known); got != want || ok != (want != "") {
			t.Errorf("Nearest(%.20q) = %q, %v; want %q", word, got, ok, want)
		}
	}
}
