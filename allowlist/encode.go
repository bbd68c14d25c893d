package allowlist

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// A field is a key with its value in TOML. An empty value is not written.
type field struct{ key, value string }

func (f field) String() string { return f.key + " = " + f.value + "\n" }

func (e Entry) fields(version int) []field {
	expires := ""
	if !e.Expires.IsZero() {
		expires = e.Expires.Format(time.DateOnly)
	}
	checks := packedArray(e.Checks)
	if version == 1 {
		checks = stringArray(e.Checks)
	}
	return []field{
		{"func", optional(e.Func)}, {"rule", optional(e.Rule)}, {"call", optional(e.Call)}, {"target", optional(e.Target)},
		{"pin", optional(e.Pin)}, {"checks", checks}, {"reason", optional(e.Reason)}, {"owner", optional(e.Owner)}, {"expires", expires},
	}
}

func (x Exclusion) fields() []field {
	return []field{{"file", basicString(x.File.Text)}, {"reason", basicString(x.Reason)}}
}

func (s Sink) fields() []field {
	return []field{
		{"func", basicString(s.Func.Text)}, {"rule", basicString(s.Rule.Text)}, {"inferred", flag(s.Inferred)},
		{"targets", packedArray(s.Targets.List())}, {"when", packedArray(s.When.List())},
	}
}

func (x Disposable) fields() []field {
	return []field{
		{"under", optional(x.Under.Text)}, {"name", optional(x.Name.Text)}, {"trust_names", flag(x.TrustNames)},
		{"pin", optional(x.Pin)}, {"reason", basicString(x.Reason)},
	}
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

func flag(set bool) string {
	if set {
		return "true"
	}
	return ""
}

// packedArray puts as many strings on a line as fit, so that an entry stays short.
func packedArray(items []string) string {
	const width = 150
	if len(items) == 0 {
		return ""
	}
	lines := []string{basicString(items[0])}
	for _, item := range items[1:] {
		last := &lines[len(lines)-1]
		if longer := *last + ", " + basicString(item); utf8.RuneCountInString(longer) <= width {
			*last = longer
		} else {
			lines = append(lines, basicString(item))
		}
	}
	return "[" + strings.Join(lines, ",\n  ") + "]"
}

// stringArray gives each of several strings a line, as policies of version 1 have it.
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
