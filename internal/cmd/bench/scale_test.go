package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/approve"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

// Each benchmark runs a generated module at two sizes, the second ten times the
// first. Compare their ns/op and B/op.

func BenchmarkPackages(b *testing.B) {
	atSizes(b, 200, func(b *testing.B, n int) { benchmarkScan(b, generate(b, n, 3), site.Violation, 3*n) })
}

func BenchmarkSites(b *testing.B) {
	atSizes(b, 1000, func(b *testing.B, n int) { benchmarkScan(b, generate(b, 1, n), site.Violation, n) })
}

func BenchmarkEntries(b *testing.B) {
	atSizes(b, 1000, func(b *testing.B, n int) {
		opts := generate(b, 10, n/10)
		scanner := func(adjust func(*scan.Options)) (*site.Report, error) {
			adjusted := opts
			adjust(&adjusted)
			return scan.Run(b.Context(), adjusted)
		}
		plan, err := approve.Init(scanner, approve.View{Dir: opts.Dir})
		if err != nil {
			b.Fatal(err)
		}
		write(b, filepath.Join(opts.Dir, allowlist.FileName), string(plan.Files[0].Text))
		benchmarkScan(b, opts, site.Debt, n)
	})
}

func atSizes(b *testing.B, small int, run func(*testing.B, int)) {
	for _, n := range []int{small, 10 * small} {
		b.Run(fmt.Sprint(n), func(b *testing.B) { run(b, n) })
	}
}

func benchmarkScan(b *testing.B, opts scan.Options, status site.Status, want int) {
	b.ReportAllocs()
	for b.Loop() {
		report, err := scan.Run(b.Context(), opts)
		if err != nil {
			b.Fatal(err)
		}
		if got := report.Count(status); got != want || len(report.Problems) > 0 {
			b.Fatalf("%d sites are %s, want %d; problems: %v", got, status, want, report.Problems)
		}
	}
}

// siteKinds are the bodies that generated functions take in turn.
var siteKinds = []string{
	`return os.RemoveAll(filepath.Join(dir, "cache%d"))`,
	`return exec.Command("git", "-C", dir, "reset", "--hard", "v%d").Run()`,
	`return os.Rename(filepath.Join(dir, "new"), filepath.Join(dir, "state%d"))`,
}

// generate writes a module whose packages import each other as a binary tree.
// Each has the given number of sites, and as many functions without one.
func generate(b *testing.B, packages, sites int) scan.Options {
	dir := b.TempDir()
	write(b, filepath.Join(dir, "go.mod"), "module example.com/m\n\ngo 1.26\n")
	for p := range packages {
		var src strings.Builder
		fmt.Fprintf(&src, "package p%d\n\nimport (\n\t\"os\"\n\t\"os/exec\"\n\t\"path/filepath\"\n)\n", p)
		if p > 0 {
			fmt.Fprintf(&src, "\nimport parent \"example.com/m/p%d\"\n\nvar _ = parent.Plain0\n", (p-1)/2)
		}
		for s := range sites {
			fmt.Fprintf(&src, "\nfunc Site%d(dir string) error {\n\tif Plain%[1]d(dir) == 0 {\n\t\treturn nil\n\t}\n\t", s)
			fmt.Fprintf(&src, siteKinds[s%len(siteKinds)]+"\n}\n", s)
			fmt.Fprintf(&src, "\nfunc Plain%d(text string) int { return len(text) * %[1]d }\n", s)
		}
		write(b, filepath.Join(dir, fmt.Sprint("p", p), "p.go"), src.String())
	}
	return scan.Options{Dir: dir, Shortcuts: true}
}

func write(b *testing.B, name, content string) {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		b.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		b.Fatal(err)
	}
}
