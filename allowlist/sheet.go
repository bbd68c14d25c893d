package allowlist

import (
	"strings"
)

// A sheet is a document under edit. Each line of the original has a slot, which
// an edit may empty or fill with several lines, so line numbers stay valid.
type sheet struct {
	*document
	eol      string
	original []string         // by line number, each with its end
	slots    []string         // likewise
	inserted map[int][]string // the blocks that follow a line
	comment  map[int]string   // by line
	entries  map[int]*value   // by the line of the header
}

func newSheet(d *document) *sheet {
	s := &sheet{
		document: d, eol: "\n", original: []string{""},
		inserted: map[int][]string{}, comment: map[int]string{}, entries: map[int]*value{},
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
	s.slots = append(s.slots, s.original...)
	for _, c := range d.comments {
		s.comment[d.lineAt(c.start)] = d.slice(c)
	}
	for _, kind := range []Kind{Allow, Debt} {
		if array := d.root.fields[string(kind)]; array != nil && array.origin == byHeader {
			for _, t := range array.items {
				s.entries[t.line] = t
			}
		}
	}
	return s
}

func (s *sheet) unterminated() bool { return s.text[len(s.text)-1] != '\n' }

func (s *sheet) bytes() []byte {
	var b strings.Builder
	for line, slot := range s.slots {
		b.WriteString(slot)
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

// isNote reports whether the line holds only a comment, and not a section's heading.
func (s *sheet) isNote(line int) bool {
	comment := s.comment[line]
	return comment != "" && strings.HasPrefix(strings.TrimLeft(s.original[line], " \t"), comment) && !heading.MatchString(comment)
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
			s.slots[line] = ""
		case !s.isNote(line):
			s.slots[line] = comment + s.eol
		}
	}
	return kept
}

// remove takes away the entry at the line, with the blank line that insert puts before one.
func (s *sheet) remove(line int) {
	if !s.strip(line, s.lastLine(s.entries[line])) && s.blank(line-1) {
		s.slots[line-1] = ""
	}
}

// lift takes away the entry at the line with its comments, and returns the text.
func (s *sheet) lift(line int) string {
	first, last := s.top(line), s.bottom(s.lastLine(s.entries[line]))
	text := strings.Join(s.slots[first:last+1], "")
	clear(s.slots[first : last+1])
	if s.blank(first - 1) {
		s.slots[first-1] = ""
	}
	return text
}

// rewrite turns the entry old into e, and touches only the keys that differ.
func (s *sheet) rewrite(old, e Entry) {
	t := s.entries[old.Line]
	if old.Kind != e.Kind {
		s.slots[t.line] = s.before(t.key.start) + string(e.Kind) + s.after(t.key.end)
	}
	previous, was := t.line, old.fields()
	for i, f := range e.fields() {
		v := t.fields[f.key]
		switch {
		case f == was[i]:
		case v == nil:
			s.slots[previous] += s.indent(t) + s.ended(f.String())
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
		s.slots[last] = s.before(v.key.end) + equals + s.ended(text) + s.after(v.span.end)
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
