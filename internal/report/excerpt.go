package report

import (
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/destructlint/destructlint/internal/site"
)

const (
	excerptCells = 120 // shown of a long line
	excerptLead  = 24  // of those, how many stand before the span
)

// excerpt returns the site's first line and the carets that go under it.
func excerpt(s *site.Site) (line, marks string) {
	all := cells(strings.TrimRight(s.Source, " \t\r"))
	start, end := cellAt(all, s.Column), len(all)
	if s.EndLine == s.Line {
		end = max(start, cellAt(all, s.EndColumn))
	}
	from := 0
	for from < start && strings.TrimSpace(all[from].text) == "" {
		from++
	}
	var opening, closing string
	if end-from > excerptCells && start-from > excerptLead {
		from, opening = start-excerptLead, "..."
	}
	to := len(all)
	if to-from > excerptCells {
		to, closing = from+excerptCells, "..."
	}
	line, _ = join(all[from:to])
	_, indent := join(all[from:min(start, to)])
	_, span := join(all[min(start, to):min(end, to)])
	return opening + line + closing, strings.Repeat(" ", len(opening)+indent) + strings.Repeat("^", max(span, 1))
}

// columns returns the part of the site that lies on its first line, in UTF-16
// units from 1, with the end exclusive. A code host shows an alert on a change
// only if the change touches all of its lines.
func columns(s *site.Site) (start, end int) {
	units := func(column int) int {
		if column < 1 || column-1 > len(s.Source) {
			return max(column, 1)
		}
		return len(utf16.Encode([]rune(s.Source[:column-1]))) + 1
	}
	start, end = units(s.Column), units(len(s.Source)+1)
	if s.EndLine == s.Line {
		end = units(s.EndColumn)
	}
	return start, max(end, start+1)
}

// cellAt returns the index of the cell at a byte column.
func cellAt(line []cell, column int) int {
	i, _ := slices.BinarySearchFunc(line, column-1, func(c cell, offset int) int { return c.offset - offset })
	return i
}
