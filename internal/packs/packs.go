// Package packs holds what destructlint knows about libraries, as data: one
// TOML file under data/ for each library. docs/stores.md describes the format.
package packs

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"sync"

	"github.com/pelletier/go-toml/v2"
)

//go:embed data/*.toml
var files embed.FS

// A Pack describes one library.
type Pack struct {
	Name string `toml:"-"` // of its file

	// Packages serves each table that lists none of its own.
	Packages []string `toml:"packages"`

	// Except are the types whose methods touch nothing that is stored.
	Except []string `toml:"except"`

	Sinks     []Sink     `toml:"sink"`
	Functions []Function `toml:"function"`

	// Inert says that the library's functions write through no argument but their
	// Into, and never recover from a panic.
	Inert bool `toml:"inert"`

	// Command is the type whose handlers get the command's arguments as the next parameter.
	Command string `toml:"command"`

	// Memory are the constructors of file systems that live in memory.
	Memory []Callees `toml:"memory"`

	Builder Builder `toml:"builder"`
}

// A Set holds every pack, with an index for each kind of table.
type Set struct {
	Packs      []*Pack
	Functions  Index[*Function]
	Sinks      Index[*Sink] // of files and version control
	StoreSinks Index[*Sink]
	Memory     Index[*Callees]
}

// Load returns the packs, which nothing may change. They are part of the program, so it
// panics on a fault.
func Load() *Set { return builtin() }

var builtin = sync.OnceValue(func() *Set {
	set, err := load(files)
	if err != nil {
		panic(err)
	}
	return set
})

func load(dir fs.FS) (*Set, error) {
	names, err := fs.Glob(dir, "data/*.toml")
	if err != nil {
		return nil, err
	}
	set := new(Set)
	for _, name := range names {
		if err := set.add(dir, name); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return set, nil
}

func (s *Set) add(dir fs.FS, name string) error {
	text, err := fs.ReadFile(dir, name)
	if err != nil {
		return err
	}
	pack := &Pack{Name: name}
	if err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(pack); err != nil {
		if unknown, ok := err.(*toml.StrictMissingError); ok {
			return fmt.Errorf("unknown key:\n%s", unknown.String())
		}
		return err
	}
	s.Packs = append(s.Packs, pack)
	for i := range pack.Sinks {
		sink := &pack.Sinks[i]
		if sink.Pack = pack; sink.Rule.Family().IsStore() {
			s.StoreSinks.add(pack, &sink.Callees, sink)
		} else {
			s.Sinks.add(pack, &sink.Callees, sink)
		}
	}
	for i := range pack.Functions {
		s.Functions.add(pack, &pack.Functions[i].Callees, &pack.Functions[i])
	}
	for i := range pack.Memory {
		s.Memory.add(pack, &pack.Memory[i], &pack.Memory[i])
	}
	return nil
}
