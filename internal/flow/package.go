// Package flow gives the finders their view of first-party code: declarations
// whose bodies are loaded on demand, the definitions that reach a use, IR, and
// summaries of functions that work the same within and across packages.
//
// Nothing here is safe for concurrent use, but for a Text and the Load of a Decl.
// A second goroutine needs a Twin.
package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sync"

	"honnef.co/go/tools/go/ir"
)

// A World is a set of first-party packages that share one build configuration.
// Under go vet it holds a single package, and knows the others by their Facts.
type World struct {
	Fset *token.FileSet

	imported  func(types.Object) Facts
	packages  []*Package
	byTypes   map[*types.Package]*Package
	decls     map[types.Object]*Decl
	program   *ir.Program
	summaries map[summaryKey]summary
	solver    solver
}

// NewWorld returns an empty World. imported supplies the facts about objects of
// packages that are not added to it, and may be nil.
func NewWorld(fset *token.FileSet, imported func(types.Object) Facts) *World {
	return &World{
		Fset:      fset,
		imported:  imported,
		decls:     make(map[types.Object]*Decl),
		byTypes:   make(map[*types.Package]*Package),
		summaries: make(map[summaryKey]summary),
	}
}

// Twin returns a World with the same packages in the same order, for another goroutine.
// The two share only syntax and types.
func (w *World) Twin() *World {
	twin := NewWorld(w.Fset, w.imported)
	for _, p := range w.packages {
		decls := make([]*Decl, len(p.Decls))
		for i, d := range p.Decls {
			decls[i] = &Decl{File: d.File, Kind: d.Kind, Objects: d.Objects, Text: d.Text, Load: d.load}
		}
		twin.Add(p.Types, decls)
	}
	return twin
}

// DeclOf returns the declaration of a function, method, package-level variable
// or constant, or nil if its source is not in w.
func (w *World) DeclOf(obj types.Object) *Decl { return w.decls[Origin(obj)] }

// PackageOf returns the package that declares obj, or nil if its source is not in w.
func (w *World) PackageOf(obj types.Object) *Package { return w.byTypes[obj.Pkg()] }

// Has reports whether the source of pkg is in w.
func (w *World) Has(pkg *types.Package) bool { return w.byTypes[pkg] != nil }

// Packages returns the packages in the order in which they were added.
func (w *World) Packages() []*Package { return w.packages }

// A Package is one first-party package, with its in-package test files if they
// are read. What is said of other code must not depend on those.
type Package struct {
	World *World
	Types *types.Package
	Decls []*Decl

	mentions  map[string][]*Decl
	isIndexed bool // mentions has every name
}

// Add adds a package to w, and returns it.
func (w *World) Add(pkg *types.Package, decls []*Decl) *Package {
	p := &Package{World: w, Types: pkg, Decls: decls, mentions: make(map[string][]*Decl)}
	w.packages, w.byTypes[pkg] = append(w.packages, p), p
	for _, d := range decls {
		d.Package = p
		for _, obj := range d.Objects {
			w.decls[obj] = d
		}
	}
	return p
}

// Mentioning returns the declarations in whose text the identifier occurs, in
// their order. It loads no body.
func (p *Package) Mentioning(identifier string) []*Decl {
	p.dependOn(identifier)
	decls, known := p.mentions[identifier]
	if known || p.isIndexed {
		return decls
	}
	const few = 16 // names, for which a search beats an index of all
	if len(p.mentions) == few {
		p.indexMentions()
		return p.mentions[identifier]
	}
	for _, d := range p.Decls {
		if slices.Contains(d.Text.Identifiers(), identifier) {
			decls = append(decls, d)
		}
	}
	p.mentions[identifier] = decls
	return decls
}

func (p *Package) indexMentions() {
	p.mentions, p.isIndexed = make(map[string][]*Decl), true
	for _, d := range p.Decls {
		for _, name := range d.Text.Identifiers() {
			p.mentions[name] = append(p.mentions[name], d)
		}
	}
}

// A File is the source file of a declaration.
type File struct {
	Path string // absolute
	Test bool   // a _test.go file

	// Constrained says that some builds leave the file out. See IsConstrained.
	Constrained bool

	// Rewritten says that the syntax is cgo's output, whose //line comments
	// lead back to Path. In any other file such comments are ignored.
	Rewritten bool

	// Renamed are the paths that it imports under a name of its own, or with a dot.
	Renamed []string
}

// A Decl is a top-level function, or one spec of a var or const declaration.
type Decl struct {
	Package *Package // set by World.Add
	File    *File
	Kind    token.Token    // FUNC, VAR or CONST
	Objects []types.Object // what it declares, blank names too
	Text    *Text

	// Load supplies the syntax and types. It is not called again once it has returned, and never
	// for a constant. It may run beside that of another Decl: see LoadAhead.
	Load func() Source

	loading sync.Mutex
	source  *Source
	body    *Body
}

// MayImport reports whether the text of d may refer to the package with that path and name.
func (d *Decl) MayImport(path, name string) bool {
	return slices.Contains(d.File.Renamed, path) || slices.Contains(d.Text.Identifiers(), name)
}

// A Source is the type-checked syntax of a Decl. The unadjusted positions of
// its nodes give their true file, line and column, but not their true offset.
type Source struct {
	// Syntax is an *ast.FuncDecl or an *ast.ValueSpec. Uses of package-level
	// names resolve to the objects of the package, but the names that it
	// declares itself may be defined as copies: use Decl.Objects for those.
	Syntax ast.Node

	// Info has every map filled, and InitOrder for a ValueSpec.
	Info *types.Info

	// Imports are the import specs of the file, with true positions.
	Imports []*ast.ImportSpec

	// Errors are the syntax and type errors within the declaration.
	Errors []types.Error
}

// Importers returns the packages of w that import pkg, directly or not.
func (w *World) Importers(pkg *Package) []*Package {
	reaches := map[*types.Package]bool{pkg.Types: true}
	var importers []*Package
	for _, other := range w.packages { // each comes after its imports
		if other != pkg && slices.ContainsFunc(other.Types.Imports(), func(imported *types.Package) bool { return reaches[imported] }) {
			reaches[other.Types], importers = true, append(importers, other)
		}
	}
	return importers
}
