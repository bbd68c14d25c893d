// Package gate runs destructlint from a Go test:
//
//	func TestNothingIsDestroyedUnreviewed(t *testing.T) { gate.Check(t) }
//	func TestTheGateCanFail(t *testing.T)               { gate.Prove(t) }
//
// Both cover the whole module that holds the test, on all platforms, and need
// the go command on PATH. Both keep "go test" from caching the result of the
// test's package, so give them a package of their own.
package gate

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/selftest"
	"github.com/destructlint/destructlint/internal/site"
)

// Check fails the test unless "destructlint check" would exit 0.
func Check(t testing.TB) {
	t.Helper()
	opts := options(t)
	r, err := scan.Run(t.Context(), opts)
	if err != nil {
		t.Fatalf("destructlint: %v", err)
	}
	requireGreen(t, r, opts.Dir)
}

// Prove fails the test unless "destructlint prove" would exit 0.
func Prove(t testing.TB) {
	t.Helper()
	opts := options(t)
	result, err := selftest.Run(t.Context(), opts, scan.Run)
	if err != nil {
		t.Fatalf("destructlint: %v", err)
	}
	requireGreen(t, result.Tree, opts.Dir)
	if result.Outcome() != site.Clean {
		t.Fatalf("destructlint prove:\n%s", result.Text())
	}
	t.Logf("destructlint prove:\n%s", result.Text())
}

func requireGreen(t testing.TB, r *site.Report, dir string) {
	t.Helper()
	if r.Outcome() != site.Clean {
		var text strings.Builder
		_ = report.Check(&text, r, report.Options{Dir: dir}) // a Builder takes every write
		t.Fatalf("destructlint check, in %s:\n%s", dir, &text)
	}
}

func options(t testing.TB) scan.Options {
	t.Helper()
	root, err := moduleRoot()
	if err != nil {
		t.Fatalf("destructlint: %v", err)
	}
	defeatCache(root)
	return scan.Options{Dir: root}
}

func moduleRoot() (string, error) {
	dir, err := os.Getwd()
	for ; err == nil; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			err = errors.New("the test's directory is in no Go module")
		}
	}
	return "", err
}
