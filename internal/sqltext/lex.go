package sqltext

import (
	"strings"

	"github.com/DataDog/go-sqllexer"
)

// readings returns the tokens of text for each dialect that may have been meant.
// Dialects differ on where a string or a comment ends only at "\" and "#".
func readings(text string) []tokens {
	standard, closed := lex(text, 0, sqllexer.DBMSPostgres)
	if !strings.ContainsAny(text, `\#`) {
		return []tokens{standard}
	}
	switch mysql, mysqlClosed := lex(text, 0, sqllexer.DBMSMySQL); {
	case closed == mysqlClosed:
		return []tokens{standard, mysql}
	case mysqlClosed:
		return []tokens{mysql}
	}
	return []tokens{standard}
}

// lex returns the tokens of text, which starts at base in the script, and
// whether its last string is closed.
func lex(text string, base int, dialect sqllexer.DBMSType) (ts tokens, closed bool) {
	// The lexer sees a copy of the same length, with a name for each hole.
	masked := strings.NewReplacer(Hole, "_x_", "\ufeff", "   ", "\x00", " ", "`", `"`).Replace(text)
	lexer := sqllexer.New(masked, sqllexer.WithDBMS(dialect))
	closed = true
	for offset := 0; offset < len(text); {
		scanned := lexer.Scan()
		if scanned.Value == "" {
			break
		}
		t := token{text: text[offset:min(offset+len(scanned.Value), len(text))], offset: base + offset}
		offset += len(scanned.Value)
		switch scanned.Type {
		case sqllexer.MULTILINE_COMMENT:
			if code, ok := strings.CutPrefix(t.text, "/*!"); ok { // MySQL runs it
				code = strings.TrimLeft(code, "0123456789")
				inner, _ := lex(strings.TrimSuffix(code, "*/"), t.offset+len(t.text)-len(code), dialect)
				ts = append(ts, inner...)
			}
		case sqllexer.SPACE, sqllexer.COMMENT:
		default:
			closed = closed && scanned.Type != sqllexer.INCOMPLETE_STRING && scanned.Type != sqllexer.ERROR
			t.kind = kindOf(scanned)
			ts = ts.with(t)
		}
	}
	return ts, closed
}

func kindOf(t *sqllexer.Token) kind {
	switch {
	case t.Value[0] == '"':
		return quotedName
	case t.Type == sqllexer.STRING, t.Type == sqllexer.INCOMPLETE_STRING, t.Type == sqllexer.NUMBER:
		return literal
	case t.Type == sqllexer.DOLLAR_QUOTED_STRING, t.Type == sqllexer.DOLLAR_QUOTED_FUNCTION:
		return body
	case t.Type == sqllexer.POSITIONAL_PARAMETER, t.Type == sqllexer.BIND_PARAMETER, t.Value == "?", t.Value[0] == '$':
		return placeholder
	case isWordByte(t.Value[0]), t.Value[0] >= 0x80:
		return word
	}
	return symbol
}

// with appends t, and mends what the lexer cuts elsewhere than a reader would.
func (ts tokens) with(t token) tokens {
	last := ts.at(len(ts) - 1)
	touches := last.offset+len(last.text) == t.offset
	join := func(k kind) tokens {
		ts[len(ts)-1] = token{k, last.text + t.text, last.offset}
		return ts
	}
	before, endsInHole := strings.CutSuffix(t.text, Hole)
	switch {
	case t.kind == symbol && len(t.text) > 1 && strings.ContainsAny(t.text[len(t.text)-1:], ":%?") && t.text != "::": // id=:id
		cut := len(t.text) - 1
		ts = ts.with(token{symbol, t.text[:cut], t.offset})
		if t.text[cut] == '?' {
			return append(ts, token{placeholder, "?", t.offset + cut})
		}
		return append(ts, token{symbol, t.text[cut:], t.offset + cut})
	case touches && last.is(":") && t.kind == word, touches && last.text == "?" && t.kind == literal: // :name, ?1
		return join(placeholder)
	case touches && last.is("%", "#") && t.kind == word: // %s, #scratch
		return join(word)
	case touches && t.is("]") && last.kind == word && ts.at(len(ts)-2).is("[") && !ts.at(len(ts)-3).is("array"): // [name]
		return ts[:len(ts)-2].with(token{quotedName, "[" + last.text + "]", last.offset - 1})
	case touches && last.isName() && last.kind != placeholder && (t.is(".") || t.text[0] == '.' && t.kind == word): // "schema".
		return join(last.kind)
	case touches && last.isName() && strings.ContainsAny(last.text[len(last.text)-1:], "._%") && (t.isName() || t.is("%")): // events_%d
		return join(last.kind)
	case t.kind == word && endsInHole && before != "" && !strings.ContainsAny(before[len(before)-1:], "._"): // "FROM notes" + clause
		return append(ts.with(token{word, before, t.offset}), token{word, Hole, t.offset + len(before)})
	}
	return append(ts, t)
}
