package approve

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"github.com/destructlint/destructlint/allowlist"
)

// A Place is a FILE:LINE or FILE:LINE:COL as the user typed it.
type Place struct {
	File         string
	Line, Column int // Column is 0 if it was left out
}

var placeForm = regexp.MustCompile(`^(.+?):([1-9]\d{0,8})(?::([1-9]\d{0,8}))?:?$`)

// ParsePlace reads a place. It allows the colon that ends one in a diagnostic.
func ParsePlace(arg string) (Place, bool) {
	m := placeForm.FindStringSubmatch(arg)
	if m == nil {
		return Place{}, false
	}
	p := Place{File: m[1]}
	p.Line, _ = strconv.Atoi(m[2])
	p.Column, _ = strconv.Atoi(m[3]) // 0 if there is none
	return p, true
}

func (p Place) String() string {
	if p.Column == 0 {
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// A Request is the arguments of "allow".
type Request struct {
	Places    []Place
	Rules     []string // if any, only sites of these rules or families
	WholeFunc bool     // each place stands for all the sites of its function
	Func      string   // all the sites of the function of this name
	Reason    *string
	Repin     bool
	Refresh   bool
}

// Check refuses a request that is wrong whatever the code, so that no scan is wasted on it.
func (q Request) Check() error {
	switch {
	case q.Refresh && (q.Repin || q.Reason != nil):
		return errors.New("--refresh only records added checks, and goes with neither --repin nor --reason")
	case q.Func != "" && len(q.Places) > 0:
		return errors.New("give --func either a function's name or a FILE:LINE in it, not both")
	case q.Func == "" && len(q.Places) == 0 && (!q.Refresh || q.WholeFunc):
		return errors.New("name a site as FILE:LINE, or a function with --func NAME")
	case q.Reason != nil:
		return allowlist.CheckReason(*q.Reason)
	case !q.Repin && !q.Refresh:
		return errors.New(`a reason is required: add --reason "…" to say why the site is acceptable`)
	}
	return nil
}
