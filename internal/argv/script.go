package argv

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"
)

// maxDepth bounds scripts within scripts. One that lies deeper is read without
// regard to its quotes, and what it yields is uncertain.
const maxDepth = 8

// Scripts holds shell scripts by their text, so that each is parsed once. It has
// nil for one that does not parse.
type Scripts map[string]*syntax.File

func (s Scripts) parse(source string) *syntax.File {
	file, known := s[source]
	if !known {
		var err error
		if file, err = syntax.NewParser().Parse(strings.NewReader(source), ""); err != nil {
			file = nil
		}
		s[source] = file
	}
	return file
}

// A scriptReader walks one shell script.
type scriptReader struct {
	*machine
	text      longText
	spelling  string
	source    string // the spelling, with a letter for unknown text
	start     state  // in which each command starts; cd changes it
	holdsVerb bool   // some variable does
}

// script reads text as a shell would.
func (m *machine) script(start state, text Word) {
	if start.depth > maxDepth || !m.mayDestroy(text.spelling()) {
		return
	}
	outer := start
	start = state{dirs: outer.dirs, partial: outer.partial}
	start.setting = outer.setting
	start.scripted, start.joined, start.inFind = true, false, false
	start.depth++
	if m.runner == "git" && start.depth == 1 {
		start.phase = guessing
	}
	text = maskTemplate(text)
	r := &scriptReader{machine: m, text: indexed(text), start: start}
	inherited := m.variables
	m.variables = make(map[string][]Word)
	maps.Copy(m.variables, inherited)
	defer func() { m.variables = inherited }()
	r.spelling = text.spelling()
	r.source = strings.ReplaceAll(r.spelling, unknownMark, "_")
	if start.depth > maxDepth {
		r.start.blurred = true
		r.salvage("\n;&|()`'\"\\")
		return
	}
	file := m.scripts.parse(r.source)
	mustLookRight := m.trust == Escapes && start.depth == 1 && !strings.HasPrefix(r.source, "#!")
	switch {
	case file != nil && (!mustLookRight || !r.isProse(file)):
		_, isChain := firstCommand(file).(*syntax.BinaryCmd)
		r.start.amongMore = len(file.Stmts) > 1 || isChain || strings.HasPrefix(r.source, "#!")
		r.walk(file)
	case file == nil && !mustLookRight:
		r.salvage("\n;&|()`")
	}
}

// mayDestroy reports whether a script or a part of one is worth reading.
func (m *machine) mayDestroy(text string) bool {
	clues := CluesIn(text, m.custom)
	// A common word counts if unknown text or the runner may name its program.
	return clues&^CommonWord != 0 || clues != 0 && (m.laterRunner != nil || m.runner != "" || strings.ContainsAny(text, "$"+unknownMark))
}

func firstCommand(file *syntax.File) syntax.Command {
	if len(file.Stmts) == 0 {
		return nil
	}
	return file.Stmts[0].Cmd
}

var templateAction = regexp.MustCompile(`\{\{-?\s*(if|else|end|range|with|define|/\*)?[^{}]*\}\}`)

// maskTemplate turns the actions of a text template into unknown text, and
// those that only steer it into blanks.
func maskTemplate(text Word) Word {
	spelling := text.spelling()
	if !strings.Contains(spelling, "{{") {
		return text
	}
	var pieces []Piece
	at := 0
	for _, match := range templateAction.FindAllStringSubmatchIndex(spelling, -1) {
		action := spelling[match[0]:match[1]]
		mask := Piece{Text: action, Shown: strings.ReplaceAll(action, unknownMark, "…"), Unknown: true}
		if match[2] >= 0 {
			mask = Piece{Text: " ", Foreign: true}
		}
		pieces, at = append(append(pieces, text.cut(at, match[0])...), mask), match[1]
	}
	return Word{Pieces: append(pieces, text.cut(at, len(spelling))...)}
}

// salvage reads a script that does not parse, as unknown text may mend it. It
// takes each stretch between separators for a command.
func (r *scriptReader) salvage(separators string) {
	r.start.partial = true
	source := r.source + "\n"
	for from := 0; from < len(r.source); {
		to := from + strings.IndexAny(source[from:], separators)
		words := fields(Word{Pieces: r.text.cut(from, to)})
		for len(words) > 0 && listed("if then else elif do while until ! {", words[0].spelling()) {
			words = words[1:]
		}
		if len(words) > 0 && strings.HasPrefix(words[0].spelling(), "#") {
			to = from + strings.IndexByte(source[from:], '\n')
		} else {
			r.line(r.start, lineOf(words))
		}
		from = to + 1
	}
}

func (r *scriptReader) walk(root syntax.Node) {
	var stdin []Word // of the statement at hand
	syntax.Walk(root, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.BinaryCmd:
			if n.Op == syntax.Pipe || n.Op == syntax.PipeAll {
				r.pipeline(n)
				return false
			}
			return !r.afterCd(n)
		case *syntax.WordIter:
			for _, item := range n.Items {
				r.give(n.Name.Value, r.word(item))
			}
		case *syntax.Stmt:
			stdin = r.hereDocuments(n)
		case *syntax.Assign:
			r.assign(n)
		case *syntax.CallExpr:
			r.withStdin(stdin, func() { r.call(n) })
		}
		return true
	})
}

// afterCd reads "cd dir && ... && command", where the directory is sure.
func (r *scriptReader) afterCd(n *syntax.BinaryCmd) bool {
	var chain []*syntax.Stmt
	for n.Op == syntax.AndStmt {
		chain = append(chain, n.Y)
		left, ok := n.X.Cmd.(*syntax.BinaryCmd)
		if !ok {
			break
		}
		n = left
	}
	cd, ok := n.X.Cmd.(*syntax.CallExpr)
	if !ok || n.Op != syntax.AndStmt || n.X.Negated || len(cd.Args) != 2 || cd.Args[0].Lit() != "cd" {
		return false
	}
	r.walk(cd.Args[1])
	r.start.addDir(r.word(cd.Args[1]))
	for _, stmt := range slices.Backward(chain) {
		r.walk(stmt)
	}
	r.start.partial = true // what follows runs even if cd failed
	return true
}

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

func (r *scriptReader) call(call *syntax.CallExpr) {
	if len(call.Args) > 0 && listed("cd pushd popd", call.Args[0].Lit()) {
		r.start.partial = true
		for _, arg := range call.Args[1:] {
			r.start.addDir(r.word(arg))
		}
		return
	}
	if !r.holdsVerb && !r.mayDestroy(r.span(call)) {
		return
	}
	var line []*Node
	for _, arg := range call.Args {
		line = append(line, r.expand(arg))
	}
	start := r.start
	start.elsewhere = start.elsewhere || slices.ContainsFunc(call.Assigns, redirectsGit)
	r.line(start, Seq(line...))
}

func (r *scriptReader) span(n syntax.Node) string {
	end := min(int(n.End().Offset()), len(r.spelling))
	return r.spelling[min(int(n.Pos().Offset()), end):end]
}

func redirectsGit(a *syntax.Assign) bool { return a.Name != nil && RedirectsGit(a.Name.Value) }

// isProse reports whether text that parses as a script is English all the same.
func (r *scriptReader) isProse(file *syntax.File) bool {
	prose := false
	syntax.Walk(file, func(n syntax.Node) bool {
		call, ok := n.(*syntax.CallExpr)
		if !ok || len(call.Args) == 0 || listed(nonLaunchers, call.Args[0].Lit()) {
			return !prose
		}
		first := call.Args[0].Lit()
		prose = prose || first != "" && (unicode.IsUpper(rune(first[0])) || strings.ContainsAny(first[:1], "-*$0123456789")) ||
			slices.ContainsFunc(call.Args, func(arg *syntax.Word) bool { return arg.Lit() != "-" && isEnglish(arg.Lit()) }) ||
			slices.ContainsFunc(call.Args, isBackquoted)
		return !prose
	})
	return prose
}

func isBackquoted(w *syntax.Word) bool {
	subst, ok := w.Parts[0].(*syntax.CmdSubst)
	return ok && subst.Backquotes
}
