package load

import (
	"cmp"
	"context"
	"go/parser"
	"go/token"
	"go/types"
	"slices"

	"github.com/destructlint/destructlint/internal/flow"
)

// An outline says which names the files of a unit declare and use. That is enough
// to tell, without types, whether a set of them makes a package.
type outline struct {
	files    []*source
	of       map[*source]*fileOutline
	scopes   map[string]map[string]*symbol // by package name
	switches []string
	memo     map[string]nameErrors // by config, and by the files that it takes
	round    int
}

type fileOutline struct {
	declares    []*symbol
	mayConflict []*symbol // those of declares that may clash, or that another file may miss
	optional    []*symbol // spelt here, and declared only by other, constrained files
	imports     []*Unit   // only those that some builds leave empty
	free        map[string]bool
}

// A symbol is a top-level name of one package, or a method as T.m.
type symbol struct {
	name  string
	files []*source // that declare it
	round int       // in which it was last declared,
	by    *source   // and by which file
}

// nameErrors are the names that a set of files declares twice, or uses and lacks.
type nameErrors struct {
	total int
	files map[*source]bool // those that are involved
}

// outlineAll outlines the units of the members, on all processors.
func (p *planner) outlineAll(members []member) {
	var units []*Unit
	for _, m := range members {
		if p.outlines[m.unit] == nil {
			p.outlines[m.unit], units = new(outline), append(units, m.unit)
		}
	}
	var sources []*source
	for _, u := range units {
		sources = append(sources, p.w.read(u)...)
	}
	ctx := context.Background() // this is over within a second
	if err := cmp.Or(
		each(ctx, sources, func(s *source) { s.parseSkeleton(p.w.fset, true) }),
		each(ctx, units, func(u *Unit) { p.fill(p.outlines[u], u) }),
	); err != nil {
		panic(err) // it has come of one
	}
}

func (p *planner) fill(o *outline, u *Unit) {
	*o = outline{files: p.w.read(u), of: make(map[*source]*fileOutline), memo: make(map[string]nameErrors)}
	o.scopes = make(map[string]map[string]*symbol)
	for _, s := range o.files {
		if o.scopes[s.pkg] == nil {
			o.scopes[s.pkg] = make(map[string]*symbol)
		}
		o.of[s] = &fileOutline{declares: declare(s.parseSkeleton(p.w.fset, true), o.scopes[s.pkg]), imports: p.optionalImports(s)}
		o.switches = union(o.switches, s.tags(isSwitch))
	}
	missed := make(map[*symbol]bool)
	for pkg, scope := range o.scopes {
		optional := map[bool]map[string]*symbol{false: optionalIn(scope, false), true: optionalIn(scope, true)}
		for s, f := range o.of {
			if s.pkg != pkg {
				continue
			}
			f.optional = mentions(s, optional[s.Test])
			for _, sym := range f.optional {
				missed[sym] = true
			}
		}
	}
	for _, f := range o.of {
		f.mayConflict = slices.DeleteFunc(slices.Clone(f.declares), func(sym *symbol) bool { return len(sym.files) == 1 && !missed[sym] })
	}
}

// optionalIn returns the symbols that only constrained files declare, as a test
// or as other code sees them.
func optionalIn(scope map[string]*symbol, test bool) map[string]*symbol {
	optional := make(map[string]*symbol)
	for name, sym := range scope {
		if !slices.ContainsFunc(sym.files, func(s *source) bool { return !s.Constrained }) &&
			slices.ContainsFunc(sym.files, func(s *source) bool { return test || !s.Test }) {
			optional[name] = sym
		}
	}
	return optional
}

func (p *planner) optionalImports(s *source) []*Unit {
	var units []*Unit
	for _, imp := range s.imports {
		if u := p.w.byPath[imp.path]; u != nil && !slices.ContainsFunc(u.sources, func(s *source) bool { return !s.Constrained && !s.Test }) {
			units = append(units, u)
		}
	}
	return units
}

// declare adds the names of the file to the scope, and returns them.
func declare(s *syntax, scope map[string]*symbol) []*symbol {
	var symbols []*symbol
	for d := range declarations(s.file) {
		recv, _ := receiver(d.node)
		for _, id := range d.names {
			name := id.Name
			if recv != "" {
				name = recv + "." + name
			}
			if id.Name == "_" || name == "init" {
				continue
			}
			if scope[name] == nil {
				scope[name] = &symbol{name: name}
			}
			scope[name].files, symbols = append(scope[name].files, s.source), append(symbols, scope[name])
		}
	}
	return symbols
}

// mentions returns the symbols of other files whose names occur in s.
func mentions(s *source, scope map[string]*symbol) []*symbol {
	var found []*symbol
	seen := make(map[*symbol]bool)
	for i, src := 0, s.content; i < len(src) && len(scope) > 0; {
		start := i
		for i < len(src) && flow.IsWordByte(src[i]) {
			i++
		}
		switch {
		case i == start && topLevelStops[src[i]]:
			i = flow.SkipOpaque(src, i)
		case i == start:
			i++
		default:
			if sym := scope[string(src[start:i])]; sym != nil && !seen[sym] {
				if seen[sym] = true; !slices.Contains(sym.files, s) {
					found = append(found, sym)
				}
			}
		}
	}
	return found
}

// uses tells a use of a symbol that s mentions from a local name, a field or an
// import that is spelt the same. It costs a parse, and is seldom needed.
func (o *outline) uses(s *source, sym *symbol) bool {
	f := o.of[s]
	if f.free == nil {
		f.free = make(map[string]bool)
		file, _ := parser.ParseFile(token.NewFileSet(), s.Path, s.content, 0) // errors are reported by the load
		for _, id := range file.Unresolved {
			f.free[id.Name] = true
		}
		for _, spec := range file.Imports {
			delete(f.free, likelyName(spec))
		}
	}
	return f.free[sym.name] && types.Universe.Lookup(sym.name) == nil
}

func (o *outline) nameErrors(c config) nameErrors {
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
		g = o.nameErrorsAmong(files, c)
	}
	o.memo[name], o.memo[string(shape)] = g, g
	return g
}

func (o *outline) lacksImport(s *source, c config) bool {
	return slices.ContainsFunc(o.of[s].imports, func(u *Unit) bool {
		return !slices.ContainsFunc(u.sources, func(s *source) bool { return !s.Test && c.builds(s) })
	})
}

func (o *outline) nameErrorsAmong(files []*source, c config) nameErrors {
	g := nameErrors{files: make(map[*source]bool)}
	o.round++
	for _, s := range files {
		for _, sym := range o.of[s].mayConflict {
			if sym.round == o.round && sym.by != s {
				g.total, g.files[s], g.files[sym.by] = g.total+1, true, true
			}
			sym.round, sym.by = o.round, s
		}
	}
	for _, s := range files {
		for _, sym := range o.of[s].optional {
			if sym.round != o.round && o.uses(s, sym) {
				g.total, g.files[s] = g.total+1, true
			}
		}
		if o.lacksImport(s, c) {
			g.total, g.files[s] = g.total+1, true
		}
	}
	return g
}
