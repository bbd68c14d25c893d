package selftest

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/destructlint/destructlint/internal/site"
)

// Text returns a line for each kind of trial, and one for each trial that did
// not pass.
func (r *Result) Text() string {
	var out strings.Builder
	for _, heading := range []struct {
		kind Kind
		text string
	}{
		{Tree, "the gate is green as the code stands"},
		{Policy, "the policy leaves something that could fail"},
		{Rule, "a planted violation of each rule is reported"},
		{Package, "a violation planted in each package is reported"},
		{Decision, "a changed decision in an approved caller turns the gate red"},
		{Entry, "dropping each entry turns the gate red"},
	} {
		counts := make(map[Verdict]int)
		var details strings.Builder
		for _, t := range r.Trials {
			if t.Kind != heading.kind {
				continue
			}
			if counts[t.Verdict]++; t.Verdict != Passed {
				fmt.Fprintf(&details, "       %s %s: %s\n", t.Verdict, printable(t.Subject), printable(t.Detail))
			}
		}
		mark := "ok"
		if counts[Failed] > 0 {
			mark = "FAIL"
		}
		if len(counts) > 0 {
			fmt.Fprintf(&out, "%-4s %s (%d of %d)\n%s", mark, heading.text, counts[Passed], counts[Passed]+counts[Failed], &details)
		}
	}
	if r.Outcome() == site.Clean {
		return out.String() + "The gate can fail here.\n"
	}
	return out.String() + "The gate is not proven.\n"
}

// printable keeps text from the policy on its line and off the terminal's controls.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == 0x7f }) {
		return fmt.Sprintf("%q", text)
	}
	return text
}

// WriteJSON writes every trial.
func (r *Result) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(struct {
		Version int     `json:"version"`
		Proven  bool    `json:"proven"`
		Trials  []Trial `json:"trials"`
	}{1, r.Outcome() == site.Clean, r.Trials})
}
