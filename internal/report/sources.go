package report

import (
	"strings"

	"github.com/destructlint/destructlint/internal/site"
)

// A SourceReader returns the lines of a file without their ends, or none if it
// cannot be read.
type SourceReader func(file string) []string

func (o Options) sourceLine(file string, line int) (text string, ok bool) {
	if o.Source == nil {
		return "", false
	}
	lines := o.Source(file)
	if line < 1 || line > len(lines) {
		return "", false
	}
	return strings.TrimRight(lines[line-1], " \t\r"), true
}

// A codeLine is a printable line of source. Those of the site itself have the
// site's part in Marked.
type codeLine struct {
	Number int    `json:"number"`
	Before string `json:"before"`
	Marked string `json:"marked,omitempty"`
	After  string `json:"after,omitempty"`
}

// surroundings returns the code around a site, moved to the left as far as it goes.
func (o Options) surroundings(s *site.Site) []codeLine {
	const above, below, longestSpan = 6, 2, 6
	type numbered struct {
		number int
		text   string
	}
	var lines []numbered
	for n := s.Line - above; n <= min(s.EndLine, s.Line+longestSpan)+below; n++ {
		text, ok := o.sourceLine(s.File, n)
		if n == s.Line {
			text = strings.TrimRight(s.Source, " \t\r")
		}
		switch {
		case n < s.Line && text == "}": // the end of the declaration before
			lines = nil
		case n == s.Line, ok && (text != "" || len(lines) > 0):
			lines = append(lines, numbered{n, text})
		}
		if n >= s.EndLine && n > s.Line && text == "}" {
			break
		}
	}
	indent := len(s.Source)
	for _, line := range lines {
		if line.text != "" {
			indent = min(indent, len(line.text)-len(strings.TrimLeft(line.text, "\t")))
		}
	}
	code := make([]codeLine, len(lines))
	for i, line := range lines {
		code[i] = markSpan(s.Span, line.number, line.text, indent)
	}
	return code
}

// markSpan divides a line where the span starts and ends, and drops its first
// bytes, which are indentation.
func markSpan(span site.Span, number int, text string, indent int) codeLine {
	all := cells(text)
	from := cellAt(all, indent+1)
	start, end := len(all), len(all)
	switch {
	case number == span.Line:
		start = max(from, cellAt(all, span.Column))
	case number > span.Line && number <= span.EndLine:
		start = max(from, cellAt(all, len(text)-len(strings.TrimLeft(text, " \t"))+1))
	}
	if number == span.EndLine {
		end = max(start, cellAt(all, span.EndColumn))
	}
	part := func(from, to int) string {
		shown, _ := join(all[from:to])
		return clip(shown, 2*excerptCells)
	}
	return codeLine{number, part(from, start), part(start, end), part(end, len(all))}
}
