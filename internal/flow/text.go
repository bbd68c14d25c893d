package flow

import (
	"bytes"
	"sync"
	"unicode/utf8"
)

// A Text is the source of a declaration, for the questions that need no parser.
// Builds that share a file can share its Texts, from any goroutine.
type Text struct {
	source []byte

	once                 sync.Once
	identifiers, strings []string
}

// NewText returns the Text of a declaration's source, which must never change.
func NewText(source []byte) *Text { return &Text{source: source} }

// Bytes returns the source.
func (t *Text) Bytes() []byte { return t.source }

// Identifiers returns each identifier and keyword once, in order of appearance.
func (t *Text) Identifiers() []string {
	t.once.Do(t.scan)
	return t.identifiers
}

// Strings returns the values of the string literals. Literals that are joined
// by + count as one as well as each alone.
func (t *Text) Strings() []string {
	t.once.Do(t.scan)
	return t.strings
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
		if at = end; start > 0 && IsWordByte(src[start-1]) || end < len(src) && IsWordByte(src[end]) {
			continue
		}
		before := bytes.TrimRightFunc(src[:start], func(r rune) bool { return r == '.' || r == '(' || IsWordByte(byte(min(r, utf8.RuneSelf))) })
		line, _, _ := bytes.Cut(src[end:], []byte("\n"))
		if bytes.HasSuffix(before, []byte("&")) || assigns(bytes.TrimSpace(line)) {
			return true
		}
	}
}

// MayListFields reports whether the text may have a literal of the type, or of a list of
// it, that gives its fields in order and without their names.
func (t *Text) MayListFields(typeName string) bool {
	for rest := t.source; ; {
		var found bool
		if _, rest, found = bytes.Cut(rest, []byte(typeName+"{")); !found {
			return false
		}
		first := bytes.TrimLeft(rest, "{ \t\r\n")
		afterName := bytes.TrimLeftFunc(first, func(r rune) bool { return IsWordByte(byte(min(r, utf8.RuneSelf))) })
		if !bytes.HasPrefix(first, []byte("}")) && !bytes.HasPrefix(afterName, []byte(":")) {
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

// MayEndInCall reports whether the last statement of a function may be a call.
func (t *Text) MayEndInCall() bool {
	body := bytes.TrimRight(bytes.TrimSuffix(t.source, []byte("}")), "; \t\r\n")
	lastLine := body[bytes.LastIndexByte(body, '\n')+1:]
	return bytes.HasSuffix(body, []byte(")")) || bytes.ContainsRune(lastLine, '/') // a comment may follow it
}

// Skeleton returns the text without its names, comments, strings and layout, so
// that renaming something leaves it the same.
func (t *Text) Skeleton() []byte {
	var out []byte
	for i := 0; i < len(t.source); {
		c, next := t.source[i], SkipOpaque(t.source, i)
		switch {
		case IsWordByte(c):
			for next < len(t.source) && IsWordByte(t.source[next]) {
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
