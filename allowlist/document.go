package allowlist

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// MaxSize is the length in bytes of the largest policy that Parse accepts.
const MaxSize = 16 << 20

// maxDepth bounds the nesting of tables and arrays. A valid policy needs four levels.
const maxDepth = 16

const byteOrderMark = "\xef\xbb\xbf"

// A span is a range of byte offsets.
type span struct{ start, end int }

// A document is a TOML text as a tree that remembers where everything stands.
// go-toml's decoder would not do: it folds the case of keys and keeps no positions.
type document struct {
	text     []byte // without the byte order mark
	lines    []int  // the offset at which each line starts
	root     *value
	comments []span // in order
	between  []span // the comments that no key follows before the next header
}

func readDocument(data []byte) (*document, error) {
	if err := checkEncoding(data); err != nil {
		return nil, err
	}
	d := &document{text: bytes.TrimPrefix(data, []byte(byteOrderMark)), lines: []int{0}, root: newTable(byHeader, 1)}
	for i, c := range d.text {
		if c == '\n' {
			d.lines = append(d.lines, i+1)
		}
	}
	parser := unstable.Parser{KeepComments: true}
	parser.Reset(d.text)
	b := builder{document: d, table: d.root}
	for parser.NextExpression() {
		// A comment at the end of a line is the expression's sibling.
		for n := parser.Expression(); n != nil; n = n.Next() {
			if err := b.expression(n); err != nil {
				return nil, d.conflictOr(err)
			}
		}
	}
	if syntax, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		return nil, d.conflictOr(d.syntaxError(int(parser.Range(syntax.Highlight).Offset), syntax.Message))
	}
	d.between = append(d.between, b.pending...)
	slices.SortFunc(d.comments, func(a, b span) int { return a.start - b.start })
	return d, parser.Error()
}

func checkEncoding(data []byte) error {
	switch {
	case len(data) > MaxSize:
		return errorAt(1, "the file is larger than the limit of %d MiB", MaxSize>>20)
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("\xfe\xff")),
		len(data) >= 2 && (data[0] == 0) != (data[1] == 0):
		return errorAt(1, "the file is encoded as UTF-16; save it as UTF-8")
	}
	return nil
}

// syntaxError passes on go-toml's message about the text at offset, unless it would mislead.
func (d *document) syntaxError(offset int, message string) error {
	line := d.lineAt(offset)
	switch r, size := utf8.DecodeRune(d.text[offset:]); {
	case strings.Contains(message, "levels deep"): // its own, higher limit
		return tooDeep(line)
	case size > 1 && strings.Contains(message, "U+00"): // it names only the first byte
		message = fmt.Sprintf("unexpected character %#U; TOML takes only ASCII spaces and quotes", r)
	case r == '\r' && !bytes.HasPrefix(d.text[offset:], []byte("\r\n")):
		message = "a line ends in CR alone; save the file with LF or CRLF"
	}
	return errorAt(line, "not valid TOML: %s", message)
}

func tooDeep(line int) error {
	return errorAt(line, "tables and arrays are nested deeper than the limit of %d levels", maxDepth)
}

// conflictOr blames an unfinished merge, if there is one, for a fault of syntax.
func (d *document) conflictOr(err error) error {
	for i, start := range d.lines {
		for _, marker := range []string{"<<<<<<<", "|||||||", "=======", ">>>>>>>"} {
			if bytes.HasPrefix(d.text[start:], []byte(marker)) {
				return errorAt(i+1, "unresolved merge conflict (%s); keep the entries of both sides, each whole and under its own [[allow]] or [[debt]] line", marker)
			}
		}
	}
	return err
}

// lineAt returns the number, from 1, of the line that holds offset.
func (d *document) lineAt(offset int) int {
	line, _ := slices.BinarySearch(d.lines, offset+1)
	return line
}

func (d *document) slice(s span) string { return string(d.text[s.start:s.end]) }

// lastLine returns the line on which v ends.
func (d *document) lastLine(v *value) int { return d.lineAt(v.span.end - 1) }
