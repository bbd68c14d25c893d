package shape

import (
	"cmp"
	"slices"
	"strings"
)

// A Place is all that a statement about data can name of one alternative of a path.
// The zero Place fits no statement.
type Place struct {
	// Under are the named directories that the path is, or lies below, innermost first.
	Under []Position `json:",omitempty"`

	// Name is the last element with "*" for its holes, or "" if none of it is constant.
	Name string `json:",omitempty"`
}

// A Position says where a path lies, seen from a named directory.
type Position struct {
	Base
	Reach      Reach `json:",omitempty"`
	MayBeEmpty bool  `json:",omitempty"` // then nothing that is joined to it is sure to lie below it
}

// maxPlaces bounds what an overflow keeps of the alternatives that it stands for.
const maxPlaces = 32

// Places returns the place of each alternative that is not "", with fields and variables
// replaced by what is stored in them. It includes the alternatives beyond MaxPaths.
func (s Shape) Places() (places []Place) {
	for _, p := range s {
		alternatives := Shape{p}
		if slices.ContainsFunc(p.Parts, func(part Part) bool { return part.stored() != nil }) {
			alternatives = alternatives.Stored()
		}
		for _, q := range alternatives {
			if !q.IsEmpty() {
				places = append(places, q.places()...)
			}
		}
	}
	return places
}

// places gives one Place, unless p starts with an overflow.
func (p Path) places() []Place {
	if slices.ContainsFunc(p.Parts, func(part Part) bool { return part.Flags.Has(Overridden) }) {
		return []Place{{}}
	}
	whole, start := Place{Name: p.namePattern()}, p.Parts[0]
	for i, part := range slices.Backward(p.Parts) {
		for _, base := range slices.Backward(part.Ends) {
			whole.add(Position{base, Itself, part.Flags.Has(MayBeEmpty)}, p.Reach(i))
		}
	}
	if start.Places == nil {
		return []Place{whole}
	}
	places := make([]Place, len(start.Places))
	for i, inner := range start.Places {
		if places[i] = (Place{slices.Clone(whole.Under), whole.Name}); len(p.Parts) == 1 {
			places[i].Name = inner.Name
		}
		for _, at := range inner.Under {
			at.MayBeEmpty = at.MayBeEmpty || start.Flags.Has(MayBeEmpty)
			places[i].add(at, p.Reach(0))
		}
	}
	return places
}

// add notes the directory, if the path is still within it after going further from at.
func (place *Place) add(at Position, further Reach) {
	if further < Beside && (further == Itself || !at.MayBeEmpty) {
		at.Reach = max(at.Reach, further)
		place.Under = append(place.Under, at)
	}
}

func (p Path) namePattern() string {
	_, name, _ := p.Split()
	isRewritten := slices.ContainsFunc(name.Parts, func(part Part) bool { return part.Kind == Literal && part.Flags.Has(Rewritten) })
	if pattern := name.Pattern(); !isRewritten && strings.Trim(pattern, "*.") != "" {
		return pattern
	}
	return ""
}

// overflow returns one hole that stands for all of s. It keeps their places, unless they
// are too many, or one of them fits no statement anyway.
func (s Shape) overflow() Path {
	p := s.opaque("has too many sources to follow")
	var all []Place
	for i := range s {
		places := s[i : i+1].Places()
		if slices.ContainsFunc(places, func(place Place) bool { return place.Under == nil && place.Name == "" }) {
			return p
		}
		all = append(all, places...)
	}
	slices.SortFunc(all, comparePlaces)
	if all = slices.CompactFunc(all, func(a, b Place) bool { return comparePlaces(a, b) == 0 }); len(all) <= maxPlaces {
		p.Parts[0].Places = all
	}
	return p
}

func comparePlaces(a, b Place) int {
	return cmp.Or(cmp.Compare(a.Name, b.Name), slices.CompareFunc(a.Under, b.Under, func(x, y Position) int {
		return cmp.Or(cmp.Compare(x.Name, y.Name), x.Digest.compare(y.Digest), int(x.Reach-y.Reach), CompareBool(x.MayBeEmpty, y.MayBeEmpty))
	}))
}
