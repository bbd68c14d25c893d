package load

import (
	"context"
	"errors"
	"fmt"
	"go/build"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
)

// selectUnits applies the patterns. The go command cannot: it does not match a
// package that only builds elsewhere.
func (w *Workspace) selectUnits(ctx context.Context) error {
	patterns := w.opts.Patterns
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	var errs []error
	entire := make(map[*Unit]bool)
	for _, pattern := range patterns {
		if u, file := w.namedFile(pattern); file != nil {
			u.Selected, u.Named = true, append(u.Named, file)
			continue
		}
		units, err := w.match(ctx, pattern)
		if err == nil && len(units) == 0 {
			err = fmt.Errorf("pattern %q matches no first-party package%s", pattern, w.whyNoMatch(pattern))
		}
		errs = append(errs, err)
		for _, u := range units {
			u.Selected, entire[u] = true, true
		}
	}
	for u := range entire {
		u.Named = nil
	}
	return errors.Join(errs...)
}

func (w *Workspace) namedFile(pattern string) (*Unit, *flow.File) {
	if !strings.HasSuffix(pattern, ".go") {
		return nil, nil
	}
	name := w.absolute(pattern)
	if u := w.addHidden(filepath.Dir(name)); u != nil {
		if i := slices.IndexFunc(u.Files, func(f *flow.File) bool { return f.Path == name }); i >= 0 {
			return u, u.Files[i]
		}
	}
	return nil, nil
}

func (w *Workspace) match(ctx context.Context, pattern string) ([]*Unit, error) {
	if pattern == "all" || pattern == "work" {
		pattern = "..."
	}
	fixed, rest, wild := strings.Cut(filepath.ToSlash(pattern), "...")
	if wild {
		fixed, rest = path.Dir(fixed+"x"), fixed[strings.LastIndex(fixed, "/")+1:]+"..."+rest
	}
	local := build.IsLocalImport(filepath.ToSlash(pattern)) || filepath.IsAbs(pattern)
	dir := w.dirOf(fixed)
	if local {
		dir = w.absolute(fixed)
	}
	if !wild {
		if u := w.addHidden(dir); u != nil {
			return []*Unit{u}, nil
		}
	} else if t := w.treeOf(dir); t != nil && dir != t.Dir && isDir(dir) {
		if err := w.walk(ctx, t, dir); err != nil { // it may lie where ./... does not go
			return nil, err
		}
	}
	matches := compilePattern(strings.TrimSuffix(pattern, "/"))
	if local {
		matches = compilePattern(path.Join(filepath.ToSlash(dir), rest))
	}
	return slices.DeleteFunc(slices.Clone(w.units), func(u *Unit) bool {
		if local {
			return !matches.MatchString(filepath.ToSlash(u.Dir))
		}
		return !matches.MatchString(u.Path)
	}), nil
}

// compilePattern lets "..." match any text, and "x/..." match x too.
func compilePattern(pattern string) *regexp.Regexp {
	expr := regexp.QuoteMeta(strings.ToValidUTF8(pattern, "\uFFFD"))
	if stem, ok := strings.CutSuffix(expr, `/\.\.\.`); ok {
		expr = stem + `(/.*)?`
	}
	return regexp.MustCompile("^" + strings.ReplaceAll(expr, `\.\.\.`, ".*") + "$")
}

func (w *Workspace) absolute(name string) string {
	if filepath.IsAbs(name) {
		return respell(filepath.Clean(name), w.opts.Dir)
	}
	return filepath.Join(w.opts.Dir, name)
}

func (w *Workspace) whyNoMatch(pattern string) string {
	stem, _, _ := strings.Cut(pattern, "...")
	dir := w.absolute(stem)
	for _, nested := range w.nested {
		if _, ok := within(nested, dir); ok {
			return fmt.Sprintf(": %s is a module of its own, so run there or add it to go.work", nested)
		}
	}
	switch local := build.IsLocalImport(pattern) || filepath.IsAbs(pattern); {
	case strings.HasSuffix(pattern, ".go"):
		return ": there is no such file in the module"
	case local && !isDir(dir):
		return ": there is no such directory"
	case !local && stem != "" && isDir(dir):
		return fmt.Sprintf(": for the directory, write %q", "./"+pattern)
	}
	return ""
}
