package dryrun

import (
	"fmt"
	"log"
	"os"

	"example.com/hazards/lib"
)

func otherBranch(o options, p string) {
	if o.DryRun {
		fmt.Println(p)
	} else {
		os.Remove(p)
	}
}

func negated(p string, dryRun bool) {
	apply := !dryRun
	if apply {
		os.Remove(p)
	}
}

func (o options) live() bool { return !o.DryRun }

func byMethod(o options, p string) {
	log.Print(o.DryRun)
	if o.live() {
		os.Remove(p)
	}
}

func step(dryRun bool, do func() error) error {
	if dryRun {
		return nil
	}
	return do()
}

func byRunner(p string, dryRun bool) error { return step(dryRun, func() error { return os.Remove(p) }) }

func swapped(p string, dryRun bool) error {
	remove := os.Remove
	if dryRun {
		remove = func(string) error { return nil }
	}
	return remove(p)
}

func ownOption(repo string, dryRun bool) error {
	args := []string{"clean", "-f"}
	if dryRun {
		args = append(args, "-n")
	}
	return lib.Git(repo, args...)
}

func heededBelow(dir string, dryRun bool) error {
	log.Print(dryRun)
	return lib.TidyUnlessPreview(dir)
}

func scratch(dryRun bool) error {
	dir, err := os.MkdirTemp("", "x")
	if err != nil {
		return err
	}
	log.Print(dryRun)
	return os.RemoveAll(dir)
}

func writesPlan(out string, dryRun bool) error {
	if dryRun {
		return os.WriteFile(out, nil, 0o600)
	}
	return nil
}

func opposite(p string, noDryRun bool) {
	if noDryRun {
		os.Remove(p)
	}
}
