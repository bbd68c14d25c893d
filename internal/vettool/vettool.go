// Package vettool speaks the protocol of "go vet -vettool" and "go fix -fixtool".
package vettool

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/destructlint/destructlint/analyzers"
	"github.com/destructlint/destructlint/internal/load"
)

// IsCall reports whether the arguments come from the go command.
func IsCall(args []string) bool {
	if slices.Equal(args, []string{"-V=full"}) || slices.Equal(args, []string{"-flags"}) {
		return true
	}
	if len(args) == 0 || !strings.HasSuffix(args[len(args)-1], ".cfg") {
		return false
	}
	info, err := os.Stat(args[len(args)-1])
	return err == nil && !info.IsDir()
}

// Main answers the go command. It reads os.Args, and exits.
func Main() {
	// Under a later Go, no package of the standard library would type-check.
	if err := cmp.Or(load.CheckRelease(os.Getenv("GOVERSION")), refuseOverlay(os.Args[len(os.Args)-1])); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	if os.Args[1] == "-V=full" {
		// go vet caches a verdict under this id and the package's own inputs. The
		// verdict also depends on the policy, the date and files of other builds,
		// and the cache loses the findings of a package that was first vetted as
		// a dependency. Only an id that never repeats rules all of that out.
		fmt.Printf("destructlint version v0 id=%s\n", rand.Text())
		os.Exit(0)
	}
	unitchecker.Main(analyzers.New())
}
