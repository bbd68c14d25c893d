package analyzers_test

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/destructlint/destructlint/analyzers"
)

// The census itself is tested in internal/fixtures, under every driver.
func TestDiagnosticsAndFixes(t *testing.T) {
	analysistest.RunWithSuggestedFixes(t, filepath.Join(analysistest.TestData(), "module"), analyzers.New(), "./...")
}
