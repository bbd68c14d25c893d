package argv

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Subject says what a command destroys, for people.
type Subject struct {
	Text  string // with "…" for each of Names
	Names []Ref

	// Of an SQL statement: the text that chooses its rows, and the unknown text in that.
	Condition string
	Selectors []Ref
}

// A slot of a template stands for words of the command: {2} for its second
// operand, {2+} for that and the later ones, {-B} for the value of that option.
// Of several choices, as in {-B|1}, the first that the command has is taken.
// Text before a colon, as in { in :1}, appears only if the slot is filled.
var slot = regexp.MustCompile(`\{(?:([^{}:]*):)?([^{}]+)\}`)

// subjectOf fills a verdict's template with the arguments of a command.
func subjectOf(template string, args argument) Subject {
	var s Subject
	text := slot.ReplaceAllStringFunc(template, func(match string) string {
		parts := slot.FindStringSubmatch(match)
		var texts []string
		for choice := range strings.SplitSeq(parts[2], "|") {
			for _, word := range args.picked(choice) {
				texts = append(texts, s.name(word))
			}
			if texts != nil {
				return parts[1] + strings.Join(texts, ", ")
			}
		}
		return ""
	})
	s.Text = strings.Join(strings.Fields(text), " ")
	return s
}

func (a argument) picked(choice string) []*Node {
	const enough = 4
	number, onward := strings.CutSuffix(choice, "+")
	place, err := strconv.Atoi(number)
	switch {
	case IsOption(choice) || err != nil:
		return a.values[choice]
	case place < 1 || place > len(a.operands):
		return nil
	case onward:
		return a.operands[place-1 : min(place-1+enough, len(a.operands))]
	}
	return a.operands[place-1 : place]
}

// name spells a word, and adds the origins of its unknown text to s.
func (s *Subject) name(word *Node) string {
	spellings := [][]Piece{{word.piece}}
	if word.kind == wordNode {
		spellings, _ = spell(word.kids[0])
	}
	isKnown := len(spellings) == 1 && !slices.ContainsFunc(spellings[0], func(p Piece) bool { return p.Unknown })
	if !isKnown && word.piece.Ref != 0 {
		s.Names = append(s.Names, word.piece.Ref)
		return "…"
	}
	var text strings.Builder
	for _, p := range spellings[0] {
		switch {
		case p.Unknown && p.Ref != 0:
			s.Names = append(s.Names, p.Ref)
			text.WriteString("…")
		case p.Unknown && p.Shown == "":
			text.WriteString("?")
		default:
			text.WriteString(strings.NewReplacer("…", "...", unknownMark, "").Replace(p.Text))
		}
	}
	return text.String()
}
