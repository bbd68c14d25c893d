package scan

import (
	"strings"
	"testing"

	"github.com/destructlint/destructlint/internal/load"
	"github.com/destructlint/destructlint/internal/site"
)

func TestPanicIsAnErrorThatNamesThePackage(t *testing.T) {
	p := &pass{run: new(run)}
	var none []int
	p.shielded(t.Context(), &load.Package{Unit: &load.Unit{Path: "example.com/m/app"}}, func() { _ = none[len(t.Name())] })
	if p.report.Outcome() != site.Failed {
		t.Fatalf("the outcome is %d", p.report.Outcome())
	}
	for _, want := range []string{"example.com/m/app", "index out of range", "TestPanicIsAnError"} {
		if message := p.report.Problems[0].Message; !strings.Contains(message, want) {
			t.Errorf("%q does not mention %q", message, want)
		}
	}
}
