package embedded

import (
	"slices"
	"testing"
	"testing/fstest"
)

// Which variables are read is tested by the module testdata/src/embeds.

func TestMatch(t *testing.T) {
	dir := fstest.MapFS{
		"a.sh": {}, "d/b.sql": {}, "d/_c.sql": {}, "d/.e/f.sh.tmpl": {}, "d/logo.png": {}, "d/module/go.mod": {}, "d/module/g.sh": {},
	}
	for pattern, want := range map[string][]string{
		"a.sh":  {"a.sh"},
		"d":     {"d/b.sql"},
		"d/*":   {"d/.e/f.sh.tmpl", "d/_c.sql", "d/b.sql"},
		"all:d": {"d/.e/f.sh.tmpl", "d/_c.sql", "d/b.sql"},
		"*.sql": nil,
	} {
		if got, err := match(dir, pattern); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v; want %q", pattern, got, err, want)
		}
	}
}
