package cli

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/spf13/cobra"

	"github.com/destructlint/destructlint/internal/fix"
	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/site"
)

// fixFlags are the flags with which check edits code.
type fixFlags struct{ fix, dryRun bool }

func (f *fixFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.fix, "fix", false, "route violations to the guard as [guard.replace] says, then check")
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "with --fix, print the edit and write nothing")
}

func (f fixFlags) validate(format report.Format) error {
	switch {
	case f.dryRun && !f.fix:
		return errors.New("--dry-run goes with --fix; check alone writes nothing")
	case f.dryRun && format.String() != "text":
		return errors.New("--fix --dry-run prints a diff, and has no other format")
	}
	return nil
}

// previewFixes prints the edit as a unified diff.
func (a *app) previewFixes(r *site.Report) error {
	changes, err := fix.Changes(r.Sites)
	if err != nil {
		return err
	}
	for _, c := range changes {
		name := a.relative(c.Path)
		_, unified, _ := bytes.Cut(diff.Diff("a/"+name, c.Old, "b/"+name, c.New), []byte("\n"))
		if _, err := a.Stdout.Write(unified); err != nil {
			return err
		}
	}
	if len(changes) == 0 {
		fmt.Fprintln(a.Stderr, "No violation has a fix; see [guard.replace].")
	}
	return nil
}

// applyFixes reports on standard error, which leaves standard output to the format.
func (a *app) applyFixes(r *site.Report) (changed bool, err error) {
	changes, err := fix.Changes(r.Sites)
	if err != nil {
		return false, err
	}
	for _, c := range changes {
		if err := c.Write(); err != nil {
			return false, fmt.Errorf("cannot fix %s: %w", a.relative(c.Path), err)
		}
		fmt.Fprintf(a.Stderr, "fixed %s (%d routed to the guard)\n", a.relative(c.Path), c.Sites)
	}
	return len(changes) > 0, nil
}

func (a *app) relative(path string) string {
	if name, err := filepath.Rel(a.dir, path); err == nil {
		path = name
	}
	return filepath.ToSlash(path)
}
