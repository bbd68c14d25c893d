package argv

import (
	"strings"
	"unicode/utf8"

	"github.com/destructlint/destructlint/internal/sqltext"
)

// Clues say what parts of a destructive command a text may hold. Every finding
// has one, so code without any needs no closer look.
type Clues uint8

// The kinds of clue. All but the first are about the rules that came after policy
// version 1, whose words are too common to be followed wherever they stand.
const (
	Verb        Clues = 1 << iota // "reset", "rm", or a word of a custom command
	Distinctive                   // "kubectl", "shred -u", "reflog"
	GitWord                       // "tag", "fetch": a verb only beside git
	CommonWord                    // "delete", "DROP TABLE": a verb only after its program
)

// CluesIn returns the clues in text.
func CluesIn(text string, custom []Custom) Clues {
	r := builtin()
	var clues Clues
	var (
		afterEnglish bool     // the words so far can only be a sentence or the arguments of an unlisted program
		launcher     bool     // a word so far may run those that follow
		pending      Clues    // of the word before, which stands in a sentence
		program      *command // that the word before names
	)
	for start, i := 0, 0; i <= len(text); i++ {
		if i < len(text) && !endsToken(text[i]) {
			continue
		}
		if token := text[start:i]; token != "" {
			word := withoutPlaceholder(token)
			here := r.cluesOf(word, custom)
			if token[0] == '-' {
				clues |= pending
			}
			if program != nil && (program.mayGoOnWith(token) || strings.HasPrefix(text[i:], "=")) {
				clues |= Distinctive
			}
			if program, pending = nil, here; !afterEnglish || launcher {
				clues, program = clues|here, r.laterProgram(word)
			}
			afterEnglish = isLetters(token) && !listed("then do else elif if while until", token)
			launcher = launcher || originalGrammarOf(baseName(token)) != nil || token[0] == '-'
		}
		if i < len(text) && (!isBlank(text[i]) || text[i] == '\n') {
			afterEnglish = false
		}
		start = i + 1
	}
	if program != nil {
		clues |= Distinctive // the rest comes from elsewhere
	}
	if clues&CommonWord == 0 && sqltext.Triggers(text) {
		clues |= CommonWord
	}
	return clues
}

// MayComplete reports whether text has a word that can be the last to name a
// destructive command: "prune" or "shred", but not "docker". Unlike a clue, the
// word counts wherever it stands.
func MayComplete(text string) bool {
	r := builtin()
	for token := range strings.FieldsFuncSeq(text, func(c rune) bool { return c < utf8.RuneSelf && endsToken(byte(c)) }) {
		word := withoutPlaceholder(token)
		if cmd := r.grammarAt(word); cmd != nil && cmd.isComplete() || r.lastWords[strings.ToLower(word)] {
			return true
		}
	}
	return false
}

func endsToken(c byte) bool {
	switch c {
	case ' ', '\t', '\n', '\r', ';', '&', '|', '(', ')', '{', '}', '`', '"', '\'', '=':
		return true
	}
	return false
}

func withoutPlaceholder(token string) string {
	if len(token) > 2 && token[0] == '%' { // a verb of Sprintf's, as in "%srm"
		return token[2:]
	}
	if _, fallback, found := strings.Cut(token, ":-"); found { // as in "${RM:-rm}"
		return fallback
	}
	return token
}

func (r *registry) cluesOf(word string, custom []Custom) Clues {
	name := baseName(word)
	clues := r.verbs[word]
	if cmd := r.original[name]; clues&Verb != 0 || cmd != nil && len(cmd.verdicts) > 0 {
		return Verb
	}
	for _, c := range custom {
		for i, want := range c.Words {
			if want, _, _ = strings.Cut(want, "="); word == want || i == 0 && name == baseName(want) {
				return Verb
			}
		}
	}
	return clues
}

// laterProgram returns the grammar of the program at path if all that it destroys
// falls under rules that came after policy version 1.
func (r *registry) laterProgram(path string) *command {
	if cmd := r.grammarAt(path); cmd != nil && cmd.destroys && !cmd.destroysOriginal && mayBeExecutable(path) {
		return cmd
	}
	return nil
}

// mayGoOnWith tells "helm uninstall" from "helm is not installed", and
// "truncate -s" from "truncate the list".
func (c *command) mayGoOnWith(token string) bool {
	if c.subs == nil {
		return !c.ambiguous || !isLetters(token) && !isEnglish(token)
	}
	return c.sub(token) != nil || c.anyGroup != nil && !isEnglish(token) || strings.ContainsAny(token[:1], "-%$"+unknownMark)
}

// IsGitVerb reports whether word is a subcommand of git's that policy version 1
// knows to destroy.
func IsGitVerb(word string) bool { return builtin().verbs[word]&Verb != 0 }

// Overrides reports whether word is an option that makes some git command destroy.
func Overrides(word string) bool {
	if !IsOption(word) || strings.ContainsAny(word, " \n") {
		return false
	}
	name, _, _ := strings.Cut(word, "=")
	isCluster := word[1] != '-' && len(word) <= len("-ffdx") && strings.Trim(word[1:], "fdxXqr") == ""
	return isCluster && strings.Contains(word, "f") || listed("--hard --force --force-with-lease --mirror --delete --abort -D -B", name)
}

func isLetters(token string) bool {
	for i := range len(token) {
		if c := token[i] | 0x20; c < 'a' || c > 'z' {
			return false
		}
	}
	return true
}
