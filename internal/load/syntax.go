package load

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"strings"
	"sync"

	"github.com/destructlint/destructlint/internal/flow"
)

// A syntax is a parsed file, or its parsed skeleton.
type syntax struct {
	*source
	file   *ast.File
	shifts shifts
	err    *Error // if set, file is what the parser made of the whole text
}

// Without AllErrors the parser gives up after ten, and returns nothing.
const parseMode = parser.SkipObjectResolution | parser.AllErrors

// skeletonBuffers hold the text of a skeleton while it is parsed. The parser
// copies what it keeps.
var skeletonBuffers = sync.Pool{New: func() any { return new([]byte) }}

// parseSkeleton parses the declarations, or all of a file that is broken. Only
// first-party code needs its positions aligned.
func (s *source) parseSkeleton(fset *token.FileSet, aligned bool) *syntax {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.skeleton != nil {
		return s.skeleton
	}
	buffer := skeletonBuffers.Get().(*[]byte)
	defer skeletonBuffers.Put(buffer)
	sk, ok := makeSkeleton(s.content, *buffer, aligned)
	if *buffer = sk.text; ok && s.fault == nil {
		if file, err := parser.ParseFile(fset, s.Path, sk.text, parseMode); err == nil {
			file.GoVersion = s.goVersion
			s.skeleton = &syntax{source: s, file: file, shifts: sk.shifts}
			return s.skeleton
		}
	}
	s.skeleton = s.parse(fset)
	return s.skeleton
}

func (s *source) parseWhole(fset *token.FileSet) *syntax {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.whole == nil {
		s.whole = s.parse(fset)
	}
	return s.whole
}

// prepare parses a first-party file. If bodies are left for later, it also finds
// their identifiers, by which the census decides which of them to load.
func (s *source) prepare(fset *token.FileSet, whole bool) {
	if whole {
		s.parseWhole(fset)
		return
	}
	parsed := s.parseSkeleton(fset, true)
	s.indexed.Do(func() {
		for d := range declarations(parsed.file) {
			if d.kind != token.TYPE {
				s.text(parsed.span(d.node)).Identifiers()
			}
		}
	})
}

// forget drops the syntax trees, which only a later build would use again.
func (s *source) forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.skeleton, s.whole = nil, nil
}

func (s *source) parse(fset *token.FileSet) *syntax {
	// A nil slice of bytes is still a source: the parser does not read the file.
	file, err := parser.ParseFile(fset, s.Path, s.content, parseMode)
	parsed := &syntax{source: s, file: file, err: s.fault}
	if list, ok := errors.AsType[scanner.ErrorList](err); ok && parsed.err == nil {
		parsed.err = s.diagnose(earliest(list))
	}
	if file.Name.Name == "" {
		file.Name.Name = s.pkg
	}
	return parsed
}

// earliest goes by offset, since the list is sorted by what //line comments say.
func earliest(list scanner.ErrorList) *scanner.Error {
	first := list[0]
	for _, err := range list {
		if err.Pos.Offset < first.Pos.Offset {
			first = err
		}
	}
	return first
}

// diagnose names the cause of a syntax error.
func (s *source) diagnose(first *scanner.Error) *Error {
	src := s.content
	if start := string(src[:min(2, len(src))]); start == "\xFF\xFE" || start == "\xFE\xFF" || strings.Contains(start, "\x00") {
		return s.syntaxError(0, "the file is encoded as UTF-16: save it as UTF-8")
	}
	for i := 0; i < len(src); i = flow.SkipOpaque(src, i) {
		if isConflictMarker(src, i) {
			return s.syntaxError(i, "the file has merge conflict markers: resolve the conflict")
		}
	}
	if len(strings.TrimSpace(string(src))) == 0 {
		return s.syntaxError(0, "the file is empty: it needs a package clause")
	}
	return s.syntaxError(min(first.Pos.Offset, len(src)-1), "syntax error: "+first.Msg)
}

// span returns the offsets of n in the file's content.
func (s *syntax) span(n ast.Node) (start, end int) {
	start = s.shifts.original(int(n.Pos() - s.file.FileStart))
	end = s.shifts.original(int(n.End()-1-s.file.FileStart)) + 1
	// The nodes that the parser makes up after an error can be anywhere.
	start = min(max(start, 0), len(s.content))
	return start, min(max(end, start), len(s.content))
}
