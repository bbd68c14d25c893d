package words

import (
	"regexp"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/argv"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/vocabulary"
)

// Triggers reports whether the users of a constant with this value may hold a
// destructive command. An option may make one of a method named like its verb.
func (f *Finder) Triggers(constant string) bool {
	return argv.CluesIn(constant, f.custom)&^argv.CommonWord != 0 || argv.Overrides(constant)
}

// MayHoldCommand reports whether the text of a declaration has a part of a
// destructive command. A word such as "delete" or "tag" counts only together
// with a sign of its program.
func (f *Finder) MayHoldCommand(text *flow.Text) bool {
	var clues argv.Clues
	hasOption := false
	for _, literal := range text.Strings() {
		if clues |= argv.CluesIn(literal, f.custom); clues&(argv.Verb|argv.Distinctive) != 0 || argv.Overrides(literal) {
			return true
		}
		hasOption = hasOption || literal == "git" || strings.HasPrefix(literal, "git ") || isSwitch(literal)
	}
	names := text.Identifiers()
	if clues&argv.GitWord != 0 && (hasOption || slices.ContainsFunc(names, mayLeadToGit)) {
		return true
	}
	if slices.Contains(names, "exec") && fieldAsProgram.Match(text.Bytes()) {
		return true
	}
	return (clues != 0 || slices.ContainsFunc(names, startsProcess)) && slices.ContainsFunc(names, argv.NamesProgram)
}

// MayComplete reports whether a string in the text starts with a word that can make a
// destructive command of a harmless one.
func (f *Finder) MayComplete(text *flow.Text) bool {
	return slices.ContainsFunc(text.Strings(), func(literal string) bool {
		word, _, _ := strings.Cut(strings.TrimSpace(literal), " ")
		return word != "" && (isDeciding(word) || argv.MayComplete(word) || argv.CluesIn(word, f.custom)&^argv.CommonWord != 0)
	})
}

// fieldAsProgram matches the calls that programInField is asked about.
var fieldAsProgram = regexp.MustCompile(`exec\.Command(Context\([^,]+,|\()\s*\w+(\.\w+)+,`)

// isSwitch reports whether text has an option or a forced refspec.
func isSwitch(text string) bool {
	return text != "" && (text[0] == '-' || text[0] == '+') || strings.Contains(text, " -") || strings.Contains(text, " +")
}

// mayLeadToGit counts append, by which a wrapper adds its callers' options to a verb.
func mayLeadToGit(name string) bool { return name == "append" || vocabulary.Mentions(name, "git") }

func startsProcess(name string) bool {
	hasPrefix := func(prefix string) bool {
		return len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix)
	}
	return hasPrefix("run") && !hasPrefix("runtime") && !hasPrefix("rune") || hasPrefix("exec")
}
