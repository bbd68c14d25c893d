// Package report writes a census for people and for programs. It works from
// data alone, and the same data always gives the same bytes.
package report

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/diff"
	"github.com/destructlint/destructlint/internal/site"
)

// A Format is a way to write a report. It serves as the value of a flag, and
// the zero Format is Text.
type Format string

// The formats.
const (
	Text     Format = "text"
	JSON     Format = "json"
	SARIF    Format = "sarif"
	GitHub   Format = "github"
	GitLab   Format = "gitlab"
	Markdown Format = "markdown"
	HTML     Format = "html" // of List only
)

// Formats returns the names of the formats of Check and Diff.
func Formats() []string {
	return []string{string(Text), string(JSON), string(SARIF), string(GitHub), string(GitLab), string(Markdown)}
}

// String returns the name of the format.
func (f Format) String() string {
	if f == "" {
		return string(Text)
	}
	return string(f)
}

// Set makes f the format of that name.
func (f *Format) Set(name string) error {
	if !slices.Contains(Formats(), name) {
		return unknownFormat(name)
	}
	*f = Format(name)
	return nil
}

// Type names the flag's value in help.
func (*Format) Type() string { return "format" }

func unknownFormat(name string) error {
	return fmt.Errorf("unknown format %q: the formats are %s", name, strings.Join(Formats(), ", "))
}

// Options say how to write a report.
type Options struct {
	Format  Format
	Dir     string // the working directory, absolute; text and JSON give paths from here
	Root    string // the repository's root, or Dir if empty; the other formats give paths from here
	Chdir   string // the argument of -C, which the suggested commands repeat
	Color   bool
	Width   int // of the terminal, at which prose is wrapped; 0 for any other stream
	Version string
	Source  SourceReader // for the code that an explanation shows
}

// Check writes the verdict of the gate.
func Check(w io.Writer, r *site.Report, o Options) error {
	switch o.Format {
	case "", Text:
		return checkText(r, o).writeTo(w)
	case JSON:
		return writeJSON(w, censusJSON(r, o))
	case Markdown:
		return checkMarkdown(r, o).writeTo(w)
	}
	return annotate(w, findings(r, o), r, tally(r), o)
}

// Diff writes the verdict of the gate and what a change does.
func Diff(w io.Writer, d *diff.Result, o Options) error {
	switch o.Format {
	case "", Text:
		return diffText(d, o).writeTo(w)
	case JSON:
		return writeJSON(w, diffJSON(d, o))
	case Markdown:
		return diffMarkdown(d, o).writeTo(w)
	}
	all := slices.Concat(findings(d.Head, o), loosenings(d), decisions(d, o.fromRoot), reviews(d), guardEdits(d))
	return annotate(w, all, d.Head, diffTally(d), o)
}

// annotate writes the formats that attach findings to lines of a repository.
func annotate(w io.Writer, all []finding, r *site.Report, counts string, o Options) error {
	all = gravestFirst(all)
	switch o.Format {
	case SARIF:
		return writeJSON(w, sarifLog(anchored(all, r, o), r, o))
	case GitLab:
		return writeJSON(w, codeQuality(anchored(all, r, o), o))
	case GitHub:
		return annotations(all, r, counts, o).writeTo(w)
	}
	return unknownFormat(string(o.Format))
}

// anchored gives every finding a file and a line, for readers that would drop
// it otherwise. One that is about no file goes to a go.mod.
func anchored(all []finding, r *site.Report, o Options) []finding {
	dir := o.Dir
	if len(r.Modules) > 0 {
		dir = r.Modules[0].Dir
	}
	for i := range all {
		all[i].file, all[i].line = cmp.Or(all[i].file, filepath.Join(dir, "go.mod")), max(all[i].line, 1)
	}
	return all
}
