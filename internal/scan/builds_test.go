package scan_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

// Each site below exists under one build only, in or through a package that the
// build has no file of.
const acrossBuilds = `
-- go.mod --
module example.com/m
go 1.26
-- low/low_linux.go --
package low
func Drop(path string) error { return nil }
-- low/low_other.go --
//go:build !linux && pro

package low
import "os"
func Drop(path string) error { return os.RemoveAll(path) }
-- low/low_free.go --
//go:build !linux && !pro

package low
func Drop(path string) error { return nil }
-- mid/mid.go --
package mid
import ("os"; "example.com/m/low")
func Forget(path string) error {
	os.Remove("lock")
	return low.Drop(path)
}
-- mid/mid_test.go --
package mid
func forget() { Forget("a") }
-- top/top.go --
package top
import "example.com/m/mid"
func Run() { mid.Forget("b") }
-- steady/steady.go --
package steady
import "os"
type Store struct{ Erase func(string) error }
func New() *Store { return &Store{Erase: os.Remove} }
func Purge(path string) error { return os.RemoveAll(path) }
-- hooks/hooks.go --
package hooks
var Clean func(string) error
-- hooks/hooks_windows.go --
package hooks
import "os"
func Install() { Clean = os.RemoveAll }
-- user/user.go --
package user
import "example.com/m/hooks"
func Run() { hooks.Clean("c") }
-- temp/temp.go --
package temp
import "os"
func Run() { os.RemoveAll(outer()) }
func outer() string { return inner() }
-- temp/temp_linux.go --
package temp
import "os"
func inner() string {
	dir, err := os.MkdirTemp("", "")
	if err != nil { panic(err) }
	return dir
}
-- temp/temp_windows.go --
package temp
func inner() string { return "data" }
-- verb/verb.go --
package verb
func Args() []string { return []string{"reset", mode()} }
-- verb/verb_linux.go --
package verb
func mode() string { return "--soft" }
-- verb/verb_windows.go --
package verb
func mode() string { return "--hard" }
-- user/git.go --
package user
import ("os/exec"; "example.com/m/verb")
func Reset() { exec.Command("git", verb.Args()...).Run() }
-- bsd/bsd_freebsd.go --
package bsd
import "example.com/m/steady"
func Run() {
	steady.Purge("d")
	steady.New().Erase("e")
}
`

func TestLaterBuildsRedoWhatDiffers(t *testing.T) {
	dir := t.TempDir()
	files, err := txtar.FS(txtar.Parse([]byte(acrossBuilds)))
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		"bsd_freebsd.go:4", "bsd_freebsd.go:5", "hooks_windows.go:3", "low_other.go:5", "mid.go:4", "mid.go:5",
		"mid_test.go:2", "steady.go:4", "steady.go:5", "temp.go:3", "top.go:3", "user.go:3", "verb.go:2",
	}
	for _, sift := range []bool{false, true} {
		env := append(os.Environ(), "GOOS=linux", "GOARCH=amd64", "GOFLAGS=")
		report, err := scan.Run(t.Context(), scan.Options{Dir: dir, Env: env, Shortcuts: sift})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, s := range report.Sites {
			if s.Status == site.Violation || s.Status == site.Off {
				got = append(got, fmt.Sprintf("%s:%d", filepath.Base(s.File), s.Line))
			}
		}
		if !slices.Equal(got, want) || len(report.Problems) > 0 {
			t.Errorf("shortcuts %v:\n got %v\nwant %v\nproblems: %v", sift, got, want, report.Problems)
		}
	}
}
