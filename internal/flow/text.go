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
