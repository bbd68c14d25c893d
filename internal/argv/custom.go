package argv

import (
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/rules"
)

// A Custom is a command that a policy calls destructive. After the program, its
// options may stand anywhere, and its other words must come in order, before
// any other operand.
type Custom struct {
	Words []string // the program, then words that must follow it
	Rule  rules.ID
}

// arguments returns the words that must follow the program, as far as
// position.customSeen has room for them.
func (c Custom) arguments() []string { return c.Words[1:min(len(c.Words), 64)] }

func (m *machine) startCustom(next *stateSet, s state, w Word, name string) {
	for i, c := range m.custom {
		if len(c.Words) > 0 && baseName(c.Words[0]) == name {
			s.phase, s.custom, s.verb, s.verbAt = inCustom, i, w, w.spot()
			next.add(s)
		}
	}
}

// assumeCustom reads w as the first argument of each custom command.
func (m *machine) assumeCustom(next *stateSet, s state, w Word, text string) {
	for i, c := range m.custom {
		if len(c.Words) < 2 {
			continue
		}
		program := baseName(c.Words[0])
		if m.runner == "" || m.runner == program {
			assumed := s
			assumed.phase, assumed.custom, assumed.assumed = inCustom, i, m.runner == ""
			assumed.doubtful = s.doubtful || assumed.assumed
			m.customWord(next, assumed, w, text)
		}
	}
}

func (m *machine) customWord(next *stateSet, s state, w Word, text string) {
	isOption, mayBeValue := strings.HasPrefix(text, "-"), s.afterOption
	s.afterOption = isOption && !strings.Contains(text, "=")
	s.idiomatic = s.idiomatic || isOption
	s.prose = s.prose || m.trust != Process && isEnglish(text)
	awaitsOperand := false
	for i, want := range m.custom[s.custom].arguments() {
		wantsOption := strings.HasPrefix(want, "-")
		if s.customSeen&(1<<i) != 0 || awaitsOperand && !wantsOption {
			continue
		}
		if text == want || wantsOption && spellsOption(text, want) {
			if s.verbAt == (spot{}) {
				s.verb, s.verbAt = w, w.spot()
			}
			s.customSeen |= 1 << i
			s.witnesses = &witness{word: w, next: s.witnesses}
			if !wantsOption {
				next.add(s)
				return
			}
		}
		awaitsOperand = awaitsOperand || !wantsOption
	}
	if !awaitsOperand || isOption || mayBeValue || strings.Contains(text, unknownMark) {
		next.add(s)
	}
}

// spellsOption reports whether text is the option want with a value, or a
// cluster that holds it.
func spellsOption(text, want string) bool {
	isCluster := len(text) > 2 && text[0] == '-' && text[1] != '-' && !strings.Contains(text, "=")
	return strings.HasPrefix(text, want+"=") || len(want) == 2 && want != "--" && isCluster && strings.Contains(text, want[1:])
}

// withoutDuplicatesOfCustom drops the findings of later rules for the commands
// that a policy already lists, so that these need no second entry.
func withoutDuplicatesOfCustom(findings []Finding) []Finding {
	listed := make(map[spot]bool)
	for _, f := range findings {
		for _, w := range f.Words {
			listed[w.spot()] = listed[w.spot()] || f.isCustom
		}
	}
	return slices.DeleteFunc(findings, func(f Finding) bool { return !f.isCustom && isLater(f.Rule) && listed[f.verbAt] })
}
