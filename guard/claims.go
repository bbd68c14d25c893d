package guard

import "strings"

// claims holds the names that a plan touches, and their parents, by folded name.
type claims struct{ byFold map[string]nameClaim }

type nameClaim struct {
	spelling string
	by       string // the name that a step gave: spelling itself, or a name below it
}

func newClaims() *claims { return &claims{map[string]nameClaim{}} }

func (c *claims) has(name string) bool {
	_, ok := c.byFold[fold(name)]
	return ok
}

// add claims names, and refuses one that meets an earlier claim on any file system.
func (c *claims) add(names ...string) error {
	for _, name := range names {
		parts, err := split(name)
		if err != nil {
			return err
		}
		name, sofar := strings.Join(parts, "/"), "."
		for _, part := range parts {
			sofar = below(sofar, part)
			key := fold(sofar)
			other, ok := c.byFold[key]
			switch {
			case !ok:
				c.byFold[key] = nameClaim{sofar, name}
			case other.spelling != sofar:
				return because(ErrRefused, "%+q and %+q differ only in letter case or Unicode form", other.spelling, sofar)
			case sofar == name || other.spelling == other.by:
				return because(ErrRefused, "%q overlaps %q, which the plan also touches", name, other.by)
			}
		}
	}
	return nil
}
