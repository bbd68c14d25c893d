package integration

import (
	"strings"
	"testing"
)

// A driver is one way to run the gate on ./... of a scratch.
type driver struct {
	name string
	run  func(s *scratch) (output string, code int)
}

func command(t *testing.T) driver {
	return driver{"command", func(s *scratch) (string, int) { return s.run(binary(t), "check", "./...") }}
}

func vet(t *testing.T) driver {
	return driver{"vet", func(s *scratch) (string, int) { return s.run("go", "vet", "-vettool="+binary(t), "./...") }}
}

func golangci(t *testing.T) driver {
	return driver{"golangci-lint", func(s *scratch) (string, int) { return runGolangci(s) }}
}

// runGolangci uses the configuration that the manual recommends.
func runGolangci(s *scratch, args ...string) (string, int) {
	s.t.Helper()
	s.write(".golangci.yml", recipe(s.t, "docs/drivers.md", "# .golangci.yml"))
	return s.run(golangciBinary(s.t), append([]string{"run", "--allow-parallel-runners", "--default=none"}, append(args, "./...")...)...)
}

// recipe returns the fenced block of a page that starts with the line.
func recipe(t *testing.T, page, firstLine string) string {
	t.Helper()
	_, rest, found := strings.Cut((&scratch{t: t, dir: repoRoot(t)}).read(page), "\n"+firstLine+"\n")
	block, _, closed := strings.Cut(rest, "```")
	if !found || !closed {
		t.Fatalf("%s has no block that starts with %q", page, firstLine)
	}
	return block
}

// eachDriver runs the test once for each real driver, in a scratch of its own.
// Caches stay warm from one step of it to the next.
func eachDriver(t *testing.T, test func(*scratch, driver)) {
	for _, d := range []driver{command(t), vet(t), golangci(t)} {
		t.Run(d.name, func(t *testing.T) {
			t.Parallel()
			test(newScratch(t), d)
		})
	}
}

func (d driver) green(s *scratch, when string) {
	s.t.Helper()
	if out, code := d.run(s); code != 0 {
		s.t.Fatalf("%s: exit %d, want 0\n%s", when, code, out)
	}
}

// red runs the gate twice, since a cache may turn only the second run green.
func (d driver) red(s *scratch, when string, mentions ...string) {
	s.t.Helper()
	for _, run := range []string{"first", "second"} {
		out, code := d.run(s)
		if code == 0 {
			s.t.Fatalf("%s: the %s run passes\n%s", when, run, out)
		}
		for _, text := range mentions {
			if !strings.Contains(out, text) {
				s.t.Fatalf("%s: the %s run does not mention %q\n%s", when, run, text, out)
			}
		}
	}
}
