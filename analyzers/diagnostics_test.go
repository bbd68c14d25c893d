package analyzers

import (
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/destructlint/destructlint/internal/site"
)

func TestRelatedPositionsAreTheSteps(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "paths.go")
	if err := os.WriteFile(file, []byte("package paths\n\nvar Dir = home()\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	var got []string
	pass := &analysis.Pass{Fset: token.NewFileSet()}
	pass.Report = func(d analysis.Diagnostic) {
		for _, r := range d.Related {
			got = append(got, fmt.Sprintf("%v: %s", pass.Fset.Position(r.Pos), r.Message))
		}
	}
	s := site.Site{Span: site.Span{File: file, Line: 1}}
	s.From = []site.Step{
		{File: filepath.Join(dir, "absent.go"), Line: 1, Note: "out of reach"},
		{File: file, Line: 3, Column: 11, Note: "the home\ndirectory"},
	}
	if err := newDiagnostics(pass, unit{}).violation(s); err != nil {
		t.Fatal(err)
	}
	if want := []string{file + `:3:11: the home\ndirectory`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
