package argv

import "strings"

// Triggers reports whether text may hold the verb of a destructive command:
// git's subcommand, another program's name, or a word of a custom command.
// Every finding has one, so code without any needs no closer look.
func Triggers(text string, custom []Custom) bool {
	afterEnglish := false // the words so far can only be a sentence or the arguments of an unlisted program
	launcher := false     // a word so far may run those that follow
	pending := false      // the word before is a verb, but stands in a sentence
	for start, i := 0, 0; i <= len(text); i++ {
		if i < len(text) && !endsToken(text[i]) {
			continue
		}
		if token := text[start:i]; token != "" {
			name := baseName(token)
			verb := isVerb(token, name, custom)
			if verb && (!afterEnglish || launcher) || pending && token[0] == '-' {
				return true
			}
			plain := isLetters(token) && !listed("then do else elif if while until", token)
			pending, afterEnglish = verb, plain
			launcher = launcher || originalGrammarOf(name) != nil || token[0] == '-'
		}
		if i < len(text) && !isBlank(text[i]) || i < len(text) && text[i] == '\n' {
			afterEnglish = false
		}
		start = i + 1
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

func isVerb(token, name string, custom []Custom) bool {
	if len(token) > 2 && token[0] == '%' { // a verb of Sprintf's, as in "%srm"
		token, name = token[2:], baseName(token[2:])
	} else if _, fallback, found := strings.Cut(token, ":-"); found { // as in "${RM:-rm}"
		token, name = fallback, baseName(fallback)
	}
	if IsGitVerb(token) {
		return true
	}
	if cmd := originalGrammarOf(name); cmd != nil && len(cmd.verdicts) > 0 {
		return true
	}
	for _, c := range custom {
		for i, word := range c.Words {
			if word, _, _ = strings.Cut(word, "="); token == word || i == 0 && name == baseName(word) {
				return true
			}
		}
	}
	return false
}

// IsGitVerb reports whether word is a subcommand of git's that can destroy.
func IsGitVerb(word string) bool {
	cmd := grammarOf("git").subs[word]
	return cmd != nil && cmd.destroysOriginal
}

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
