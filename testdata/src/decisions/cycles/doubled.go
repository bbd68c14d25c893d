package cycles

import "os"

// Doubled has a target that no walk can finish without noting where it has been.
func Doubled(s string) {
	s += "x"
	s += s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s
	s += s + s + s + s + s + s + s
	os.RemoveAll(s) // census: fs.remove-all violation
}
