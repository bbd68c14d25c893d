package allowlist

import (
	"strings"
)

// A sheet is a document under edit. An edit may empty a line of the original or
// put several in its place, so line numbers stay valid.
type sheet struct {
	*document
	eol      string
	original []string         // by line number, each with its end
	edited   []string         // likewise
	inserted map[int][]string // the blocks that follow a line
	comment  map[int]string   // by line
	tables   map[int]*value   // those of the arrays of tables, by the line of the header
}

func newSheet(d *document) *sheet {
	s := &sheet{
		document: d, eol: "\n", original: []string{""},
		inserted: map[int][]string{}, comment: map[int]string{}, tables: map[int]*value{},
	}
	for line := range strings.Lines(string(d.text)) {
		s.original = append(s.original, line)
	}
	if strings.HasSuffix(s.original[1], "\r\n") {
		s.eol = "\r\n"
	}
	if s.unterminated() {
		s.original[len(s.original)-1] += s.eol
	}
	s.edited = append(s.edited, s.original...)
	for _, c := range d.comments {
		s.comment[d.lineAt(c.start)] = d.slice(c)
	}
	for _, array := range d.root.fields {
		if array.origin == byHeader {
			for _, t := range array.items {
				s.tables[t.line] = t
			}
		}
	}
	return s
}

func (s *sheet) unterminated() bool { return s.text[len(s.text)-1] != '\n' }

func (s *sheet) bytes() []byte {
	var b strings.Builder
	for line, text := range s.edited {
		b.WriteString(text)
		for _, block := range s.inserted[line] {
			b.WriteString(s.eol + block)
		}
	}
	if s.unterminated() {
		return []byte(strings.TrimSuffix(strings.TrimSuffix(b.String(), "\n"), "\r"))
	}
	return []byte(b.String())
}

// ended gives new text the file's line ends.
func (s *sheet) ended(text string) string { return strings.ReplaceAll(text, "\n", s.eol) }

// insert puts a blank line and a block after the line.
func (s *sheet) insert(line int, block string) { s.inserted[line] = append(s.inserted[line], block) }

func (s *sheet) blank(line int) bool { return strings.TrimSpace(s.original[line]) == "" }

// isNote reports whether the line holds only a comment, and not a heading or a slot.
func (s *sheet) isNote(line int) bool {
	comment := s.comment[line]
	return comment != "" && strings.HasPrefix(strings.TrimLeft(s.original[line], " \t"), comment) &&
		!heading.MatchString(comment) && slotNumber(comment) == 0
}

// top returns the first line of the notes that stand directly above the line.
func (s *sheet) top(line int) int {
	for s.isNote(line - 1) {
		line--
	}
	return line
}

// bottom returns the last line of the notes that stand directly below the line,
// unless they belong to what follows them.
func (s *sheet) bottom(line int) int {
	last := line
	for s.isNote(last + 1) {
		last++
	}
	if last+1 < len(s.original) && !s.blank(last+1) {
		return line
	}
	return last
}

// strip leaves only the comments of a range of lines, and reports whether there are any.
func (s *sheet) strip(first, last int) (kept bool) {
	for line := first; line <= last; line++ {
		comment := s.comment[line]
		kept = kept || comment != ""
		switch {
		case comment == "":
			s.edited[line] = ""
		case !s.isNote(line):
			s.edited[line] = comment + s.eol
		}
	}
	return kept
}

// remove takes away the table at the line, with the blank line that insert puts before one.
func (s *sheet) remove(line int) {
	if !s.strip(line, s.lastLine(s.tables[line])) && s.blank(line-1) {
		s.edited[line-1] = ""
	}
}

// lift takes away the entry at the line with its comments, and returns the text.
func (s *sheet) lift(line int) string {
	first, last := s.top(line), s.bottom(s.lastLine(s.tables[line]))
	text := strings.Join(s.edited[first:last+1], "")
	clear(s.edited[first : last+1])
	if s.blank(first - 1) {
		s.edited[first-1] = ""
	}
	return text
}

// retitle moves the table at the line into another array.
func (s *sheet) retitle(line int, name string) {
	t := s.tables[line]
	s.edited[line] = s.before(t.key.start) + name + s.after(t.key.end)
}

// rewrite changes the fields of the table at the line, and touches only those that differ.
func (s *sheet) rewrite(line int, was, now []field) {
	t, previous := s.tables[line], line
	for i, f := range now {
		v := t.fields[f.key]
		switch {
		case f == was[i]:
		case v == nil:
			s.edited[previous] += s.indent(t) + s.ended(f.String())
		default:
			s.assign(v, f.value)
		}
		if v != nil {
			previous = s.lastLine(v)
		}
	}
}

// assign gives a key another value, or removes it if the value is empty.
// Comments from within the old value end up above the key.
func (s *sheet) assign(v *value, text string) {
	last := s.lastLine(v)
	s.strip(s.lineAt(v.key.start), last)
	if text != "" {
		rest := s.after(v.key.end)
		equals := rest[:len(rest)-len(strings.TrimLeft(rest, " \t="))]
		s.edited[last] = s.before(v.key.end) + equals + s.ended(text) + s.after(v.span.end)
	}
}

// indent returns the white space before the first key of a table.
func (s *sheet) indent(t *value) string { return s.before(t.fields[t.keys[0]].key.start) }

// before and after return the rest of the line on either side of an offset.
func (s *sheet) before(offset int) string {
	return s.slice(span{s.lines[s.lineAt(offset)-1], offset})
}

func (s *sheet) after(offset int) string {
	line := s.lineAt(offset)
	return s.original[line][offset-s.lines[line-1]:]
}
