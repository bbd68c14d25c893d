// Package digest compares the pins and check digests that policies store.
//
// A digest of version 2 has two halves. One knows parameters, fields and callees
// by name, and the other by position. A renaming keeps one half, an added
// parameter or field keeps the other, and another meaning changes both.
package digest

import "strings"

// The numbers of hex digits.
const (
	Pin1, Check1 = 12, 8
	Pin2, Check2 = 20, 16
)

// Agree reports whether two pins, or two bare digests, stand for the same code.
// It is not transitive.
func Agree(a, b string) bool {
	x, y := strings.TrimPrefix(a, "v2:"), strings.TrimPrefix(b, "v2:")
	if len(a) != len(b) || len(x) != len(y) || len(x) != Pin2 && len(x) != Check2 {
		return a == b
	}
	half := len(x) / 2
	return x[:half] == y[:half] || x[half:] == y[half:]
}
