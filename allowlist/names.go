package allowlist

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/digest"
	"github.com/destructlint/destructlint/internal/rules"
)

const (
	identifier  = `[\pL_][\pL\p{Nd}_]*`
	pathElement = `[\pL\pN_~+-][\pL\pM\pN_~+.-]*`
	packagePath = pathElement + `(/\.?` + pathElement + `)*`
)

var (
	packageForm  = regexp.MustCompile(`^` + packagePath + `$`)
	functionForm = regexp.MustCompile(`^` + packagePath + `\.(\(\*?` + identifier + `\)\.)?` + identifier + `$`)
	argumentForm = regexp.MustCompile(`^\d{1,3}(\.` + identifier + `|\[\]|\[key\])*$`)
	pinForm      = regexp.MustCompile(`^v([12]):([0-9a-f]+)$`)
	customForm   = regexp.MustCompile(`^custom\.[\pL\pN][\pL\pM\pN_.-]*$`)
)

func packagePattern(text string) error {
	if root := strings.TrimSuffix(text, "/..."); !packageForm.MatchString(root) || strings.Contains(root, "..") {
		return fmt.Errorf(`%s is not a package; write a full import path, which may end in "/..."`, quote(text))
	}
	return nil
}

func functionName(text string) error {
	if !functionForm.MatchString(text) || strings.Contains(text, "..") {
		return fmt.Errorf(`%s is not a function; write "import/path.Func" or "import/path.(*Type).Method"`, quote(text))
	}
	return nil
}

// entryFunction is lenient, since a name that no function has only makes its entry stale.
func entryFunction(text string) error {
	if dot := strings.LastIndexByte(text, '.'); dot <= 0 || dot == len(text)-1 || strings.Count(text, "*") != strings.Count(text, "(*") {
		return fmt.Errorf(`%s is not a function; write "dir.Func" or "dir.(*Type).Method", without wildcards`, quote(text))
	}
	return nil
}

func (d *decoder) pin(text string) error {
	version, digits := 1, digest.Pin1
	if d.policyVersion == 2 || d.policyVersion == 0 && strings.HasPrefix(text, "v2:") {
		version, digits = 2, digest.Pin2
	}
	m := pinForm.FindStringSubmatch(text)
	switch {
	case m != nil && m[1] == "2" && version == 1:
		return fmt.Errorf(`the pin %s needs version = 2; take its entry away and run "destructlint upgrade" first`, quote(text))
	case m != nil && m[1] == "1" && version == 2:
		return fmt.Errorf(`the pin %s is of version 1; if all are, write version = 1 and run "destructlint upgrade", or else take its entry away and approve the site again`, quote(text))
	case m == nil || len(m[2]) != digits:
		return fmt.Errorf(`%s is not a pin, which is "v%d:" and %d hex digits; "destructlint allow" writes it`, quote(text), version, digits)
	}
	return nil
}

func argument(text string) error {
	if !argumentForm.MatchString(text) {
		return fmt.Errorf(`%s is not an argument; write "1" for the first, "0" for the receiver, or "1.Field"`, quote(text))
	}
	return nil
}

func condition(text string) error {
	if strings.HasPrefix(text, "!") || strings.HasPrefix(text, "?") {
		text = text[1:]
	}
	return argument(text)
}

func commandWord(text string) error {
	if strings.TrimSpace(text) == "" {
		return errors.New("a word of a command must not be empty")
	}
	return nil
}

func moduleFile(text string) error {
	if !fs.ValidPath(text) || text == "." || strings.ContainsAny(text, `\*?`) {
		return fmt.Errorf("%s is not the path of one file relative to the module, with forward slashes", quote(text))
	}
	return nil
}

func families() []string {
	all := []string{string(rules.Custom) + ".*"}
	for _, rule := range rules.All() {
		all = append(all, string(rule.ID.Family())+".*")
	}
	return slices.Compact(all)
}

func (d *decoder) rule(text string) error {
	switch {
	case d.rules[text]:
		return nil
	case slices.Contains(families(), text):
		return fmt.Errorf("%s is a family, and one rule is needed here", quote(text))
	}
	return d.unknownRule(text, nil)
}

func (d *decoder) ruleOrFamily(text string) error {
	if d.rules[text] || slices.Contains(families(), text) {
		return nil
	}
	return d.unknownRule(text, families())
}

func (d *decoder) unknownRule(text string, families []string) error {
	known := append(slices.Sorted(maps.Keys(d.rules)), families...)
	if rules.ID(text).Family() == rules.Custom {
		return fmt.Errorf("no [[sink]] or [[command]] defines the rule %s; %s", quote(text), suggest(text, known, "add one, or take the name away"))
	}
	hint := suggest(text, known, `"destructlint explain" lists the rules`)
	for _, name := range known {
		if family, rest, _ := strings.Cut(name, "."); text == rest || text == family && rest == "*" {
			hint = fmt.Sprintf("did you mean %q?", name)
		}
	}
	return fmt.Errorf("unknown rule %s; %s", quote(text), hint)
}

// defineRule checks the rule of a [[sink]] or [[command]], and makes a custom one known.
func (d *decoder) defineRule(text string) error {
	switch family := rules.ID(text).Family(); {
	case customForm.MatchString(text):
		d.rules[text] = true
		return nil
	case family == rules.Custom, family == rules.Hazard, family == rules.Guard:
		return fmt.Errorf(`%s cannot be the rule of a sink or command; write "custom.NAME" or a built-in rule that is no hazard`, quote(text))
	case d.rules[text]:
		return nil
	}
	_, name, _ := strings.Cut(text, ".")
	known := append(slices.Sorted(maps.Keys(d.rules)), "custom."+name)
	return fmt.Errorf("unknown rule %s; %s", quote(text), suggest(text, known, `a rule of your own is written "custom.NAME"`))
}

// inferredRule is defineRule for an inferred sink, which repeats whatever rule lies below it.
func (d *decoder) inferredRule(text string) error {
	if d.rules[text] {
		return nil
	}
	return d.defineRule(text)
}
