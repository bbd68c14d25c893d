package sim

import (
	"path"
	"path/filepath"
	"strings"
)

// paths evaluates the functions that build paths.
func (c invocation) paths() []tuple {
	if !inPackage(c.callee, "path", "path/filepath") || len(c.args) == 0 {
		return nil
	}
	first := c.args[0].Text
	switch c.callee.Name() {
	case "Join":
		if parts, ok := c.spread(false); ok {
			return each(c.built(joinPaths(texts(parts)), parts))
		}
		if len(c.args) > 1 {
			last := len(c.args) - 1
			return each(c.built(joinPaths(append(texts(c.args[:last]), c.at(c.call, 0).Text)), c.args))
		}
	case "Clean":
		return each(c.built(Clean(first), c.args))
	case "Dir":
		return each(c.built(dirOf(first), c.args))
	case "Base":
		return each(c.leaf(first))
	case "Split":
		return []tuple{{c.built(dirOf(first)+"/", c.args), c.leaf(first)}}
	case "ToSlash", "FromSlash":
		return each(c.args[0])
	case "Abs":
		if !path.IsAbs(standIn(first)) {
			first = c.root(Working).Text + "/" + first
		}
		return []tuple{{c.built(Clean(first), c.args), c.at(c.call, 1)}}
	case "Rel":
		return []tuple{{c.relative(first, c.args[1].Text), c.at(c.call, 1)}}
	}
	return nil
}

func (c invocation) leaf(p string) Value {
	if _, last := Split(p); HasSymbol(last) && !c.args[0].Assumed {
		return c.unknown(symbolKey{owner: last, index: -3}, Symbol{Origin: Leaf, Path: last}).from(c.args...)
	}
	return text(path.Base(standIn(p))).from(c.args...)
}

func (c invocation) relative(base, target string) Value {
	if c.decidable() {
		if rel, err := filepath.Rel(standIn(base), standIn(target)); err == nil {
			return text(filepath.ToSlash(rel)).from(c.args...)
		}
	}
	symbol := Symbol{Origin: Rel, Path: Clean(target), Base: Clean(base)}
	return c.unknown(symbolKey{owner: base + listEnd + target, index: -4}, symbol).from(c.args...)
}

// rewrites evaluates the functions that edit text. They pass over symbols, so a
// name stays the same name.
func (c invocation) rewrites() []tuple {
	a := texts(c.args)
	var s string
	switch c.name {
	case "strings.TrimSpace", "bytes.TrimSpace":
		s = strings.TrimSpace(a[0])
	case "strings.ToLower", "strings.ToUpper", "strings.Clone", "net/url.PathEscape", "net/url.QueryEscape":
		s = a[0]
	case "net/url.QueryUnescape", "net/url.PathUnescape":
		return []tuple{{c.built(a[0], c.args), {Kind: Zero}}}
	case "strings.TrimPrefix":
		s = strings.TrimPrefix(a[0], a[1])
	case "strings.TrimSuffix":
		s = strings.TrimSuffix(a[0], a[1])
	case "strings.Trim":
		s = strings.Trim(a[0], a[1])
	case "strings.TrimLeft":
		s = strings.TrimLeft(a[0], a[1])
	case "strings.TrimRight":
		s = strings.TrimRight(a[0], a[1])
	case "strings.NewReplacer":
		if pairs, ok := c.spread(false); ok && len(pairs) > 0 && len(pairs)%2 == 0 {
			return each(list(texts(pairs)))
		}
		return nil
	case "strings.(*Replacer).Replace":
		if c.args[0].Kind != List || len(c.args[0].Elements())%2 != 0 {
			return nil
		}
		return each(c.built(strings.NewReplacer(texts(c.args[0].Elements())...).Replace(a[1]), c.args[1:]))
	case "strings.ReplaceAll", "strings.Replace":
		s = strings.ReplaceAll(a[0], a[1], a[2])
	case "fmt.Sprintf":
		return c.format()
	case "os.ExpandEnv":
		return c.expand()
	case "regexp.MustCompile":
		if c.args[0].literal() {
			return each(Value{Kind: Pattern, Text: a[0]})
		}
		return nil
	case "strings.Split":
		if c.args[0].literal() && c.args[1].literal() {
			return each(list(strings.Split(a[0], a[1])).from(c.args...))
		}
		return nil
	default:
		return nil
	}
	return each(c.built(s, c.args))
}

func (c invocation) format() []tuple {
	if !c.args[0].literal() || c.call.Ellipsis.IsValid() {
		return nil
	}
	pieces := strings.Split(c.args[0].Text, "%")
	if len(pieces) != len(c.args) {
		return nil
	}
	s := pieces[0]
	for i, piece := range pieces[1:] {
		arg, rest := c.args[i+1], strings.TrimLeft(piece, "0123456789.+-# ")
		if rest == "" {
			return nil
		}
		if rest[0] != 's' && rest[0] != 'v' || arg.Kind != Text && arg.Kind != Unknown {
			arg = c.at(c.call, i+1)
		}
		s += arg.Text + rest[1:]
	}
	if pieces[0] == "" && len(c.args) > 1 {
		return each(c.concatenated(s, c.args[1:]))
	}
	return each(c.built(s, c.args))
}

// expand evaluates os.ExpandEnv for a literal that starts with its one variable.
func (c invocation) expand() (out []tuple) {
	template := c.args[0].Text
	if !strings.HasPrefix(template, "$") || strings.Count(template, "$") > 1 {
		return nil
	}
	name, _, _ := strings.Cut(template, "/")
	c.args = []Value{text(strings.Trim(name, "${}"))}
	for _, v := range c.environment() {
		out = append(out, tuple{c.built(v.Text+template[len(name):], []Value{v})})
	}
	return out
}
