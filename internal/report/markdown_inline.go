package report

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const inlineLimit = 600 // characters of one call, reason or message

// code returns text as a code span, in which nothing is markup.
func code(text string) string { return span(printable(clip(text, inlineLimit))) }

func span(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if text == "" || strings.Trim(text, "` ") != text {
		text = " " + text + " "
	}
	return fence + text + fence
}

// prose returns text as Markdown that shows it word for word. A backslash would
// not do: code hosts find mentions, references, emoji and addresses after they
// have parsed the Markdown, everywhere but in code spans.
func prose(text string) string {
	words := strings.Fields(printable(clip(strings.Join(strings.Fields(text), " "), inlineLimit)))
	for i, word := range words {
		if core := strings.TrimRight(word, ".,;:?!"); !isPlain(core) || i == 0 && !opensPlainly(word) {
			if core == "" {
				core = word
			}
			words[i] = span(core) + word[len(core):]
		}
	}
	return strings.Join(words, " ")
}

func isPlain(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool {
		return r < utf8.RuneSelf && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(`'"(),-`, r)
	})
}

// opensPlainly reports whether word cannot start a list or a rule.
func opensPlainly(word string) bool {
	return word[0] != '-' && strings.TrimRight(strings.TrimLeft(word, "0123456789"), ".)") != "" ||
		strings.Trim(word, "0123456789") == ""
}

// sentence is prose that opens with a capital, unless it opens with code.
func sentence(text string) string {
	text = prose(text)
	first, _, _ := strings.Cut(text, " ")
	if first != "" && strings.Trim(first, "abcdefghijklmnopqrstuvwxyz:,") == "" {
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}
