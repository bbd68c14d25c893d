package allowlist

import (
	"fmt"
	"slices"
)

// A Change is an edit of a policy. In Replace and Remove, an entry's Line says
// which entry of the policy is meant.
type Change struct {
	Add, Replace, Remove []Entry
	Exclude              []Exclusion // to add

	// Sections are packages, spelt as in an entry's Func, that get a heading
	// comment if they lack one. Git merges edits on either side of a heading
	// without a conflict.
	Sections []string
}

// Edit returns the policy data with the change made; nil data stands for a new
// policy. New entries go where they sort by function and rule. Every comment
// and every byte outside the affected keys is kept, and new lines end as the
// file's first does. Edit fails rather than return a text that means anything
// but the change, and it does not edit entries in an inline array.
func Edit(data []byte, c Change) ([]byte, error) {
	if data == nil {
		data = []byte("version = 1\n")
	}
	doc, policy, err := parse(data)
	if err != nil {
		return nil, err
	}
	want, err := c.applyTo(doc, policy)
	if err != nil {
		return nil, err
	}
	s := newSheet(doc)
	s.apply(policy, c)
	result := slices.Concat(data[:len(data)-len(doc.text)], s.bytes())
	if err := verify(doc, want, result); err != nil {
		return nil, fmt.Errorf("the edit is refused, since its result would be wrong: %v", err)
	}
	return result, nil
}

// applyTo returns the entries and exclusions that the edited policy must have.
func (c Change) applyTo(doc *document, policy *Policy) (*Policy, error) {
	want := &Policy{Exclude: slices.Concat(policy.Exclude, c.Exclude), Entries: slices.Concat(c.Add, c.Replace)}
	edited := map[string]bool{"exclude": len(c.Exclude) > 0}
	for _, e := range want.Entries {
		if e.Kind != Allow && e.Kind != Debt {
			return nil, fmt.Errorf("unknown kind of entry %q", e.Kind)
		}
		edited[string(e.Kind)] = true
	}
	gone := make(map[int]bool)
	for _, e := range slices.Concat(c.Replace, c.Remove) {
		gone[e.Line] = true
	}
	found := 0
	for _, e := range policy.Entries {
		if gone[e.Line] {
			found++
			edited[string(e.Kind)] = true
		} else {
			want.Entries = append(want.Entries, e)
		}
	}
	for _, key := range doc.root.keys {
		if v := doc.root.fields[key]; edited[key] && v.origin == inline {
			return nil, errorAt(v.line, "%s is an inline array, which destructlint reads but does not edit; write each element as a [[%[1]s]] table", key)
		}
	}
	if found != len(c.Replace)+len(c.Remove) {
		return nil, fmt.Errorf("the change names an entry twice, or one that the policy lacks")
	}
	return want, nil
}

func (s *sheet) apply(policy *Policy, c Change) {
	old := make(map[int]Entry)
	for _, e := range policy.Entries {
		old[e.Line] = e
	}
	var blocks []block
	for _, e := range c.Replace {
		s.rewrite(old[e.Line], e)
		if e.sortKey() != old[e.Line].sortKey() {
			blocks = append(blocks, block{e.sortKey(), e.Kind, s.lift(e.Line)})
		}
	}
	for _, e := range c.Remove {
		s.remove(e.Line)
	}
	for _, e := range c.Add {
		blocks = append(blocks, block{e.sortKey(), e.Kind, s.ended(table(string(e.Kind), e.fields()))})
	}
	order := newOrder(s, policy.Entries)
	for _, x := range c.Exclude {
		s.insert(order.exclusionPlace(), s.ended(table("exclude", x.fields())))
	}
	blocks = append(blocks, order.newSections(c.Sections)...)
	slices.SortStableFunc(blocks, func(a, b block) int { return a.key.compare(b.key) })
	for _, b := range blocks {
		s.insert(order.place(b), b.text)
	}
}
