package hazard

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/hazard/sim"
	"github.com/destructlint/destructlint/internal/rules"
)

// emptyBase finds a path that starts from nothing, and so lies in the working
// directory or at the root of the file system.
//
//	os.RemoveAll(filepath.Join(os.Getenv("APP_HOME"), "src"))
func emptyBase(s *site) string {
	if s.Rule.Family() == rules.Git {
		for _, dir := range s.Targets {
			for _, v := range values(s.shaped(), dir) {
				if v.Blank != "" && v.Text == "" && s.runs(s.shaped()) && !strings.Contains(v.Blank, sim.Unassigned) {
					return fmt.Sprintf("The directory may be empty (%s), and then git discards work in whatever checkout the program was started in.", v.Blank)
				}
			}
		}
	}
	if writes(s.Effect) {
		return ""
	}
	for _, word := range s.scripted() {
		if word.base == nil || !strings.HasPrefix(word.rest, "/") {
			continue
		}
		for _, v := range values(s.shaped(), word.base) {
			if v.Blank != "" && v.Text == "" && s.runs(s.shaped()) {
				return fmt.Sprintf("The base of the path may be empty (%s), and then this deletes %s.", v.Blank, place(word.rest))
			}
		}
	}
	for _, target := range s.files() {
		for _, v := range values(s.shaped(), target) {
			if v.Kind == sim.Text && v.Blank != "" && (v.Text != "" || s.Normalized && s.Recursive) && s.runs(s.shaped()) && !s.missesHarmlessly(v) {
				return fmt.Sprintf("The base of the path may be empty (%s), and then this deletes %s.", v.Blank, place(v.Text))
			}
		}
		if setting := s.unsetSetting(target); setting != "" {
			return fmt.Sprintf("If %s is not set, the path resolves to the working directory, and this deletes all of it.", setting)
		}
	}
	return ""
}

// missesHarmlessly reports whether an empty base leaves a path that is most unlikely to
// name anything of value: a single file, a hidden directory, or one deep below.
func (s *site) missesHarmlessly(v sim.Value) bool {
	rest := strings.TrimPrefix(v.Text, "/")
	return s.byStructure && rest != "" && (!s.Recursive || s.isSpare() || rest[0] == '.' && rest != "." || strings.Count(rest, "/") > 1)
}

func place(path string) string {
	if strings.HasPrefix(path, "/") {
		return "from the root of the file system"
	}
	return "from the working directory"
}

// unsetSetting names a field that, left empty, Abs or Clean turns into the
// working directory.
func (s *site) unsetSetting(target ast.Expr) string {
	for _, path := range pathsOf(s.shaped(), target) {
		symbol, _ := s.session.Symbol(path)
		if !s.Recursive || symbol.Origin != sim.Setting && symbol.Origin != sim.Input {
			continue
		}
		trace := s.walk(sim.Scenario{Symbolic: path, Is: ""})
		if s.runs(trace) && slices.ContainsFunc(values(trace, target), func(v sim.Value) bool { return v.Assumed && s.shared(v.Text) != "" }) {
			return symbol.Label
		}
	}
	return ""
}
