package load

import (
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// An outline says which names the files of a unit declare and use. That is enough
// to tell, without types, whether a set of them makes a package.
type outline struct {
	files    []*source
	declares map[*source][]string // methods as T.m
	uses     map[*source][]string // only names that a constrained file declares
	imports  map[*source][]*Unit  // only units that some builds leave empty
	switches []string
	memo     map[string]gaps // by config, and by the files that it takes
}

// gaps are the names that a set of files declares twice, or uses and lacks.
type gaps struct {
	total int
	files map[*source]bool // those that are involved
}

func (p *planner) outline(u *Unit) *outline {
	if o := p.outlines[u]; o != nil {
		return o
	}
	o := &outline{
		files:    p.w.read(u),
		declares: make(map[*source][]string),
		uses:     make(map[*source][]string),
		imports:  make(map[*source][]*Unit),
		memo:     make(map[string]gaps),
	}
	p.outlines[u] = o
	optional := make(map[string]bool)
	for _, s := range o.files {
		o.declares[s] = declaredNames(s.parseSkeleton(p.w.fset, true))
		o.switches = union(o.switches, s.tags(isSwitch))
		for _, name := range o.declares[s] {
			if s.Constrained && (member{u, s}).belongs() {
				optional[name] = true
			}
		}
		for _, imp := range s.imports {
			if imported := p.w.byPath[imp.path]; imported != nil && !slices.ContainsFunc(imported.sources, alwaysBuilt) {
				o.imports[s] = append(o.imports[s], imported)
			}
		}
	}
	for _, s := range o.files {
		o.uses[s] = usedNames(s.content, optional)
	}
	return o
}

func alwaysBuilt(s *source) bool { return !s.Constrained && !s.Test }

func declaredNames(s *syntax) []string {
	var names []string
	for d := range declarations(s.file) {
		recv, _ := receiver(d.node)
		for _, id := range d.names {
			if recv != "" && id.Name != "_" {
				names = append(names, recv+"."+id.Name)
			} else if id.Name != "_" && id.Name != "init" {
				names = append(names, id.Name)
			}
		}
	}
	return names
}

// usedNames returns those of the names that occur in src, other than after a dot.
func usedNames(src []byte, names map[string]bool) []string {
	var used []string
	for i := 0; i < len(src) && len(names) > 0; {
		start := i
		for i < len(src) && isWordByte(src[i]) {
			i++
		}
		switch {
		case i == start && topLevelStops[src[i]]:
			i = flow.SkipOpaque(src, i)
		case i == start:
			i++
		case names[string(src[start:i])] && !isSelected(src[:start]):
			used = append(used, string(src[start:i]))
		}
	}
	slices.Sort(used)
	return slices.Compact(used)
}

// isSelected reports whether what follows the text is a field, a method or the
// name of the package.
func isSelected(before []byte) bool {
	n := len(before)
	return n >= 2 && before[n-1] == '.' && before[n-2] != '.' || string(before[max(0, n-8):]) == "package "
}

func (o *outline) gaps(c config) gaps {
	name := c.String()
	if g, ok := o.memo[name]; ok {
		return g
	}
	var files []*source
	shape := make([]byte, len(o.files))
	for i, s := range o.files {
		if c.builds(s) {
			files, shape[i] = append(files, s), 1
			if o.lacksImport(s, c) {
				shape[i] = 2
			}
		}
	}
	g, ok := o.memo[string(shape)]
	if !ok {
		g = o.gapsAmong(files, c)
	}
	o.memo[name], o.memo[string(shape)] = g, g
	return g
}

func (o *outline) lacksImport(s *source, c config) bool {
	return slices.ContainsFunc(o.imports[s], func(u *Unit) bool {
		return !slices.ContainsFunc(u.sources, func(s *source) bool { return !s.Test && c.builds(s) })
	})
}

func (o *outline) gapsAmong(files []*source, c config) gaps {
	type scoped struct{ pkg, name string }
	g := gaps{files: make(map[*source]bool)}
	declarer := make(map[scoped]*source)
	for _, s := range files {
		for _, name := range o.declares[s] {
			if other := declarer[scoped{s.pkg, name}]; other != nil && other != s {
				g.total, g.files[s], g.files[other] = g.total+1, true, true
			}
			declarer[scoped{s.pkg, name}] = s
		}
	}
	for _, s := range files {
		for _, name := range o.uses[s] {
			if declarer[scoped{s.pkg, name}] == nil && o.provider(s.pkg, name) != nil {
				g.total, g.files[s] = g.total+1, true
			}
		}
		if o.lacksImport(s, c) {
			g.total, g.files[s] = g.total+1, true
		}
	}
	return g
}

// provider returns the first file of the package that declares the name, or nil.
func (o *outline) provider(pkg, name string) *source {
	for _, s := range o.files {
		if s.pkg == pkg && slices.Contains(o.declares[s], name) {
			return s
		}
	}
	return nil
}
