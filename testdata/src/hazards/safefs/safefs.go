package safefs

import (
	"os"
	"strings"
)

type Verdict struct{ Removed bool }

func Discard(p string) (Verdict, error) {
	if strings.HasSuffix(p, ".keep") {
		return Verdict{}, nil
	}
	return Verdict{true}, os.Remove(p) // census: fs.remove guard
}
