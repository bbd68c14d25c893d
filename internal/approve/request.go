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

	// Under or Name, if set, ask for a Declaration instead.
	Under, Name string
	TrustNames  bool
}

func (q Request) declares() bool { return q.Under != "" || q.Name != "" }

func (q Request) declaration() Declaration {
	x := Declaration{Under: q.Under, TrustNames: q.TrustNames, Name: q.Name}
	if q.Reason != nil {
		x.Reason = *q.Reason
	}
	return x
}

// Check refuses a request that is wrong whatever the code, so that no scan is wasted on it.
func (q Request) Check() error {
	switch {
	case q.TrustNames && q.Under == "":
		return errors.New("--trust-names goes with --under NAME")
	case q.declares():
		return q.checkDeclaration()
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

func (q Request) checkDeclaration() error {
	switch {
	case q.Under != "" && q.Name != "":
		return errors.New("give either --under or --name, not both")
	case len(q.Places)+len(q.Rules) > 0 || q.Func != "" || q.WholeFunc || q.Refresh:
		return errors.New("--under and --name are about data wherever it is destroyed, and go with no FILE:LINE, --func, --rule or --refresh")
	case q.Name != "" && checkName(q.Name) != nil:
		return checkName(q.Name)
	case q.Reason != nil:
		return allowlist.CheckReason(*q.Reason)
	case !q.Repin || q.Name != "":
		return errors.New(`a reason is required: add --reason "…" to say why the data may go`)
	}
	return nil
}
