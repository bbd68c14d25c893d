package sim

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// decidable reports whether a test of the arguments has a meaningful answer.
func (c invocation) decidable() bool {
	return slices.ContainsFunc(c.args, func(v Value) bool { return v.Assumed }) ||
		!slices.ContainsFunc(c.args, func(v Value) bool { return HasSymbol(v.Text) })
}

// tests evaluates the functions that test text.
func (c invocation) tests() []tuple {
	if !c.decidable() {
		return c.containment()
	}
	if v, ok := c.test(); ok {
		if c.name == "regexp.MatchString" {
			return []tuple{{v.from(c.args...), {Kind: Zero}}}
		}
		return each(v.from(c.args...))
	}
	return nil
}

func (c invocation) test() (Value, bool) {
	a := texts(c.args)
	for i := range a {
		a[i] = standIn(a[i])
		if c.args[i].Kind == Number {
			a[i] = string(rune(c.args[i].Int))
		}
	}
	switch c.name {
	case "strings.HasPrefix", "path/filepath.HasPrefix":
		return truth(strings.HasPrefix(a[0], a[1])), true
	case "strings.HasSuffix":
		return truth(strings.HasSuffix(a[0], a[1])), true
	case "strings.Contains", "strings.ContainsRune":
		return truth(strings.Contains(a[0], a[1])), true
	case "strings.ContainsAny":
		return truth(strings.ContainsAny(a[0], a[1])), true
	case "strings.EqualFold":
		return truth(strings.EqualFold(a[0], a[1])), true
	case "strings.Index", "strings.IndexByte", "strings.IndexRune":
		return number(int64(strings.Index(a[0], a[1]))), true
	case "strings.IndexAny":
		return number(int64(strings.IndexAny(a[0], a[1]))), true
	case "strings.ContainsFunc":
		return truth(false), a[0] == ""
	case "strings.IndexFunc":
		return number(-1), a[0] == ""
	case "strings.Count":
		return number(int64(strings.Count(a[0], a[1]))), true
	case "path.IsAbs", "path/filepath.IsAbs":
		return truth(path.IsAbs(a[0])), true
	case "path/filepath.IsLocal":
		return truth(a[0] != "" && !path.IsAbs(a[0]) && !strings.HasPrefix(path.Clean(a[0])+"/", "../")), true
	case "io/fs.ValidPath":
		return truth(a[0] == path.Clean(a[0]) && !path.IsAbs(a[0]) && !strings.HasPrefix(a[0]+"/", "../")), true
	case "slices.Contains":
		return truth(slices.Contains(texts(c.args[0].Elements()), c.args[1].Text)), c.args[1].Kind == Text
	case "regexp.(*Regexp).MatchString", "regexp.MatchString":
		matches, err := regexp.MatchString(a[0], a[1])
		return truth(matches), err == nil && !HasSymbol(a[0])
	}
	return Value{}, false
}

// containment returns both answers of a test of where a path lies, each with
// what it shows.
func (c invocation) containment() []tuple {
	if len(c.args) == 0 || !c.attends(c.call) {
		return nil
	}
	subject := c.args[0].Text
	symbol, _ := c.Symbol(subject)
	inside, answer := Note{Fact: Inside, Path: Clean(subject)}, true
	switch c.name {
	case "path/filepath.IsLocal":
	case "strings.HasPrefix", "path/filepath.HasPrefix", "strings.CutPrefix":
		prefix := c.args[1].Text
		switch {
		case strings.HasPrefix(prefix, ".."):
			answer = false
		case symbol.Origin == Rel:
			return nil
		case strings.HasSuffix(prefix, "/") && prefix != "/":
			inside.Base = Clean(prefix)
		case HasSymbol(prefix):
			inside.Fact, inside.Base = Prefixed, prefix
		default:
			return nil
		}
	default:
		return nil
	}
	if symbol.Origin == Rel {
		inside.Path, inside.Base = symbol.Path, symbol.Base
	}
	outside := Note{Outside, inside.Path, inside.Base}
	out := each(truth(answer).from(c.args...).noting(inside), truth(!answer).from(c.args...).noting(outside))
	if c.name == "strings.CutPrefix" {
		return []tuple{{c.at(c.call, 0), out[0][0]}, {c.args[0], out[1][0]}}
	}
	return out
}
