// Package spell suggests what a misspelt name was meant to be.
package spell

import (
	"strings"
	"unicode/utf8"
)

// Nearest returns the known name that is closest to word, if it is close enough
// for word to be a slip of the hand. Case is ignored, and of equally close
// names the first wins.
func Nearest(word string, known []string) (string, bool) {
	typed := []rune(strings.ToLower(word))
	// One slip in three letters, but a long import path earns no more than four.
	best, least := "", min(max(len(typed)/3, 1), 4)+1
	for _, name := range known {
		if gap := utf8.RuneCountInString(name) - len(typed); max(gap, -gap) >= least {
			continue
		}
		if d := distance(typed, []rune(strings.ToLower(name))); d < least && d < len(typed) {
			best, least = name, d
		}
	}
	return best, best != ""
}

// distance counts the insertions, deletions, substitutions and swaps of
// neighbours that turn a into b.
func distance(a, b []rune) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			substitution := last[j]
			if a[i] != b[j] {
				substitution++
			}
			row[j+1] = min(substitution, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}
