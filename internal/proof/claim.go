package proof

import "slices"

// A level says how surely a path, or an open file, is this code's own.
type level int

const (
	unowned level = iota

	// ownedOrEmpty may also be "" or nil. Removing "" does nothing, but a name
	// joined to it is a path in the working directory.
	ownedOrEmpty

	owned
)

// A claim is what is known about one value.
type claim struct {
	Level level
	Why   string // the call that created it; if unowned, the doubt as a predicate
	Below bool   // it lies below what was created
	Needs []int  // the claim holds if these parameters are owned
}

func doubt(why string) claim { return claim{Why: why} }

func createdBy(call string) claim { return claim{Level: owned, Why: call} }

// meet returns what is known of a value that is either c's or other's.
func (c claim) meet(other claim) claim {
	switch {
	case c.Level == unowned:
		return c
	case other.Level == unowned:
		return other
	case c.Why == "":
		c.Why = other.Why
	}
	c.Level, c.Below = min(c.Level, other.Level), c.Below || other.Below
	c.Needs = slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.Needs, other.Needs))))
	return c
}

// nonEmpty returns c as the base of a longer path.
func (c claim) nonEmpty() claim {
	if c.Level == ownedOrEmpty {
		return doubt("has a base that may be empty")
	}
	return c
}

func (c claim) describe() string {
	text := "created by " + c.Why
	if c.Below {
		text = "below a directory " + text
	}
	if c.Level == ownedOrEmpty {
		text += ", or empty"
	}
	return text
}
