package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

// BenchmarkCommands reads a function, a table or a script with n commands.
func BenchmarkCommands(b *testing.B) {
	for _, shape := range []struct{ name, start, each, end string }{
		{"calls", "func F() {", `git("branch", "-D", "b%d")`, "}"},
		{"locals", "func F(on []bool) {", `a%d := []string{"branch", "b%[1]d"}; if on[%[1]d] { a%[1]d = append(a%[1]d, "-D") }; git(a%[1]d...)`, "}"},
		{"cases", "func F(n int) { switch n {", `case %d: git("branch", "-D", "b%[1]d")`, "} }"},
		{"choices", "func F(n int) { var args []string; switch n {", `case %d: args = []string{"branch", "-D", "b%[1]d"}`, "}; git(args...) }"},
		{"rows", "func F() { for _, args := range [][]string{", `{"branch", "-D", "b%d"},`, "} { git(args...) } }"},
		{"script", "func F() { exec.Command(`sh`, `-c`, `", "git branch -D b%d", "`).Run() }"},
		{"fields", "", `type T%d struct{ mode string }; func New%[1]d() *T%[1]d { return &T%[1]d{mode: "--hard"} }; func (t *T%[1]d) Do() { git("reset", t.mode) }`, ""},
	} {
		b.Run(shape.name, func(b *testing.B) {
			atSizes(b, 300, func(b *testing.B, n int) {
				benchmarkScan(b, generateCommands(b, shape.start+repeated(n, shape.each)+shape.end), site.Violation, n)
			})
		})
	}
}

// BenchmarkDoubling reads a command whose operand is doubled n times.
func BenchmarkDoubling(b *testing.B) {
	atSizes(b, 30, func(b *testing.B, n int) {
		source := `func F(s string) { s += "x"` + repeated(n, "s += s // %d") + `git("branch", "-D", s) }`
		benchmarkScan(b, generateCommands(b, source), site.Violation, 1)
	})
}

func repeated(n int, format string) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, "\n"+format, i)
	}
	return out.String() + "\n"
}

func generateCommands(b *testing.B, source string) scan.Options {
	const head = "package m\n\nimport \"os/exec\"\n\nfunc git(args ...string) { exec.Command(\"git\", args...).Run() }\n\n"
	dir := b.TempDir()
	write(b, filepath.Join(dir, "go.mod"), "module example.com/m\n\ngo 1.26\n")
	write(b, filepath.Join(dir, allowlist.FileName), "version = 2\n")
	write(b, filepath.Join(dir, "m.go"), head+source)
	return scan.Options{Dir: dir, Shortcuts: true}
}
