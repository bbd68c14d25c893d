package allowlist

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// A Change is an edit of a policy. Where it replaces or removes something, the
// Line says which is meant; for a sink, that of its Func.
type Change struct {
	Add, Replace, Remove []Entry
	Exclude              []Exclusion // to add

	// Sections are packages, spelt as in an entry's Func, that get a heading
	// comment if they lack one. Git merges edits on either side of a heading
	// without a conflict.
	Sections []string

	// Version, unless it is zero, becomes that of the policy. With version 2 come
	// the comment lines that keep apart the entries of packages without a heading.
	Version int

	AddSinks, RemoveSinks []Sink

	// Declare adds each declaration, or replaces the one on its Line if it has one.
	Declare, Retract []Disposable
}

// Edit returns the policy data with the change made; nil data stands for a new
// policy. New entries go where they sort by function and rule. Every comment
// and every byte outside the affected keys is kept, and new lines end as the
// file's first does. Edit fails rather than return a text that means anything
// but the change, and it does not edit tables in an inline array.
func Edit(data []byte, c Change) ([]byte, error) {
	if data == nil {
		data = []byte("version = 1\n")
	}
	doc, policy, err := parse(data)
	if err != nil {
		return nil, err
	}
	if err := c.checkLayout(doc, policy); err != nil {
		return nil, err
	}
	want, err := c.applyTo(policy)
	if err != nil {
		return nil, err
	}
	s := newSheet(doc)
	if want.Version != policy.Version {
		s.assign(doc.root.fields["version"], strconv.Itoa(want.Version))
	}
	order := newOrder(s, policy.Entries)
	order.editSettings(policy, c)
	order.editEntries(policy, c, want.Version)
	if c.Version == 2 && !order.hasSlots {
		s.insert(len(s.original)-1, s.ended(slotsText()))
	}
	result := slices.Concat(data[:len(data)-len(doc.text)], s.bytes())
	if err := verify(doc, want, result); err != nil {
		return nil, fmt.Errorf("the edit is refused, since its result would be wrong: %w", withoutLine(err))
	}
	return result, nil
}

// withoutLine drops the line of a fault in a text that the user will never see.
func withoutLine(err error) error {
	if fault, ok := errors.AsType[*Error](err); ok {
		return errors.New(fault.Message)
	}
	return err
}

// checkLayout refuses a change to an array that is not written as tables.
func (c Change) checkLayout(doc *document, policy *Policy) error {
	edited := map[string]bool{
		"exclude": len(c.Exclude) > 0, "sink": len(c.AddSinks)+len(c.RemoveSinks) > 0, "disposable": len(c.Declare)+len(c.Retract) > 0,
	}
	for _, e := range slices.Concat(c.Add, c.Replace) {
		if e.Kind != Allow && e.Kind != Debt {
			return fmt.Errorf("unknown kind of entry %q", e.Kind)
		}
		edited[string(e.Kind)] = true
	}
	gone := linesOf(slices.Concat(c.Replace, c.Remove), entryLine)
	for _, e := range policy.Entries {
		edited[string(e.Kind)] = edited[string(e.Kind)] || gone[e.Line]
	}
	for _, key := range doc.root.keys {
		if v := doc.root.fields[key]; edited[key] && v.origin == inline {
			return errorAt(v.line, "%s is an inline array, which destructlint reads but does not edit; write each element as a [[%[1]s]] table", key)
		}
	}
	return nil
}

// applyTo returns what the edited policy must have of the parts that an edit can change.
func (c Change) applyTo(policy *Policy) (*Policy, error) {
	redeclared := slices.DeleteFunc(slices.Clone(c.Declare), func(x Disposable) bool { return x.Line == 0 })
	entries, hasEntries := without(policy.Entries, slices.Concat(c.Replace, c.Remove), entryLine)
	sinks, hasSinks := without(policy.Sinks, c.RemoveSinks, func(s Sink) int { return s.Func.Line })
	disposables, hasDisposables := without(policy.Disposables, slices.Concat(redeclared, c.Retract), func(x Disposable) int { return x.Line })
	if !hasEntries || !hasSinks || !hasDisposables {
		return nil, errors.New("the change names a table twice, or one that the policy lacks")
	}
	return &Policy{
		Version: cmp.Or(c.Version, policy.Version), Exclude: slices.Concat(policy.Exclude, c.Exclude),
		Entries: slices.Concat(entries, c.Add, c.Replace), Sinks: append(sinks, c.AddSinks...), Disposables: append(disposables, c.Declare...),
	}, nil
}

func entryLine(e Entry) int { return e.Line }

func linesOf[T any](tables []T, line func(T) int) map[int]bool {
	lines := make(map[int]bool)
	for _, t := range tables {
		lines[line(t)] = true
	}
	return lines
}

// without returns the tables that are left, and whether each of gone took one away.
func without[T any](all, gone []T, line func(T) int) (left []T, found bool) {
	lines := linesOf(gone, line)
	left = slices.DeleteFunc(slices.Clone(all), func(t T) bool { return lines[line(t)] })
	return left, len(left)+len(gone) == len(all)
}

// editSettings makes the changes to sinks, exclusions and declarations.
func (o order) editSettings(policy *Policy, c Change) {
	removed := linesOf(c.RemoveSinks, func(s Sink) int { return s.Func.Line })
	for i, sink := range policy.Sinks {
		if removed[sink.Func.Line] {
			o.remove(o.root.fields["sink"].items[i].line)
		}
	}
	for _, x := range c.Retract {
		o.remove(x.Line)
	}
	for _, x := range c.Exclude {
		o.insert(o.settingPlace("exclude", nil), o.ended(table("exclude", x.fields())))
	}
	for _, sink := range slices.SortedStableFunc(slices.Values(c.AddSinks), func(a, b Sink) int {
		return cmp.Or(cmp.Compare(a.Func.Text, b.Func.Text), cmp.Compare(a.Rule.Text, b.Rule.Text))
	}) {
		o.insert(o.settingPlace("sink", []string{"func", "rule"}, sink.Func.Text, sink.Rule.Text), o.ended(table("sink", sink.fields())))
	}
	for _, x := range c.Declare {
		if i := slices.IndexFunc(policy.Disposables, func(old Disposable) bool { return old.Line == x.Line }); i >= 0 {
			o.rewrite(x.Line, policy.Disposables[i].fields(), x.fields())
		} else {
			o.insert(o.settingPlace("disposable", []string{"name", "under"}, x.Name.Text, x.Under.Text), o.ended(table("disposable", x.fields())))
		}
	}
}

func (o order) editEntries(policy *Policy, c Change, version int) {
	old := make(map[int]Entry)
	for _, e := range policy.Entries {
		old[e.Line] = e
	}
	var blocks []block
	for _, e := range c.Replace {
		if e.Kind != old[e.Line].Kind {
			o.retitle(e.Line, string(e.Kind))
		}
		o.rewrite(e.Line, old[e.Line].fields(version), e.fields(version))
		if e.sortKey() != old[e.Line].sortKey() {
			blocks = append(blocks, block{e.sortKey(), e.Kind, o.lift(e.Line)})
		}
	}
	for _, e := range c.Remove {
		o.remove(e.Line)
	}
	for _, e := range c.Add {
		blocks = append(blocks, block{e.sortKey(), e.Kind, o.ended(table(string(e.Kind), e.fields(version)))})
	}
	blocks = append(blocks, o.newSections(c.Sections)...)
	for i, b := range blocks {
		blocks[i].key.slot = o.home(b.key.pkg())
	}
	slices.SortStableFunc(blocks, func(a, b block) int { return a.key.compare(b.key) })
	for _, b := range blocks {
		o.insert(o.place(b), b.text)
	}
}
