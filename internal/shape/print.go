package shape

import (
	"slices"
	"strings"
)

// String spells s for people: "<home>/.app/<Session.ID> or <flag --dir>".
func (s Shape) String() string {
	const shown = 3
	var texts []string
	for _, p := range s {
		if text := p.String(); !p.IsEmpty() && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	switch {
	case len(texts) == 0:
		return `""`
	case len(texts) > shown:
		texts = append(texts[:shown], "…")
	}
	return strings.Join(texts, " or ")
}

func (p Path) String() string {
	return p.spell(func(hole Part) string {
		if hole.Text == "" || strings.Contains(hole.Text, " ") && hole.Kind == Unknown {
			return "<unknown>"
		}
		return "<" + hole.Text + ">"
	})
}

// Pattern spells p with "*" for each run of holes.
func (p Path) Pattern() string {
	text := p.spell(func(Part) string { return "*" })
	for strings.Contains(text, "**") {
		text = strings.ReplaceAll(text, "**", "*")
	}
	return text
}

func (p Path) spell(hole func(Part) string) string {
	var text strings.Builder
	for _, part := range p.Parts {
		if part.Kind == Literal {
			text.WriteString(part.Text)
		} else {
			text.WriteString(hole(part))
		}
	}
	return text.String()
}
