// Package source reads the files that are shown to a reviewer, each of them once.
package source

import (
	"os"
	"slices"
	"strings"
)

// Files holds the lines of files by their names, as they were first read.
type Files map[string][]string

// Lines returns the lines of a file without their line feeds. A file that cannot
// be read has none: what is said about it then stands without its source.
func (f Files) Lines(name string) []string {
	if _, known := f[name]; !known {
		f[name] = read(name)
	}
	return f[name]
}

// Changed reports whether a file is no longer as it was read.
func (f Files) Changed() bool {
	for name, lines := range f {
		if !slices.Equal(lines, read(name)) {
			return true
		}
	}
	return false
}

func read(name string) []string {
	content, err := os.ReadFile(name)
	if err != nil {
		return nil
	}
	return strings.Split(strings.TrimSuffix(strings.TrimPrefix(string(content), "\ufeff"), "\n"), "\n")
}
