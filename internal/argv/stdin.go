package argv

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// pipeline reads both sides of a pipe, and the text in "echo text | sh".
func (r *scriptReader) pipeline(n *syntax.BinaryCmd) {
	r.walk(n.X)
	outer := r.feeder
	if r.mayDestroy(r.span(n.Y)) {
		r.feeder = lineOf(fields(Word{Pieces: r.text.cut(int(n.Pos().Offset()), int(n.OpPos.Offset())+1)}))
	}
	var piped []Word
	if echo, ok := n.X.Cmd.(*syntax.CallExpr); ok && len(echo.Args) > 1 && listed("echo printf", echo.Args[0].Lit()) {
		piped = []Word{r.word(echo.Args[len(echo.Args)-1])}
	}
	r.withStdin(piped, func() { r.walk(n.Y) })
	r.feeder = outer
	if piped != nil && r.readsScript(n.Y) {
		r.input(piped[0])
	}
}

// withStdin runs read while the standard input is one of texts, if there are any.
func (r *scriptReader) withStdin(texts []Word, read func()) {
	outer := r.stdin
	if texts != nil {
		r.stdin = texts
	}
	read()
	r.stdin = outer
}

// hereDocuments returns those of a statement. It reads one that is a script: one
// that is fed to a shell, or that starts with "#!".
func (r *scriptReader) hereDocuments(stmt *syntax.Stmt) (bodies []Word) {
	for _, redirect := range stmt.Redirs {
		var body Word
		if redirect.Hdoc != nil {
			body = Word{Pieces: r.parts(redirect.Hdoc.Parts, verbatim)}
		} else if redirect.Op == syntax.WordHdoc {
			body = r.word(redirect.Word)
		}
		if r.readsScript(stmt) || strings.HasPrefix(body.spelling(), "#!") {
			r.input(body)
		} else if len(body.Pieces) > 0 {
			bodies = append(bodies, body)
		}
	}
	return bodies
}

func (r *scriptReader) readsScript(stmt *syntax.Stmt) bool {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	return ok && slices.ContainsFunc(call.Args, func(arg *syntax.Word) bool { return ReadsScript(arg.Lit()) })
}

// ReadsScript reports whether a program runs its standard input as a script.
func ReadsScript(program string) bool {
	cmd := grammarOf(baseName(program))
	return cmd.is("sh") || cmd.is("ssh")
}

func (r *scriptReader) input(text Word) {
	start := r.start
	start.remote = true
	r.script(start, text)
}
