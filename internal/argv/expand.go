package argv

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A quoting lists the characters that a backslash escapes.
type quoting string

const (
	unquoted     quoting = "any"
	doubleQuoted quoting = "\"\\$`\n"
	verbatim     quoting = ""
)

// word returns a word of the script without its quotes. Every expansion is
// unknown text.
func (r *scriptReader) word(w *syntax.Word) Word {
	return wordOf(r.parts(w.Parts, unquoted))
}

func (r *scriptReader) parts(parts []syntax.WordPart, q quoting) []Piece {
	var pieces []Piece
	for _, part := range parts {
		from, to := int(part.Pos().Offset()), int(part.End().Offset())
		switch part := part.(type) {
		case *syntax.Lit:
			text := r.unescape(from, to, q)
			if q == unquoted {
				text = exposed(text)
			}
			pieces = append(pieces, text...)
		case *syntax.SglQuoted:
			pieces = append(pieces, r.text.cut(to-1-len(part.Value), to-1)...)
		case *syntax.DblQuoted:
			pieces = append(pieces, r.parts(part.Parts, doubleQuoted)...)
		default:
			pieces = append(pieces, r.expansion(part)...)
		}
	}
	return pieces
}

// expansion returns unknown text that shows its source, and for a variable the
// values that it was given. The unknown text of Go's within those follows.
func (r *scriptReader) expansion(part syntax.WordPart) []Piece {
	const maxPieces, maxShown = 256, 1 << 14 // a variable that doubles itself would grow without end
	within := r.text.cut(int(part.Pos().Offset()), int(part.End().Offset()))
	if param, ok := part.(*syntax.ParamExp); ok && param.Param != nil {
		for _, value := range r.variables[param.Param.Value] {
			within = append(append(within, Piece{Text: "="}), value.Pieces...)
		}
	}
	pieces := []Piece{{Text: r.span(part), Unknown: true}}
	var shown strings.Builder
	for _, p := range within[:min(len(within), maxPieces)] {
		switch {
		case !p.Unknown:
			shown.WriteString(p.Text)
		case p.Ref != 0:
			pieces = append(pieces, p)
		default:
			shown.WriteString(p.Shown)
		}
	}
	pieces[0].Shown = shown.String()[:min(shown.Len(), maxShown)]
	if len(within) > maxPieces || shown.Len() > maxShown {
		r.omitted.add(within)
	}
	return pieces
}

// An omission stands for the values of variables that are too long to show in full.
type omission struct {
	digest []byte
	inputs []Ref
}

func (o *omission) add(pieces []Piece) {
	var d describer
	text := d.list(Word{Pieces: pieces}.node())
	sum := sha256.Sum256(append(o.digest, text...))
	o.digest, o.inputs = sum[:], union(o.inputs, d.inputs)
}

// cover makes the meanings of f depend on what was omitted, and say so.
func (o *omission) cover(f *Finding) {
	if o.digest == nil {
		return
	}
	f.Meanings, f.Operands = slices.Clone(f.Meanings), slices.Concat(f.Operands, o.inputs)
	for i := range f.Meanings {
		f.Meanings[i] += fmt.Sprintf(" (and more: %x)", o.digest[:16])
	}
}

func (r *scriptReader) unescape(from, to int, q quoting) []Piece {
	var pieces []Piece
	to = min(to, len(r.source))
	for i := from; i+1 < to; i++ {
		if c := r.source[i+1]; r.source[i] == '\\' && (q == unquoted || strings.IndexByte(string(q), c) >= 0) {
			pieces, from = append(pieces, r.text.cut(from, i)...), i+1
			if i++; c == '\n' {
				from++
			}
		}
	}
	return append(pieces, r.text.cut(from, to)...)
}

// assign remembers each value that the script gives a variable.
func (r *scriptReader) assign(a *syntax.Assign) {
	r.start.elsewhere = r.start.elsewhere || redirectsGit(a)
	if a.Name == nil {
		return
	}
	var value Word
	if a.Value != nil {
		value = r.word(a.Value)
	} else if a.Array != nil {
		for _, element := range a.Array.Elems {
			if element.Value != nil {
				value.Pieces = append(append(value.Pieces, r.word(element.Value).Pieces...), Piece{Text: " ", Foreign: true})
			}
		}
	}
	r.give(a.Name.Value, value)
}

func (r *scriptReader) give(variable string, value Word) {
	if len(value.Pieces) > 0 {
		r.variables[variable] = append(slices.Clip(r.variables[variable]), value)
		r.holdsVerb = r.holdsVerb || r.mayDestroy(value.spelling())
	}
}

// expand returns the words that w may become. A variable that stands alone may
// hold any value that the script gave it before, or another.
func (r *scriptReader) expand(w *syntax.Word) *Node {
	word := r.word(w)
	parts, quoted := w.Parts, false
	if inner, ok := parts[0].(*syntax.DblQuoted); ok && len(parts) == 1 && len(inner.Parts) > 0 {
		parts, quoted = inner.Parts, true
	}
	param, ok := parts[0].(*syntax.ParamExp)
	if !ok || len(parts) > 1 || param.Param == nil {
		return word.node()
	}
	word.many = listed("@ *", param.Param.Value) || param.Index != nil
	values := r.variables[param.Param.Value]
	if param.Exp != nil && param.Exp.Word != nil && param.Exp.Op <= syntax.DefaultUnsetOrNull {
		values = append(slices.Clip(values), r.word(param.Exp.Word))
	}
	var choices []*Node
	for _, value := range values {
		if strings.Trim(value.spelling(), unknownMark) == "" {
			continue
		}
		if quoted && !word.many {
			choices = append(choices, Word{Pieces: value.Pieces}.node())
		} else {
			choices = append(choices, lineOf(fields(value)))
		}
	}
	return Alt(append(choices, word.node())...)
}
