package argv

import (
	"path"
	"strings"
)

// operand reads a word that is neither an option nor an option's value.
func (m *machine) operand(next *stateSet, s state, w Word, text string) {
	if s.cmd.subs != nil {
		m.subcommand(next, s, w, text)
		return
	}
	switch s.cmd.operands {
	case commandOperands, joinedOperands:
		m.launch(next, s, w, text)
		return
	case shellOperands:
		m.shellOperand(next, s, w)
		return
	case targetOperands:
		s.targets = s.remember(s.targets, w)
	case leadingTargets:
		if !s.afterOption {
			s.targets = s.remember(s.targets, w)
		}
	case lastIsTarget:
		s.targets, s.partial = []Word{w}, s.partial || w.many
	case checkoutOperands:
		s.checkoutOperand(w, text)
	case refspecOperands:
		s.refspec(w, text)
	}
	s.gain(operand, Word{}, false)
	if m.trust != Process {
		s.idiomatic = s.idiomatic || strings.ContainsAny(text, "/.*"+unknownMark)
		s.prose = s.prose || isEnglish(text)
	}
	if !w.many {
		s.operands = min(s.operands+1, maxCounted)
	}
	next.add(s)
}

func (m *machine) subcommand(next *stateSet, s state, w Word, text string) {
	sub := s.cmd.subs[text]
	switch {
	case sub != nil:
		if s.cmd == git {
			s.verb, s.verbAt, s.idiomatic = w, w.spot(), false
		} else {
			s.witnesses, s.idiomatic = &witness{word: w, next: s.witnesses}, true
		}
		s.cmd, s.afterDashes = sub, false
		s.traits |= sub.has
		next.add(s)
	case strings.HasPrefix(text, unknownMark) && s.cmd.implied == nil:
		s.elsewhere = true // it may be any option, such as -C with its value
		next.add(s)
	case w.many || text == "":
		next.add(s)
	case s.joined:
		s.phase = inStranger
		next.add(s)
	}
}

// launch reads an operand of a program that runs a command.
func (m *machine) launch(next *stateSet, s state, w Word, text string) {
	switch {
	case s.traits&harmless != 0:
	case w.many:
		s.partial = true
		next.add(s)
		s.operands = s.cmd.skip
		next.add(s)
	case s.operands < s.cmd.skip:
		if strings.HasPrefix(text, unknownMark) || strings.ContainsAny(text, "=:") {
			next.add(s) // an option, or the value of one that is not in the table
		}
		if s.operands++; s.cmd.remote {
			s.addDir(w) // the host or the container
		}
		next.add(s)
	case s.cmd == programs["cmd"] && len(text) == 2 && text[0] == '/':
		next.add(s)
	default:
		inner := s.inner()
		inner.joined = inner.joined || s.cmd.operands == joinedOperands
		if s.cmd.skip > 0 && strings.HasPrefix(text, unknownMark) && !strings.ContainsAny(text, " \t\n") {
			next.add(s) // the operand that was skipped may have been an option
			return
		}
		m.program(next, inner, w, text)
	}
}

func (m *machine) shellOperand(next *stateSet, s state, w Word) {
	switch {
	case s.traits&harmless != 0:
	case s.traits&inline != 0:
		inner := s.inner()
		inner.joined, inner.inFind = false, false
		m.script(inner, w)
		if w.spelling() == unknownMark {
			return
		}
		// A script such as `exec "$@"` runs the words after its own name.
		if strings.Contains(w.spelling(), "$@") {
			inner.phase, inner.partial = inStranger, true
			next.add(inner)
		}
	case strings.HasPrefix(w.spelling(), unknownMark):
		s.gain(inline, w, false) // as in sh, flag, script
		next.add(s)
	}
}

// checkoutOperand tells paths from a branch, as far as the spelling can.
func (s *state) checkoutOperand(w Word, text string) {
	switch {
	case s.traits&dashes != 0:
		s.gain(paths, s.deciders(dashes)[0], false)
	case w.many || text == "":
	case isPathspec(text):
		s.gain(paths, w, false)
	case s.operands > 0 && !s.blurred:
		s.gain(paths, w, s.afterHole)
	case hasFileExtension(text):
		s.gain(paths, w, true)
	}
	if s.operands == 0 {
		s.afterHole = text == unknownMark && !w.many // and so perhaps an option
	}
}

// isPathspec reports whether text cannot be the name of a revision.
func isPathspec(text string) bool {
	return strings.HasPrefix(text, ".") && !strings.HasPrefix(text, "...") || text == ":/" ||
		strings.HasPrefix(text, ":(") || strings.Contains(text, "*") || strings.HasSuffix(text, "/")
}

func hasFileExtension(text string) bool {
	return listed(".go .mod .sum .json .yaml .yml .toml .lock .md .txt .xml .js .ts .py .sh", path.Ext(text))
}

func (s *state) refspec(w Word, text string) {
	switch {
	case strings.HasPrefix(text, "+"):
		s.gain(force, w, false)
	case len(text) > 1 && text[0] == ':':
		s.gain(discard, w, false)
	}
}
