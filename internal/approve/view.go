package approve

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/destructlint/destructlint/internal/site"
)

// A View is where the user stands, and how the plan is shown there.
type View struct {
	Dir     string // the working directory, absolute
	Command string // "destructlint", with the -C that the user gave
	DryRun  bool
}

func relative(base, file string) string {
	if rel, err := filepath.Rel(base, file); err == nil {
		file = rel
	}
	return filepath.ToSlash(file)
}

func (v View) place(file string, line int) string {
	switch {
	case file == "":
		return "error"
	case line == 0:
		return printable(relative(v.Dir, file))
	}
	return v.place(file, 0) + ":" + strconv.Itoa(line)
}

func (v View) describe(s *site.Site) string {
	return fmt.Sprintf("%s:%d %s %s", v.place(s.File, s.Line), s.Column, s.Rule, printable(s.Call))
}

func (v View) describeAll(sites []*site.Site) []string {
	var all []string
	for _, s := range sites {
		all = append(all, fmt.Sprintf("%s (%s)", v.describe(s), s.Status))
	}
	return all
}

// printable quotes text that could otherwise break its line or steer a terminal.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		return strconv.QuoteToGraphic(text)
	}
	return text
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}
