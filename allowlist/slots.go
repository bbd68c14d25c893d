package allowlist

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Git merges two additions only if an unchanged line stands between them, and
// no heading can stand between two packages that do not exist yet. So a policy
// of version 2 ends in numbered comment lines, the slots, and the entries of a
// package without a heading go below the slot that its name selects.

// slotCount is a prime above 26, so that two names which differ in one
// lower-case letter, or in one digit, never select the same slot.
const slotCount = 31

var slotLine = regexp.MustCompile(`^# slot ([1-9]\d?)$`)

func slotOf(pkg string) int {
	const base = 3 // its powers run through every remainder
	sum := 0
	for _, r := range pkg {
		sum = (sum*base + int(r)) % slotCount
	}
	return sum + 1
}

// slotNumber returns 0 for a comment that is no slot.
func slotNumber(comment string) (n int) {
	if m := slotLine.FindStringSubmatch(comment); m != nil {
		n, _ = strconv.Atoi(m[1]) // at most two digits
	}
	return n
}

func slotsText() string {
	var b strings.Builder
	b.WriteString("# Packages without a heading are spread over these lines, so that branches merge cleanly.\n")
	for n := range slotCount {
		fmt.Fprintf(&b, "# slot %d\n", n+1)
	}
	return b.String()
}
