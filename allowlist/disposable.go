package allowlist

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A Disposable is a [[disposable]]: a reviewed statement that some data may go.
// It has either Under or Name.
type Disposable struct {
	Under      Name   // a function, field or package variable that gives a directory
	TrustNames bool   // a variable name joined below Under is taken not to climb out
	Pin        string // of the directory that Under gives; without one, nothing is covered

	Name Name // single files by their last element, with "*" for any text

	Reason string
	Line   int // of the table's header
}

func (d *decoder) disposables(v *value) []Disposable {
	var all []Disposable
	s := schema{"[[disposable]]", []string{"reason"}, []string{"under", "trust_names", "pin", "name"}}
	for _, table := range d.tables(v, s) {
		faults := len(d.errs)
		t := d.record(table, s)
		switch {
		case len(d.errs) > faults:
		case (t["under"] == nil) == (t["name"] == nil):
			d.fail(table.line, `[[disposable]] needs either "under" or "name"`)
		case t["name"] != nil && (t["pin"] != nil || t["trust_names"] != nil):
			d.fail(table.line, `"pin" and "trust_names" go with "under", and not with "name"`)
		}
		all = append(all, Disposable{
			Under:      d.name(t["under"], "under", directoryName),
			TrustNames: d.boolean(t["trust_names"], "trust_names", false),
			Pin:        d.name(t["pin"], "pin", d.pin).Text,
			Name:       d.name(t["name"], "name", fileNamePattern),
			Reason:     d.name(t["reason"], "reason", CheckReason).Text,
			Line:       table.line,
		})
	}
	return all
}

func directoryName(text string) error {
	if functionName(text) != nil {
		return fmt.Errorf(`%s is not a function, field or package variable; write "import/path.Func", "import/path.Type.Field" or "import/path.Var"`, quote(text))
	}
	return nil
}

// fileNamePattern refuses a pattern that says next to nothing about a name, such as "*", "*.*" or "*e*".
func fileNamePattern(text string) error {
	constant := utf8.RuneCountInString(strings.NewReplacer("*", "", ".", "", " ", "").Replace(text))
	switch floating := strings.HasPrefix(text, "*") && strings.HasSuffix(text, "*"); {
	case strings.ContainsAny(text, `/\?[`):
		return fmt.Errorf(`%s is not the name of a file; write the last element only, with "*" as the only wildcard`, quote(text))
	case constant == 0, floating && constant < 3:
		return fmt.Errorf(`the name %s fits nearly every file; say what the disposable ones have in common, as in "*.pid"`, quote(text))
	}
	return nil
}
