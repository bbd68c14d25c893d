package argv

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"
)

//go:embed grammars/*.toml
var grammarFiles embed.FS

// A registry holds the grammar of each program by its base name.
type registry struct {
	programs map[string]*command
}

// builtin is read on first use. The tests of this package read it too, so a
// released binary cannot fail here.
var builtin = sync.OnceValue(func() *registry {
	r, err := loadGrammars(grammarFiles)
	if err != nil {
		panic(err)
	}
	return r
})

func loadGrammars(files fs.FS) (*registry, error) {
	paths, err := fs.Glob(files, "grammars/*.toml")
	if err != nil {
		return nil, err
	}
	r := &registry{programs: make(map[string]*command)}
	for _, path := range paths {
		if err := r.load(files, path); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return r, nil
}

func (r *registry) load(files fs.FS, path string) error {
	text, err := fs.ReadFile(files, path)
	if err != nil {
		return err
	}
	root, names, err := compile(strings.TrimSuffix(strings.TrimPrefix(path, "grammars/"), ".toml"), text)
	if err != nil {
		return err
	}
	for _, name := range names {
		if other := r.programs[name]; other != nil {
			return fmt.Errorf("%s.toml describes %s too", other.name, name)
		}
		r.programs[name] = root
	}
	return nil
}

// grammarOf returns the grammar of the program with this base name, or nil.
func grammarOf(name string) *command {
	programs := builtin().programs
	if cmd := programs[name]; cmd != nil {
		return cmd
	}
	if cmd := programs[strings.ToLower(name)]; cmd != nil && cmd.ignoreCase {
		return cmd
	}
	return nil
}

// originalGrammarOf is grammarOf for the programs that policy version 1 knows.
func originalGrammarOf(name string) *command {
	if cmd := builtin().programs[name]; cmd != nil && cmd.original {
		return cmd
	}
	return nil
}
