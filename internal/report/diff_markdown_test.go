package report_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/destructlint/destructlint/internal/diff"
	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/site"
)

func TestMarkdownOfADiffFitsAComment(t *testing.T) {
	for _, size := range []int{20, 200, 5000} {
		d := poisoned(strings.Repeat("@ ", size))
		const times = 50
		d.Head.Sites, d.Head.Problems = slices.Repeat(d.Head.Sites, times), slices.Repeat(d.Head.Problems, times)
		d.Sites, d.Entries, d.Guard = slices.Repeat(d.Sites, times), slices.Repeat(d.Entries, times), slices.Repeat(d.Guard, times)
		d.Loosenings, d.Decisions, d.Notes = slices.Repeat(d.Loosenings, times), slices.Repeat(d.Decisions, times), slices.Repeat(d.Notes, times)
		if out := compare(t, d, options(report.Markdown)); len(out) >= 65536 || !strings.Contains(out, "### Inside the guard") {
			t.Errorf("with texts of %d words, got %d bytes", size, len(out))
		}
	}
}

func TestMarkdownOfADiffLeavesOutWhatNeedsNoReader(t *testing.T) {
	gone := newSite("fs.remove-all", site.Debt, "a.go", 5, "wipe(old)", "wipe(old)")
	hazard, inTest := gone, newSite("fs.remove", site.Off, "a_test.go", 5, "wipe(fixture)", "wipe(fixture)")
	hazard.Rule = "hazard.parent-dir"
	d := &diff.Result{Head: census(), Sites: []diff.SiteChange{
		{Verb: diff.Removed, Before: &gone}, {Verb: diff.Removed, Before: &hazard}, {Verb: diff.Added, After: &inTest},
	}}
	out := compare(t, d, options(report.Markdown))
	if got := fmt.Sprint(strings.Count(out, "wipe(old)"), strings.Count(out, "wipe(fixture)"), strings.Count(out, "nothing to review")); got != "1 0 1" {
		t.Errorf("got:\n%s", out)
	}
	d.Decisions = change().Decisions
	if out := compare(t, d, options(report.Markdown)); strings.Contains(out, "nothing to review") {
		t.Errorf("with a changed decision, got:\n%s", out)
	}
}
