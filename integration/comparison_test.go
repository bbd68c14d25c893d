package integration

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

// TestComparisonWithSA9007 holds the table in docs/comparison.md to what the two tools say.
func TestComparisonWithSA9007(t *testing.T) {
	t.Parallel()
	rows := regexp.MustCompile("(?m)^\\| `(.+?)`.* \\| (yes|no) \\| (yes|no) \\|").FindAllStringSubmatch(ownFile(t, "docs/comparison.md"), -1)
	if len(rows) == 0 {
		t.Fatal("the page has no such table")
	}
	code := `package lib; import ("os"; "os/exec"; "path/filepath"); func scratch() string { return os.TempDir() }; func wipe(dir string) { os.RemoveAll(dir) }`
	for i, row := range rows {
		code += fmt.Sprintf("\nfunc Row%d() { %s }", i, row[1])
	}
	s := newScratch(t)
	s.write("go.mod", "module example.com/m\n\ngo 1.26\n")
	s.write("lib.go", code+"\n")
	theirs, _ := s.run(installed(t, "staticcheck"), "-checks", "SA9007", ".")
	ours := s.must(binary(t), "list", "--rule", "hazard.shared-root")
	for i, row := range rows {
		place := fmt.Sprintf("lib.go:%d:", i+2)
		if strings.Contains(theirs, place) != (row[2] == "yes") || strings.Contains(ours, place) != (row[3] == "yes") {
			t.Errorf("the row for %s is wrong; at %s the tools say:\n%s\n%s", row[1], place, theirs, ours)
		}
	}
}
