package shape

import (
	"slices"
	"strings"
)

// Concat returns each way to write the shapes one after the other.
func Concat(shapes ...Shape) Shape {
	all := Shape{{}}
	for _, s := range shapes {
		all = all.cross(s, Path.concat)
	}
	return all
}

// Join is Concat with a separator between those that are not empty, as
// filepath.Join puts it.
func Join(shapes ...Shape) Shape {
	all := Shape{{}}
	for _, s := range shapes {
		all = all.cross(s, func(a, b Path) Path {
			if !a.IsEmpty() && !b.IsEmpty() {
				a = a.append(Part{Kind: Literal, Text: "/"})
			}
			return a.concat(b)
		})
	}
	return all
}

func (s Shape) cross(other Shape, combine func(a, b Path) Path) Shape {
	paths := make([]Path, 0, len(s)*len(other))
	for _, a := range s {
		for _, b := range other {
			paths = append(paths, combine(a, b))
		}
	}
	return normal(paths)
}

func (p Path) concat(next Path) Path {
	atStart := p.IsEmpty()
	p = p.withRoom(len(next.Parts))
	for _, part := range next.Parts {
		if !atStart {
			part.Made, part.Ends, part.Places = nil, nil, nil // they speak of a path from its start
		}
		p.push(part)
	}
	p.Edits, p.Choice = p.Edits.Plus(next.Edits), p.Choice.Plus(next.Choice)
	return p.After(next.Steps...)
}

// append adds one part.
func (p Path) append(part Part) Path {
	p = p.withRoom(1)
	p.push(part)
	return p
}

// withRoom returns p with Parts of its own, for n calls of push.
func (p Path) withRoom(n int) Path {
	if n > 0 {
		p.Parts = append(make([]Part, 0, len(p.Parts)+n), p.Parts...)
	}
	return p
}

// push adds one part in place. Neighbouring literals become one, unless something is
// known about the path up to the first.
func (p *Path) push(part Part) {
	if n := len(p.Parts); part.Kind == Literal && n > 0 {
		if last := p.Parts[n-1]; last.Kind == Literal && last.Made == nil && last.Ends == nil {
			part.Text, part.Flags = last.Text+part.Text, last.Flags|part.Flags
			p.Parts = p.Parts[:n-1]
		}
	}
	if p.Parts = append(p.Parts, part); len(p.Parts) > maxParts || len(part.Text) > maxText {
		*p = Shape{*p}.opaque("is too long to follow").After(p.Steps...)
	}
}

// Dir returns the directory that holds each alternative. Where the last element
// is not known to be a single name, that is the path followed by "/..".
func (s Shape) Dir() Shape {
	return s.Map(func(p Path) Path {
		dir, name, found := p.Split()
		if found && !dir.IsEmpty() && name.IsName() {
			return dir
		}
		return p.append(Part{Kind: Literal, Text: "/.."})
	})
}

// Split cuts p at its last separator. Without one, all of p is the name.
func (p Path) Split() (dir, name Path, found bool) {
	dir, name = p, p
	for i, part := range slices.Backward(p.Parts) {
		cut := strings.LastIndex(part.Text, "/")
		if part.Kind != Literal || cut < 0 {
			continue
		}
		dir.Parts, name.Parts = p.Parts[:i], slices.Clone(p.Parts[i+1:])
		if before := part.Text[:cut]; before != "" {
			dir = dir.append(Part{Kind: Literal, Text: before, Flags: part.Flags})
		}
		if after := part.Text[cut+1:]; after != "" {
			name.Parts = slices.Insert(name.Parts, 0, Part{Kind: Literal, Text: after, Flags: part.Flags})
		}
		return dir, name, true
	}
	return Path{}, name, false
}

// IsName reports whether p is sure to be one element of a path, and neither "." nor "..".
func (p Path) IsName() bool {
	text, known := outline(p.Parts, false)
	return known && text != "" && text != "." && text != ".." && !strings.ContainsAny(text, `/\`)
}

// outline returns the text of the parts, with a letter for each hole that is sure
// to be a plain name. With tested, so is one that has been tested not to climb.
func outline(parts []Part, tested bool) (text string, known bool) {
	known = true
	for _, part := range parts {
		plain := part.Kind == Listed || part.Kind == Generated || part.Kind == Literal
		known = known && (plain && !part.Flags.Has(Rewritten) || tested && part.Flags.Has(StaysBelow))
		if part.Kind == Literal {
			text += part.Text
		} else {
			text += "x"
		}
	}
	return text, known
}

// A Reach says where a path lies, seen from a directory that it starts with.
type Reach int

// The reaches.
const (
	Itself    Reach = iota
	Below           // by constants, numbers and listed names
	Validated       // by those, and by names that have been tested not to climb
	Named           // below, if the names that are joined to it do not climb
	Beside          // more text follows without a separator
	Above           // ".." follows
)

// Reach says where p lies, seen from the path that ends with part i.
func (p Path) Reach(i int) Reach {
	rest := p.Parts[i+1:]
	text, plain := outline(rest, false)
	_, tested := outline(rest, true)
	switch {
	case len(rest) == 0:
		return Itself
	case strings.Contains(text, ".."):
		return Above
	case !strings.HasPrefix(text, "/"):
		return Beside
	case plain:
		return Below
	case tested:
		return Validated
	}
	return Named
}

// Creation returns the last thing on the way to p that this run made, or nil, and
// where p lies from there.
func (p Path) Creation() (*Creation, Reach) {
	for i, part := range slices.Backward(p.Parts) {
		if part.Made != nil {
			return part.Made, p.Reach(i)
		}
	}
	return nil, Beside
}

// IsOwn reports whether p is, or lies below, something that this run made.
func (p Path) IsOwn() bool {
	made, reach := p.Creation()
	return made != nil && (reach == Itself || reach == Below && !made.Replaced)
}

// IsAbsolute reports whether p means the same in every working directory.
func (p Path) IsAbsolute() bool {
	if p.IsEmpty() {
		return false
	}
	first := p.Parts[0]
	return first.Kind == Shared || first.Flags.Has(Absolute) || first.Made != nil && !first.Made.Relative ||
		first.Kind == Literal && strings.HasPrefix(first.Text, "/")
}

// Map returns the alternatives as change leaves them.
func (s Shape) Map(change func(Path) Path) Shape {
	paths := make([]Path, len(s))
	for i, p := range s {
		paths[i] = change(p)
	}
	return normal(paths)
}

// MapParts returns s with each part as change leaves it.
func (s Shape) MapParts(change func(Part) Part) Shape {
	return s.Map(func(p Path) Path {
		p.Parts = slices.Clone(p.Parts)
		for i, part := range p.Parts {
			p.Parts[i] = change(part)
		}
		return p
	})
}

// Ending returns s with the last part of each alternative as change leaves it.
func (s Shape) Ending(change func(Part) Part) Shape {
	return s.Map(func(p Path) Path {
		if last := len(p.Parts) - 1; last >= 0 {
			p.Parts = append(p.Parts[:last:last], change(p.Parts[last]))
		}
		return p
	})
}

// With returns s with the flags set on every part.
func (s Shape) With(flags Flags) Shape {
	if flags == 0 {
		return s
	}
	if flags.Has(Normalized | Rewritten) {
		s = s.Map(func(p Path) Path {
			if p.IsEmpty() {
				return p.append(Part{Kind: Literal, Text: "."})
			}
			return p
		})
	}
	return s.MapParts(func(p Part) Part {
		if p.Flags |= flags; flags.Has(Rewritten) {
			p.Made, p.Ends, p.Places = nil, nil, nil
			p.Flags &^= StaysBelow &^ flags
		}
		return p
	})
}

// NonEmpty returns s where a test has shown that it is not "".
func (s Shape) NonEmpty() Shape {
	return Shape(slices.DeleteFunc(slices.Clone(s), Path.IsEmpty)).Map(func(p Path) Path {
		if hole, ok := p.Hole(); ok && !hole.Flags.Has(Normalized) {
			hole.Flags &^= MayBeEmpty
			p.Parts = []Part{hole}
		}
		return p
	})
}

// After returns p with further steps, which must differ from each other.
func (p Path) After(steps ...Step) Path {
	if len(p.Steps) == 0 && len(steps) <= maxSteps {
		p.Steps = steps
		return p
	}
	isShared := true
	for i, step := range steps {
		if slices.Contains(p.Steps, step) {
			continue
		}
		if isShared {
			p.Steps, isShared = append(make([]Step, 0, min(len(p.Steps)+len(steps)-i, maxSteps)), p.Steps...), false
		}
		if len(p.Steps) == maxSteps {
			p.Steps = slices.Delete(p.Steps, maxSteps/2, maxSteps/2+1)
		}
		p.Steps = append(p.Steps, step)
	}
	return p
}

// After returns s with a further step for each alternative.
func (s Shape) After(step Step) Shape {
	s = slices.Clone(s)
	for i := range s {
		s[i] = s[i].After(step)
	}
	return s
}
