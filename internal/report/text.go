package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/destructlint/destructlint/internal/site"
)

// A style is the parameters of an ANSI colour sequence.
type style string

const (
	bold    style = "1"
	red     style = "1;31"
	green   style = "1;32"
	yellow  style = "1;33"
	blue    style = "1;34"
	cyan    style = "1;36"
	warning style = "1;37;41"
)

// A page is text in the making. No line of it opens with foreign text, which a
// GitHub runner could take for a command.
type page struct {
	Options
	text strings.Builder
}

func (p *page) linef(format string, args ...any) {
	fmt.Fprintf(&p.text, format+"\n", args...)
}

func (p *page) blank() { p.text.WriteByte('\n') }

func (p *page) paint(s style, text string) string {
	if !p.Color {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func (p *page) writeTo(w io.Writer) error {
	_, err := io.WriteString(w, p.text.String())
	return err
}

func checkText(r *site.Report, o Options) *page {
	p := &page{Options: o}
	for _, f := range findings(r, o) {
		p.finding(f)
	}
	p.summary(r)
	p.verdict(r.Outcome(), tally(r))
	return p
}

func (p *page) finding(f finding) {
	label, accent := red, red
	switch f.level {
	case levelHazard:
		label, accent = warning, yellow
	case levelWarning:
		label, accent = yellow, yellow
	case levelNote:
		label, accent = cyan, cyan
	}
	p.linef("%s: %s", p.paint(label, string(f.level)+"["+printable(f.code)+"]"), p.paint(bold, printable(f.title)))
	number := strconv.Itoa(f.line)
	margin := strings.Repeat(" ", len(number))
	if f.file != "" {
		p.linef("%s%s %s", margin, p.paint(blue, "-->"), printable(p.place(f)))
	}
	if f.site != nil && f.site.Source != "" {
		line, marks := excerpt(f.site)
		p.linef("%s %s", p.paint(blue, number+" |"), line)
		p.linef("%s %s %s", margin, p.paint(blue, "|"), p.paint(accent, marks))
	}
	aside := func(label, text string) { p.linef("%s %s %s", margin, p.paint(blue, "= "+label+":"), text) }
	if f.account.Risk != "" {
		p.account(f.site, aside)
	}
	for _, n := range f.notes {
		aside("note", printable(n.String()))
	}
	if f.help != "" {
		aside("help", printable(f.help))
	}
	for _, s := range f.steps {
		aside(s.purpose, p.paint(bold, s.command))
	}
	p.blank()
}

func (o Options) place(f finding) string {
	file := o.fromDir(f.file)
	switch {
	case f.site != nil:
		return fmt.Sprintf("%s:%d:%d", file, f.line, f.site.Column)
	case f.line > 0:
		return fmt.Sprintf("%s:%d", file, f.line)
	}
	return file
}
