// Package safe holds the checks that the policy names.
package safe

import (
	"fmt"
	"os"
)

func Verify(path string) error { return nil }

func Ask(path string) (bool, error) { return false, nil }

func Committed(repo string) error { return nil }

type Owner struct{}

func (*Owner) Has(path string) bool { return false }

func Die(err error) {
	fmt.Fprintln(os.Stderr, err)
	os.Exit(1)
}

func DieSometimes(err error) {
	if os.Getenv("KEEP_GOING") != "" {
		return
	}
	os.Exit(1)
}

func Probe(path string) (ours, existed bool) { return false, true }
