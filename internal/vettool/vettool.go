// Package vettool speaks the protocol of "go vet -vettool" and "go fix -fixtool".
package vettool

import (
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
	if os.Args[1] == "-V=full" {
		// Under a later Go, no package of the standard library would type-check.
		exitOn(load.CheckRelease(os.Getenv("GOVERSION")))
		// go vet caches a verdict under this id and the package's own inputs. The
		// verdict also depends on the policy, the date and files of other builds,
		// and the cache loses the findings of a package that was first vetted as
		// a dependency. Only an id that never repeats rules all of that out.
		fmt.Printf("destructlint version v0 id=%s\n", rand.Text())
		os.Exit(0)
	}
	exitOn(refuseOverlay(os.Args[len(os.Args)-1]))
	unitchecker.Main(analyzers.New())
}

func exitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
