package integration

import (
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// TestDriversAgree holds vet and golangci-lint to "--platforms host" on every
// fixture. Then it adopts the fixture with the command, and sees that both accept
// the pins.
func TestDriversAgree(t *testing.T) {
	modules, err := filepath.Glob(filepath.Join(repoRoot(t), "testdata/src/*/go.mod"))
	if err != nil || len(modules) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, module := range modules {
		name := filepath.Base(filepath.Dir(module))
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newScratch(t)
			s.copyFrom(filepath.Join("testdata/src", name))
			want := violations(s, "--platforms", "host")
			if len(want) == 0 {
				t.Fatal("the fixture has no violations")
			}
			for _, d := range []driver{vet(t), golangci(t)} {
				out, _ := d.run(s)
				if strings.Contains(out, "related information") {
					t.Errorf("%s counts the steps of a site as issues", d.name)
				}
				if got := diagnosed(out); !slices.Equal(got, want) {
					t.Errorf("%s misses %q and adds %q", d.name, without(want, got), without(got, want))
				}
			}
			if strings.Contains(s.read("destructlint.toml"), "[[debt]]") {
				s.must(binary(t), "init", "--add", "--rule", "fs.*")
			} else {
				s.must(binary(t), "init")
			}
			s.must(binary(t), "check", "--platforms", "host")
			vet(t).green(s, "vet, after init")
			golangci(t).green(s, "golangci-lint, after init")
		})
	}
}

// violations returns "file:line rule" for each violation that the command lists.
func violations(s *scratch, args ...string) []string {
	s.t.Helper()
	var census struct {
		Sites []struct {
			File, Rule string
			Line       int
		}
	}
	out := s.must(binary(s.t), append([]string{"list", "--status", "violation", "--format", "json"}, args...)...)
	if err := json.Unmarshal([]byte(out), &census); err != nil {
		s.t.Fatal(err)
	}
	var all []string
	for _, site := range census.Sites {
		all = append(all, fmt.Sprintf("%s:%d %s", site.File, site.Line, site.Rule))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// diagnosed returns "file:line rule" for each diagnostic. One for an embedded file
// stands at the variable, and its message starts with the place in that file.
func diagnosed(output string) []string {
	var all []string
	for _, m := range regexp.MustCompile(`(?m)^(\S+\.go:\d+):\d+: (?:(\S+:\d+): )?([a-z]+\.[a-z-]+)`).FindAllStringSubmatch(output, -1) {
		place := path.Clean(m[1])
		if m[2] != "" {
			place = path.Join(path.Dir(place), m[2])
		}
		all = append(all, place+" "+m[3])
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func without(all, others []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(s string) bool { return slices.Contains(others, s) })
}
