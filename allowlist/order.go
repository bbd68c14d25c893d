package allowlist

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

// heading matches the comment that opens a package's section.
var heading = regexp.MustCompile(`^# --- ([^\pC\pZ]+) ---$`)

// A sortKey orders entries and headings. The kind is no part of it, so that
// debt is promoted where it stands.
type sortKey struct {
	slot           int // 0 above the first slot
	function, rule string
}

func (e Entry) sortKey() sortKey { return sortKey{function: e.Func, rule: e.Rule} }

// pkg returns the "internal/cache" of "internal/cache.(*Store).Evict".
func (k sortKey) pkg() string {
	if pkg, _, isMethod := strings.Cut(k.function, ".("); isMethod {
		return pkg
	}
	return strings.TrimSuffix(k.function, path.Ext(k.function))
}

// sectionKey sorts just before every function of the package.
func sectionKey(pkg string) sortKey { return sortKey{function: pkg + "."} }

func (k sortKey) compare(other sortKey) int {
	return cmp.Or(k.slot-other.slot, cmp.Compare(k.function, other.function), cmp.Compare(k.rule, other.rule))
}

// A block is the text of an entry or heading that needs a place.
type block struct {
	key  sortKey
	kind Kind // empty for a heading
	text string
}

// An anchor is an entry, heading or slot of the original, with the notes that belong to it.
type anchor struct {
	key         sortKey
	kind        Kind
	first, last int
}

// An order finds the line after which a block belongs.
type order struct {
	*sheet
	anchors  map[Kind][]anchor // that a block of each kind sorts among, by key
	start    int               // the last line of text above every anchor
	hasSlots bool
	homes    map[string]int // by package, the slot that holds its heading or entries
}

func newOrder(s *sheet, entries []Entry) order {
	var all []anchor
	for _, e := range entries {
		if t := s.tables[e.Line]; t != nil {
			all = append(all, anchor{e.sortKey(), e.Kind, s.top(e.Line), s.bottom(s.lastLine(t))})
		}
	}
	for _, c := range s.between {
		key := sortKey{slot: slotNumber(s.slice(c))}
		if m := heading.FindStringSubmatch(s.slice(c)); m != nil {
			key = sectionKey(m[1])
		}
		if line := s.lineAt(c.start); key != (sortKey{}) && s.before(c.start) == "" {
			all = append(all, anchor{key, "", s.top(line), s.bottom(line)})
		}
	}
	slices.SortFunc(all, func(a, b anchor) int { return a.first - b.first })
	o := order{sheet: s, start: len(s.original) - 1, homes: make(map[string]int)}
	slot := 0
	for i, a := range all {
		if a.key.slot > 0 {
			slot, o.hasSlots = a.key.slot, true
		} else if _, known := o.homes[a.key.pkg()]; !known {
			o.homes[a.key.pkg()] = slot
		}
		all[i].key.slot = slot
	}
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

// home returns the slot in which a block of the package belongs.
func (o order) home(pkg string) int {
	slot, known := o.homes[pkg]
	if !known && o.hasSlots {
		return slotOf(pkg)
	}
	return slot
}

// settingPlace finds the line for a new element of an array of tables other than
// the entries: after the last that sorts no later by the given keys, or else first.
func (o order) settingPlace(array string, keys []string, values ...string) int {
	existing := o.root.fields[array]
	if existing == nil {
		return o.start
	}
	for _, t := range slices.Backward(existing.items) {
		var have []string
		for _, key := range keys {
			have = append(have, cmp.Or(t.fields[key], new(value)).text)
		}
		if slices.Compare(have, values) <= 0 {
			return o.bottom(o.lastLine(t))
		}
	}
	return o.textAbove(o.top(existing.items[0].line))
}

// newSections returns a heading for each of the packages that lacks one and can have one.
func (o order) newSections(packages []string) []block {
	present := make(map[sortKey]bool)
	for _, a := range o.anchors[""] {
		present[sortKey{function: a.key.function}] = true
	}
	var blocks []block
	for _, pkg := range packages {
		if key, text := sectionKey(pkg), "# --- "+pkg+" ---"; !present[key] && utf8.ValidString(text) && heading.MatchString(text) {
			present[key] = true
			if _, known := o.homes[pkg]; !known {
				o.homes[pkg] = 0
			}
			blocks = append(blocks, block{key: key, text: text + o.eol})
		}
	}
	return blocks
}
