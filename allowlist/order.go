package allowlist

import (
	"cmp"
	"regexp"
	"slices"
	"sort"
	"unicode/utf8"
)

// heading matches the comment that opens a package's section.
var heading = regexp.MustCompile(`^# --- ([^\pC\pZ]+) ---$`)

// A sortKey orders entries and headings. The kind is no part of it, so that
// debt is promoted where it stands.
type sortKey struct{ function, rule string }

func (e Entry) sortKey() sortKey { return sortKey{e.Func, e.Rule} }

// sectionKey sorts just before every function of the package.
func sectionKey(pkg string) sortKey { return sortKey{function: pkg + "."} }

func (k sortKey) compare(other sortKey) int {
	return cmp.Or(cmp.Compare(k.function, other.function), cmp.Compare(k.rule, other.rule))
}

// A block is the text of an entry or heading that needs a place.
type block struct {
	key  sortKey
	kind Kind // empty for a heading
	text string
}

// An anchor is an entry or heading of the original, with the notes that belong to it.
type anchor struct {
	key         sortKey
	kind        Kind
	first, last int
}

// An order finds the line after which a block belongs.
type order struct {
	*sheet
	anchors map[Kind][]anchor // that a block of each kind sorts among, by key
	start   int               // the last line of text above every anchor
}

func newOrder(s *sheet, entries []Entry) order {
	var all []anchor
	for _, e := range entries {
		if t := s.entries[e.Line]; t != nil {
			all = append(all, anchor{e.sortKey(), e.Kind, s.top(e.Line), s.bottom(s.lastLine(t))})
		}
	}
	for _, c := range s.between {
		if m, line := heading.FindStringSubmatch(s.slice(c)), s.lineAt(c.start); m != nil && s.before(c.start) == "" {
			all = append(all, anchor{sectionKey(m[1]), "", s.top(line), s.bottom(line)})
		}
	}
	slices.SortFunc(all, func(a, b anchor) int { return a.first - b.first })
	o := order{sheet: s, start: len(s.original) - 1}
	if len(all) > 0 {
		o.start = s.textAbove(all[0].first)
	}
	o.anchors = arrange(all)
	return o
}

func (s *sheet) textAbove(line int) int {
	for line--; s.blank(line); line-- {
	}
	return line
}

// arrange sorts anchors that are in the order of the file. If that is not their
// sorted order, the author may be keeping the kinds apart, and so does it.
func arrange(all []anchor) map[Kind][]anchor {
	byKey := func(a, b anchor) int { return a.key.compare(b.key) }
	sorted := slices.IsSortedFunc(all, byKey)
	slices.SortStableFunc(all, byKey)
	anchors := map[Kind][]anchor{"": all, Allow: all, Debt: all}
	for _, kind := range []Kind{Allow, Debt} {
		if own := slices.DeleteFunc(slices.Clone(all), func(a anchor) bool { return a.kind != kind }); !sorted && len(own) > 0 {
			anchors[kind] = own
		}
	}
	return anchors
}

func (o order) place(b block) int {
	anchors := o.anchors[b.kind]
	switch i := sort.Search(len(anchors), func(i int) bool { return anchors[i].key.compare(b.key) > 0 }); {
	case i > 0:
		return anchors[i-1].last
	case len(anchors) > 0:
		return o.textAbove(anchors[0].first)
	}
	return o.start
}

func (o order) exclusionPlace() int {
	if array := o.root.fields["exclude"]; array != nil {
		return o.bottom(o.lastLine(array.items[len(array.items)-1]))
	}
	return o.start
}

// newSections returns a heading for each of the packages that lacks one and can have one.
func (o order) newSections(packages []string) []block {
	present := make(map[sortKey]bool)
	for _, a := range o.anchors[""] {
		present[a.key] = true
	}
	var blocks []block
	for _, pkg := range packages {
		if key, text := sectionKey(pkg), "# --- "+pkg+" ---"; !present[key] && utf8.ValidString(text) && heading.MatchString(text) {
			present[key] = true
			blocks = append(blocks, block{key: key, text: text + o.eol})
		}
	}
	return blocks
}
