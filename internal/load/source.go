package load

import (
	"bytes"
	"errors"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/destructlint/destructlint/internal/flow"
)

// A source is one Go file. All builds share it.
type source struct {
	*flow.File

	opened    sync.Once
	content   []byte
	pkg       string
	imports   []importRef
	when      constraint.Expr // the builds that take it; nil for all
	goVersion string
	fault     *Error // it cannot be read, or its build line is wrong

	indexed         sync.Once
	mu              sync.Mutex
	skeleton, whole *syntax
	texts           map[int]*flow.Text // by offset
	lines           *token.File        // of content, for declarations that are loaded later
}

type importRef struct {
	path  string
	line  int
	blank bool
}

func newSource(path string) *source {
	return &source{
		File: &flow.File{Path: path, Test: strings.HasSuffix(path, "_test.go")},
		when: nameConstraint(filepath.Base(path)),
	}
}

// open reads the file and its header, once.
func (s *source) open(d *disk) {
	s.opened.Do(func() {
		var err error
		if s.content, err = d.read(s.Path); err != nil {
			if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
				err = pathErr.Err
			}
			s.fault = s.syntaxError(0, "cannot read the file: "+err.Error())
			return
		}
		// Errors are left to the parse of the rest.
		const mode = parser.ImportsOnly | parser.ParseComments | parser.SkipObjectResolution
		fset := token.NewFileSet()
		header, _ := parser.ParseFile(fset, s.Path, s.content, mode)
		s.pkg = header.Name.Name
		if line := s.buildLine(); line != nil {
			s.when, s.goVersion = and(s.when, line), header.GoVersion
		}
		for _, spec := range header.Imports {
			path := importPath(spec)
			if spec.Name != nil {
				s.Renamed = append(s.Renamed, path)
			}
			switch path {
			case "C":
				s.when = and(s.when, &constraint.TagExpr{Tag: "cgo"})
			default:
				s.imports = append(s.imports, importRef{path, fset.PositionFor(spec.Pos(), false).Line, spec.Name != nil && spec.Name.Name == "_"})
			}
		}
		s.Constrained = s.when != nil
	})
}

func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // the type checker reports a bad one
	return path
}

func (s *source) syntaxError(offset int, message string) *Error {
	before := s.content[:min(offset, len(s.content))]
	return &Error{
		File:    s.Path,
		Line:    1 + bytes.Count(before, []byte("\n")),
		Column:  len(before) - bytes.LastIndexByte(before, '\n'),
		Message: message,
		Syntax:  true,
	}
}

// text returns the shared Text of the declaration at content[start:end].
func (s *source) text(start, end int) *flow.Text {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.texts == nil {
		s.texts = make(map[int]*flow.Text)
	}
	if s.texts[start] == nil {
		s.texts[start] = flow.NewText(s.content[start:end])
	}
	return s.texts[start]
}

// lineTable returns the positions of the content, as opposed to its skeleton.
func (s *source) lineTable(fset *token.FileSet) *token.File {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lines == nil {
		starts := make([]int, 0, bytes.Count(s.content, []byte("\n"))+1)
		offset := 0
		for line := range bytes.Lines(s.content) {
			starts, offset = append(starts, offset), offset+len(line)
		}
		s.lines = fset.AddFile(s.Path, -1, len(s.content))
		s.lines.SetLines(starts)
	}
	return s.lines
}

// isExternal reports whether s belongs to the external tests of a package so named.
func (s *source) isExternal(name string) bool { return s.Test && s.pkg == name+"_test" }
