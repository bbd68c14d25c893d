package allowlist

import (
	"fmt"
	"strings"
	"time"
	"unicode"
)

// A field is a key with its value in TOML. An empty value is not written.
type field struct{ key, value string }

func (f field) String() string { return f.key + " = " + f.value + "\n" }

func (e Entry) fields() []field {
	expires := ""
	if !e.Expires.IsZero() {
		expires = e.Expires.Format(time.DateOnly)
	}
	return []field{
		{"func", optional(e.Func)}, {"rule", optional(e.Rule)}, {"call", optional(e.Call)}, {"pin", optional(e.Pin)},
		{"checks", stringArray(e.Checks)}, {"reason", optional(e.Reason)}, {"owner", optional(e.Owner)}, {"expires", expires},
	}
}

func (x Exclusion) fields() []field {
	return []field{{"file", basicString(x.File.Text)}, {"reason", basicString(x.Reason)}}
}

func table(name string, fields []field) string {
	text := "[[" + name + "]]\n"
	for _, f := range fields {
		if f.value != "" {
			text += f.String()
		}
	}
	return text
}

func optional(text string) string {
	if text == "" {
		return ""
	}
	return basicString(text)
}

// stringArray gives each of several strings a line, so that a diff shows which one changed.
func stringArray(items []string) string {
	switch len(items) {
	case 0:
		return ""
	case 1:
		return "[" + basicString(items[0]) + "]"
	}
	var b strings.Builder
	for _, item := range items {
		b.WriteString("  " + basicString(item) + ",\n")
	}
	return "[\n" + b.String() + "]"
}

// basicString quotes text on one line. Unlike go-toml's encoder, it escapes
// whatever a reviewer could not see, such as a change of writing direction.
func basicString(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch i := strings.IndexRune("\"\\\n\t", r); {
		case i >= 0:
			b.WriteString(`\` + `"\nt`[i:i+1])
		case unicode.IsGraphic(r):
			b.WriteRune(r)
		case r <= 0xffff:
			fmt.Fprintf(&b, `\u%04X`, r)
		default:
			fmt.Fprintf(&b, `\U%08X`, r)
		}
	}
	return `"` + b.String() + `"`
}
