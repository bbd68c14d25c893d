package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// A cell is one character of foreign text as a terminal will show it.
type cell struct {
	text   string
	width  int
	offset int // in the original, in bytes
}

// cells lays out text that we did not write. Whatever could move the cursor,
// reorder the line or hide in it is spelt as an escape. So is the bracket of
// "##[", which a GitHub runner obeys anywhere in a line of its log.
func cells(text string) []cell {
	var out []cell
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		shown := ""
		switch {
		case r == utf8.RuneError && size == 1:
			shown = fmt.Sprintf(`\x%02x`, text[i])
		case r == '\t':
			shown = "    "
		case r == '[' && strings.HasSuffix(text[:i], "##"):
			shown = `\[`
		case !unicode.IsGraphic(r):
			shown = strings.Trim(strconv.QuoteRune(r), "'")
		}
		if shown == "" {
			out = append(out, cell{string(r), runeWidth(r), i})
		} else {
			out = append(out, cell{shown, len(shown), i})
		}
		i += size
	}
	return out
}

func runeWidth(r rune) int {
	if unicode.In(r, unicode.Mn, unicode.Me) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

func join(line []cell) (text string, width int) {
	var b strings.Builder
	for _, c := range line {
		b.WriteString(c.text)
		width += c.width
	}
	return b.String(), width
}

// printable returns text as one line that is safe to print.
func printable(text string) string {
	shown, _ := join(cells(text))
	return shown
}

// clip shortens text to at most limit characters.
func clip(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit-1]) + "…"
}

// count spells a number with its noun.
func count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ry"):
		noun = strings.TrimSuffix(noun, "y") + "ies"
	default:
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
