package allowlist

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/destructlint/destructlint/internal/spell"
)

// An Error is one fault in a policy.
type Error struct {
	Line    int // from 1
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

func errorAt(line int, format string, args ...any) *Error {
	return &Error{Line: line, Message: fmt.Sprintf(format, args...)}
}

// quote renders the user's text for a message, cut short if it is long.
func quote(text string) string {
	if cut := fmt.Sprintf("%.120s", text); cut != text {
		text = cut + "…"
	}
	return strconv.Quote(text)
}

// suggest ends a message with the known name that word was meant to be, or else with fallback.
func suggest(word string, known []string, fallback string) string {
	if nearest, ok := spell.Nearest(word, known); ok {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return fallback
}

// maxErrors is the number of faults that one Parse reports.
const maxErrors = 20

// A decoder reads typed data from values and collects the faults. Its methods
// take nil for an absent value, and return the zero result for it.
type decoder struct {
	policyVersion int
	errs          []*Error
	rules         map[string]bool // built in and custom
}

func (d *decoder) fail(line int, format string, args ...any) {
	if len(d.errs) <= maxErrors {
		d.errs = append(d.errs, errorAt(line, format, args...))
	}
}

func (d *decoder) err() error {
	slices.SortStableFunc(d.errs, func(a, b *Error) int { return a.Line - b.Line })
	if len(d.errs) == 1 {
		return d.errs[0]
	}
	var errs []error
	for i, e := range d.errs {
		if i == maxErrors {
			e = errorAt(e.Line, "too many errors")
		}
		errs = append(errs, e)
	}
	return errors.Join(errs...)
}

func describe(kind unstable.Kind) string {
	switch kind {
	case unstable.Array, unstable.Integer:
		return "an " + strings.ToLower(kind.String())
	case unstable.Table, unstable.String, unstable.Float:
		return "a " + strings.ToLower(kind.String())
	case unstable.Bool:
		return "a boolean"
	case unstable.LocalDate:
		return "a date"
	}
	return "a time"
}

func (d *decoder) is(v *value, kind unstable.Kind, what, want string) bool {
	if v != nil && v.kind != kind {
		d.fail(v.line, "%s must be %s, not %s", what, want, describe(v.kind))
	}
	return v != nil && v.kind == kind
}

// A schema lists the keys of one kind of table.
type schema struct {
	title              string
	required, optional []string
}

// withVersion2 adds the optional keys that version 2 brought. In a policy of
// version 1 they are known too, so that the error can say what to do.
func (d *decoder) withVersion2(s schema, v *value, keys ...string) schema {
	for _, key := range keys {
		if field := v.fields[key]; d.policyVersion == 2 || field != nil {
			s.optional = append(slices.Clip(s.optional), key)
			if d.policyVersion == 1 {
				d.fail(field.line, "the key %q needs version = 2; take it away and run %q first", key, "destructlint upgrade")
			}
		}
	}
	return s
}

// A record is the fields of a table.
type record map[string]*value

func (d *decoder) record(v *value, s schema) record {
	if !d.is(v, unstable.Table, s.title, "a table") {
		return nil
	}
	known, misspelt := slices.Concat(s.required, s.optional), map[string]bool{}
	for _, key := range v.keys {
		if !slices.Contains(known, key) && len(d.errs) <= maxErrors {
			meant, _ := spell.Nearest(key, known)
			misspelt[meant] = true
			hint := suggest(key, known, "the keys there are "+strings.Join(known, ", "))
			d.fail(v.fields[key].line, "unknown key %s in %s; %s", quote(key), s.title, hint)
		}
	}
	for _, key := range s.required {
		if v.fields[key] == nil && !misspelt[key] {
			d.fail(v.line, "%s lacks the key %q", s.title, key)
		}
	}
	return v.fields
}

// tables returns the elements of an array of tables.
func (d *decoder) tables(v *value, s schema) []*value {
	if !d.is(v, unstable.Array, strings.Trim(s.title, "[]"), "an array of tables, written "+s.title) {
		return nil
	}
	return v.items
}

// A syntax returns what is wrong with a string, or nil.
type syntax func(text string) error

func anyText(string) error { return nil }

func (d *decoder) name(v *value, what string, check syntax) Name {
	if !d.is(v, unstable.String, what, "a string") {
		return Name{}
	}
	if len(d.errs) <= maxErrors {
		if err := check(v.text); err != nil {
			d.fail(v.line, "%v", err)
		}
	}
	return Name{Text: v.text, Line: v.line}
}

func (d *decoder) names(v *value, what string, check syntax) []Name {
	if !d.is(v, unstable.Array, what, "an array of strings") {
		return nil
	}
	var names []Name
	for _, item := range v.items {
		names = append(names, d.name(item, "each element of "+what, check))
	}
	return names
}

// someNames is names for a list that would do nothing if it were empty.
func (d *decoder) someNames(v *value, what string, check syntax) []Name {
	if v != nil && v.kind == unstable.Array && len(v.items) == 0 {
		d.fail(v.line, "%s must not be empty", what)
	}
	return d.names(v, what, check)
}

func texts(names []Name) []string {
	var out []string
	for _, n := range names {
		out = append(out, n.Text)
	}
	return out
}

func (d *decoder) boolean(v *value, what string, absent bool) bool {
	if !d.is(v, unstable.Bool, what, "true or false") {
		return absent
	}
	return v.text == "true"
}

func (d *decoder) date(v *value, what string) time.Time {
	if !d.is(v, unstable.LocalDate, what, "a date without quotes, such as 2027-06-01") {
		return time.Time{}
	}
	// The zero time means "never", so the first day of year 1 must not get through.
	day, err := time.Parse(time.DateOnly, v.text)
	if err != nil || day.IsZero() {
		d.fail(v.line, "%s is not a valid date", quote(v.text))
	}
	return day
}
