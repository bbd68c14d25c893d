package allowlist

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// reminder matches a note to write the reason later, and a template's blank.
var reminder = regexp.MustCompile(`^\s*(\W*(TODO|FIXME|TBD|XXX)\b|\W*(?i:todo|fixme|tbd)\s*[:(：]|<[^<>]*>\s*$)`)

// CheckReason returns an error if text is a placeholder: a reminder such as
// "TODO: explain", or fewer than three different words.
func CheckReason(text string) error {
	const advice = "say in three words or more why this is acceptable"
	switch {
	case !utf8.ValidString(text):
		return errors.New("the reason is not valid UTF-8")
	case strings.TrimSpace(text) == "":
		return errors.New("the reason is empty; " + advice)
	case !hasWords(text, 3) || reminder.MatchString(text):
		return fmt.Errorf("the reason %s is a placeholder; %s", quote(text), advice)
	}
	return nil
}

// hasWords reports whether text holds n different words. In a script that is
// written without spaces, every few letters count as one.
func hasWords(text string, n int) bool {
	const whole = 6
	words := make(map[string]bool)
	for field := range strings.FieldsFuncSeq(text, separatesWords) {
		var word []rune
		share := 0
		for _, r := range field {
			if unicode.IsLetter(r) || unicode.IsNumber(r) {
				word = append(word, unicode.ToLower(r))
				share += sixthsOfWord(r)
			}
			if share >= whole {
				words[string(word)], word, share = true, nil, 0
			}
		}
		if len(word) > 0 {
			words[string(word)] = true
		}
		if len(words) >= n {
			return true
		}
	}
	return false
}

func separatesWords(r rune) bool {
	// Beyond ASCII and the apostrophe, punctuation is often set without a space.
	return unicode.IsSpace(r) || r >= utf8.RuneSelf && r != '’' && unicode.IsPunct(r)
}

// sixthsOfWord is the usual share of r in a word, or 0 if spaces end the words of its script.
func sixthsOfWord(r rune) int {
	switch {
	case r < utf8.RuneSelf:
		return 0
	case unicode.Is(unicode.Han, r):
		return 3
	case unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return 2
	}
	return 0
}
