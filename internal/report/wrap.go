package report

import (
	"regexp"
	"strings"
)

var colourSequence = regexp.MustCompile("\x1b\\[[0-9;]*m")

// widthOf returns the number of columns that printable text takes, painted or not.
func widthOf(text string) int {
	width := 0
	for _, r := range colourSequence.ReplaceAllString(text, "") {
		width += runeWidth(r)
	}
	return width
}

// hang writes printable text after an opening. On a terminal it breaks the line
// between words, and indents the rest.
func (p *page) hang(opening string, indent int, text string) {
	line, column := opening, widthOf(opening)
	for i, word := range strings.Split(text, " ") {
		switch {
		case i == 0:
		case p.Width > 0 && column+1+widthOf(word) > p.Width:
			p.linef("%s", line)
			line, column = strings.Repeat(" ", indent), indent
		default:
			word = " " + word
		}
		line, column = line+word, column+widthOf(word)
	}
	p.linef("%s", line)
}

// fit cuts printable code that would not fit on a terminal's line after the given columns.
func (p *page) fit(code string, taken int) string {
	if p.Width == 0 {
		return code
	}
	return clip(code, max(p.Width-taken, excerptLead))
}
