package stores

import (
	"fmt"
	"go/ast"
	"testing"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/load"
	"github.com/destructlint/destructlint/internal/packs"
)

// TestSubjects checks what a pin is given. The fixtures check the rules.
func TestSubjects(t *testing.T) {
	want := map[string]string{
		"Generated": `rows of notes [] | rows of notes: where written_at < ? [before]`,
		"Optional":  `rows of notes [] | rows of notes: ; rows of notes: where id = ? [id]`,
		"Clause":    `rows of notes [] | rows of notes: … [where]`,
		"Formatted": `database … [name] | database …:  []`,
		"Each":      `rows of notes, rows of tags [] | rows of notes: ; rows of tags:  []`,
		"Helper":    `rows of notes [] | rows of notes: where id = ? [1]`,
	}
	workspace, err := load.Open(t.Context(), load.Options{Dir: "../../testdata/src/stores", HostOnly: true, NoTests: true})
	if err != nil {
		t.Fatal(err)
	}
	build := workspace.Builds()[0]
	packages, err := build.Load(t.Context(), build.Roots)
	if err != nil {
		t.Fatal(err)
	}
	finder := NewFinder(packages[0].World, packs.Load())
	for _, pkg := range packages {
		for _, d := range pkg.Decls {
			name := d.Objects[0].Name()
			if want[name] == "" {
				continue
			}
			s := finder.Find(d.Body(), nil)[0].Subject
			if got := fmt.Sprintf("%s %s | %s %s", s.Text, quote(s.Names), s.Condition, quote(s.Selectors)); got != want[name] {
				t.Errorf("%s:\n got %s\nwant %s", name, got, want[name])
			}
			delete(want, name)
		}
	}
	if len(want) > 0 {
		t.Errorf("not in the fixture: %v", want)
	}
}

func quote(exprs []ast.Expr) (texts []string) {
	for _, e := range exprs {
		texts = append(texts, flow.Quote(e))
	}
	return texts
}
