package load

import (
	"cmp"
	"context"
	"errors"
	"go/types"
	"slices"

	"golang.org/x/sync/errgroup"
)

// A node is a package in one build.
type node struct {
	path    string
	imports map[string]*node // by the path as it is written
	cycles  map[string]error // imports that are cut to break a cycle
	err     error            // why it cannot be imported

	// A first-party package has a unit.
	unit         *Unit
	name         string
	files, tests []*source
	external     bool
	lateTests    bool // its tests import what depends on it, so they are checked afterwards

	api    *api
	stub   bool  // imported only for its effects, so it need not be read
	broken error // it is third-party, and it or what it needs is broken

	types *types.Package
	done  chan struct{} // closed when types is set; nil until it is scheduled
	check *check
}

// A graph gathers the nodes that one call of Load adds to a build.
type graph struct {
	*Build
	added  []*node
	parsed int // how many of added have been given to parseFirstParty
}

// node returns the package with the canonical path.
func (g *graph) node(path string, blank bool) *node {
	u := g.w.byPath[path]
	stub := blank && u == nil
	key := nodeKey{path, stub}
	if n := g.nodes[key]; n != nil {
		return n
	}
	n := &node{path: path, stub: stub}
	g.nodes[key], g.added = n, append(g.added, n)
	if u != nil {
		g.fill(n, u)
	}
	return n
}

type nodeKey struct {
	path string
	stub bool
}

// fill gives n the files of u, and adds the package of its external tests.
func (g *graph) fill(n *node, u *Unit) {
	n.unit, n.name = u, u.Name
	external := &node{path: u.Path + "_test", unit: u, name: u.Name + "_test", external: true}
	for _, s := range g.w.read(u) {
		switch {
		case !g.config.builds(s) || s.Test && !g.wantsTests(u):
		case s.isExternal(u.Name):
			external.files = append(external.files, s)
		case s.pkg != u.Name:
		case s.Test:
			n.tests = append(n.tests, s)
		default:
			n.files = append(n.files, s)
		}
	}
	if len(n.files)+len(n.tests) == 0 {
		n.err = errNoFiles(g.config, u.Dir, len(u.sources))
	}
	if len(external.files) > 0 {
		g.added = append(g.added, external)
	}
}

// expand adds all that the added nodes import. The go command is run only when
// nothing else is left to do.
func (g *graph) expand(ctx context.Context) error {
	var unlocated []*node
	for next := 0; next < len(g.added) || len(unlocated) > 0; {
		var batch []*node
		for _, n := range g.added[next:] {
			if n.unit == nil && !(n.stub && g.Unbuilt) && g.w.deps.find(n.path) == nil {
				unlocated = append(unlocated, n)
			} else {
				batch = append(batch, n)
			}
		}
		if next = len(g.added); len(batch) == 0 {
			// The go command leaves a processor idle for much of its time.
			var both errgroup.Group
			both.Go(func() error { return g.parseFirstParty(ctx) })
			if err := cmp.Or(g.locate(ctx, unlocated), both.Wait()); err != nil {
				return err
			}
			batch, unlocated = unlocated, nil
		}
		if err := each(ctx, batch, g.readDependency); err != nil {
			return err
		}
		for _, n := range batch {
			g.link(n)
		}
	}
	return g.parseFirstParty(ctx)
}

// parseFirstParty does the work that needs no types file by file, so that one
// large package keeps all processors busy.
func (g *graph) parseFirstParty(ctx context.Context) error {
	var sources []*source
	for _, n := range g.added[g.parsed:] {
		sources = append(append(sources, n.files...), n.tests...)
	}
	g.parsed = len(g.added)
	return each(ctx, sources, func(s *source) { s.prepare(g.w.fset, g.w.opts.Whole) })
}

// locate also asks for what later builds will need, which saves running go again.
func (g *graph) locate(ctx context.Context, nodes []*node) error {
	var paths []string
	for _, n := range nodes {
		paths = append(paths, n.path)
	}
	for _, b := range g.w.builds {
		if b.Unbuilt != g.Unbuilt {
			continue
		}
		for file := range b.owned {
			s := g.w.sources[file]
			for _, imp := range s.imports {
				if g.w.byPath[imp.path] == nil && !(imp.blank && b.Unbuilt) {
					paths = append(paths, g.w.deps.canonical(s.Path, imp.path))
				}
			}
		}
	}
	return g.w.deps.locate(ctx, paths, g.Unbuilt)
}

func (g *graph) readDependency(n *node) {
	switch d := g.w.deps.packages[n.path]; {
	case n.unit != nil || n.path == "unsafe" || d == nil:
	case n.stub && d.dir == "":
		n.err = d.err
	case !n.stub:
		if n.api, n.err = g.w.apiFor(d, g.config); n.api != nil && n.api.name == "main" {
			n.api, n.err = nil, errors.New("it is a program, not an importable package")
		}
	}
}

func (g *graph) link(n *node) {
	n.imports = make(map[string]*node)
	if n.api != nil {
		for _, path := range n.api.imports {
			n.imports[path] = g.node(g.w.deps.canonical(g.w.deps.packages[n.path].dir, path), false)
		}
	}
	for _, s := range slices.Concat(n.files, n.tests) {
		for _, imp := range s.imports {
			if known := n.imports[imp.path]; known == nil || known.stub && !imp.blank {
				n.imports[imp.path] = g.node(g.w.deps.canonical(n.unit.Dir, imp.path), imp.blank)
			}
		}
	}
}

// needs returns the imports of n's files, and of its tests if asked, as written.
func (n *node) needs(tests bool) []string {
	if n.api != nil {
		return n.api.imports
	}
	sources := n.files
	if tests {
		sources = slices.Concat(n.files, n.tests)
	}
	var paths []string
	for _, s := range sources {
		for _, imp := range s.imports {
			paths = append(paths, imp.path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
