package argv

import (
	"path"
	"strings"
)

// This file holds what grammars/git.toml cannot say.

// gitSetting reads the value of git's option -c.
func (m *machine) gitSetting(s *state, w Word, text string) {
	key, value, hasValue := strings.Cut(text, "=")
	switch lower := strings.ToLower(key); {
	case lower == "clean.requireforce":
		s.lose(unforced)
		if hasValue && !listed("true yes on 1", strings.ToLower(value)) {
			s.gain(unforced, w, strings.Contains(value, unknownMark))
		}
	case lower == "core.worktree":
		s.gain(elsewhere, w, false)
	case strings.HasPrefix(lower, "alias.") && strings.HasPrefix(value, "!"):
		inner := s.inner()
		inner.partial = true
		m.script(inner, Word{Pieces: w.cut(len(key+"=!"), len(text))})
	case strings.HasPrefix(lower, "alias.") && s.depth < maxDepth:
		inner := s.inner()
		inner.phase, inner.cmd, inner.partial, inner.assumed = inCommand, s.cmd, true, s.assumed
		inner.depth++
		m.line(inner, lineOf(fields(Word{Pieces: w.cut(len(key+"="), len(text))})))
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
	hasMagic := len(text) > 1 && text[0] == ':' && strings.Contains("(!^", text[1:2])
	return strings.HasPrefix(text, ".") && !strings.HasPrefix(text, "...") || text == ":/" || hasMagic ||
		strings.Contains(text, "*") || strings.HasSuffix(text, "/")
}

func hasFileExtension(text string) bool {
	return listed(".go .mod .sum .json .yaml .yml .toml .lock .md .txt .xml .js .ts .py .sh", path.Ext(text))
}

// RedirectsGit reports whether a NAME=value setting points git at another
// repository than that of its directory.
func RedirectsGit(setting string) bool {
	name, _, _ := strings.Cut(setting, "=")
	return listed("GIT_DIR GIT_WORK_TREE GIT_COMMON_DIR", name)
}
