package flow

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
	"unsafe"
)

// A Text is the source of a declaration, for the questions that need no parser.
// Builds that share a file can share its Texts, from any goroutine.
type Text struct {
	source []byte

	once        sync.Once
	identifiers []string
}

// NewText returns the Text of a declaration's source, which must never change.
func NewText(source []byte) *Text { return &Text{source: source} }

// Bytes returns the source.
func (t *Text) Bytes() []byte { return t.source }

// Identifiers returns each identifier and keyword once, in order of appearance.
func (t *Text) Identifiers() []string {
	t.once.Do(func() {
		const few = 32 // for which a scan beats a map
		var seen map[string]bool
		names := make([]string, 0, few)
		t.scan(func(word []byte) {
			name := unsafe.String(&word[0], len(word)) // the source never changes
			if seen[name] || seen == nil && slices.Contains(names, name) {
				return
			}
			if names = append(names, name); len(names) == few {
				seen = make(map[string]bool, 4*few)
				for _, earlier := range names {
					seen[earlier] = true
				}
			} else if seen != nil {
				seen[name] = true
			}
		}, func(int, int) {})
		t.identifiers = slices.Clone(names)
	})
	return t.identifiers
}

// Strings returns the values of the string literals. Literals that are joined
// by + count as one as well as each alone.
func (t *Text) Strings() []string {
	var values []string
	var run strings.Builder
	parts, previousEnd := 0, 0
	flush := func() {
		if parts > 1 {
			values = append(values, run.String())
		}
		run.Reset()
		parts = 0
	}
	t.scan(func([]byte) {}, func(start, end int) {
		if string(bytes.TrimSpace(t.source[previousEnd:start])) != "+" {
			flush()
		}
		value, _ := strconv.Unquote(string(t.source[start:end])) // a broken literal is the parser's to report
		values = append(values, value)
		run.WriteString(value)
		parts, previousEnd = parts+1, end
	})
	flush()
	return values
}

// MayAssign reports whether the text may give the field or variable a value, take
// its address, or set an element of it. It errs toward yes.
func (t *Text) MayAssign(name string) bool {
	src := t.source
	for at := 0; ; {
		i := bytes.Index(src[at:], []byte(name))
		if i < 0 {
			return false
		}
		start, end := at+i, at+i+len(name)
		if at = end; start > 0 && isWordByte(src[start-1]) || end < len(src) && isWordByte(src[end]) {
			continue
		}
		before := bytes.TrimRightFunc(src[:start], func(r rune) bool { return r == '.' || r == '(' || isWordByte(byte(min(r, utf8.RuneSelf))) })
		line, _, _ := bytes.Cut(src[end:], []byte("\n"))
		if bytes.HasSuffix(before, []byte("&")) || assigns(bytes.TrimSpace(line)) {
			return true
		}
	}
}

// assigns reports whether the rest of a line, after a name, makes that the key of
// a literal or the start of a left-hand side.
func assigns(rest []byte) bool {
	if len(rest) == 0 || !bytes.ContainsAny(rest[:1], ":=+,[.)") {
		return false
	}
	if rest[0] == ':' {
		return !bytes.HasPrefix(rest, []byte(":="))
	}
	for i, c := range rest {
		if c == '=' && (i == 0 || !bytes.ContainsAny(rest[i-1:i], "=!<>:")) && !bytes.HasPrefix(rest[i:], []byte("==")) {
			return true
		}
	}
	return false
}

// Skeleton returns the text without its names, comments, strings and layout, so
// that renaming something leaves it the same.
func (t *Text) Skeleton() []byte {
	var out []byte
	for i := 0; i < len(t.source); {
		c, next := t.source[i], SkipOpaque(t.source, i)
		switch {
		case isWordByte(c):
			for next < len(t.source) && isWordByte(t.source[next]) {
				next++
			}
			out = append(out, 'x')
		case c > ' ' && c != ',' && c != ';' && (c != '/' || next == i+1):
			out = append(out, c)
		}
		i = next
	}
	return out
}

// scan is several times faster than go/scanner, which matters because it sees
// every byte of the code that is never parsed.
func (t *Text) scan(identifier func([]byte), literal func(start, end int)) {
	src := t.source
	for i := 0; i < len(src); {
		start, c := i, src[i]
		switch {
		case isWordByte(c):
			for i < len(src) && isWordByte(src[i]) {
				i++
			}
			if c < '0' || c > '9' {
				identifier(src[start:i])
			}
		case c == '"' || c == '`':
			i = SkipOpaque(src, i)
			literal(start, i)
		case c == '\'' || c == '/':
			i = SkipOpaque(src, i)
		default:
			i++
		}
	}
}

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c >= utf8.RuneSelf
}

// SkipOpaque returns the offset after the comment, string or rune literal that
// starts at src[i], or i+1 if none does. A line comment leaves its newline.
func SkipOpaque(src []byte, i int) int {
	after := func(from int, end string, keep int) int {
		if n := bytes.Index(src[from:], []byte(end)); n >= 0 {
			return from + n + len(end) - keep
		}
		return len(src)
	}
	switch quote := src[i]; {
	case quote == '`':
		return after(i+1, "`", 0)
	case quote == '"' || quote == '\'':
		for i++; i < len(src) && src[i] != quote && src[i] != '\n'; i++ {
			if src[i] == '\\' {
				i++
			}
		}
		return min(i+1, len(src))
	case bytes.HasPrefix(src[i:], []byte("//")):
		return after(i, "\n", 1)
	case bytes.HasPrefix(src[i:], []byte("/*")):
		return after(i+2, "*/", 0)
	}
	return i + 1
}
