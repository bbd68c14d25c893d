package base

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/destructlint/destructlint/internal/diff"
)

// surround gives the copy what a build needs and no commit holds, and returns
// its value of GOWORK. Whatever cannot be supplied shows later, as a base that
// does not load.
func (c *checkout) surround(ctx context.Context, dir string) (string, error) {
	if err := c.copyIgnored(ctx); err != nil {
		return "", err
	}
	for _, moduleDir := range c.moduleDirs() {
		text, _ := os.ReadFile(filepath.Join(moduleDir, "go.mod"))
		if mod, err := modfile.Parse("go.mod", text, nil); err == nil {
			c.linkReplacements(moduleDir, mod.Replace)
		}
	}
	cmd := exec.CommandContext(ctx, "go", "env", "GOWORK")
	cmd.Dir, cmd.Env = dir, append(c.env, "PWD="+dir)
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go env GOWORK: %w", err)
	}
	work := strings.TrimSpace(string(out))
	if work == "" {
		work = c.deletedWorkFile(dir)
	}
	if work == "off" {
		return work, nil
	}
	return c.writeWorkFile(work)
}

// copyIgnored copies the Go code that git ignores, which is mostly generated or
// vendored. The base has no version of its own, and may not build without it.
func (c *checkout) copyIgnored(ctx context.Context) error {
	out, err := c.output(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", "*.go", "*vendor/modules.txt")
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(c.copyOf(c.root))
	if err != nil {
		return err
	}
	defer root.Close()
	for _, name := range records(out) {
		if strings.Contains("/"+name, "/.") { // such as a module cache, which the go command would not enter
			continue
		}
		if text, err := os.ReadFile(filepath.Join(c.root, name)); err == nil {
			_ = create(root, name, bytes.NewReader(text)) // the base may have a link or a file where this needs a directory
		}
	}
	return nil
}

// linkReplacements lets relative replace directives lead out of the repository.
func (c *checkout) linkReplacements(dir string, replacements []*modfile.Replace) {
	for _, r := range replacements {
		link := filepath.Join(dir, r.New.Path)
		if r.New.Version != "" || filepath.IsAbs(r.New.Path) || !diff.Within(link, c.temp) || diff.Within(link, c.copyOf(c.root)) {
			continue
		}
		// Through a root, so that no link is ever made by way of an earlier one.
		if root, err := os.OpenRoot(c.temp); err == nil {
			name := filepath.ToSlash(diff.Move(link, c.temp, "."))
			_ = root.MkdirAll(path.Dir(name), 0o700)
			_ = root.Symlink(c.originalOf(link), name)
			root.Close()
		}
	}
}

// deletedWorkFile returns the go.work that only the base has above dir, or "off".
func (c *checkout) deletedWorkFile(dir string) string {
	for ; diff.Within(dir, c.root) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		work := filepath.Join(dir, "go.work")
		if _, err := os.Stat(c.copyOf(work)); err == nil {
			return work
		}
	}
	return "off"
}

// writeWorkFile returns a go.work for the copy: the base's own if it has one.
// An untracked one, or one above the repository, is rewritten to use the
// copy's modules, less those that the base does not have yet.
func (c *checkout) writeWorkFile(original string) (string, error) {
	dest, dir := c.copyOf(original), filepath.Dir(original)
	text, err := os.ReadFile(dest)
	committed := err == nil
	if !committed {
		if text, err = os.ReadFile(original); err != nil {
			return "", err
		}
	}
	work, err := modfile.ParseWork(original, text, nil)
	if err != nil {
		return "", err
	}
	c.linkReplacements(filepath.Dir(dest), work.Replace)
	var uses []*modfile.Use
	local := true
	for _, use := range work.Use {
		moduleDir := use.Path
		if !filepath.IsAbs(moduleDir) {
			moduleDir = filepath.Join(dir, moduleDir)
		}
		local = local && !filepath.IsAbs(use.Path) && diff.Within(moduleDir, c.root)
		if diff.Within(moduleDir, c.root) {
			moduleDir = c.copyOf(moduleDir)
		}
		if diff.IsModule(moduleDir) {
			uses = append(uses, &modfile.Use{Path: moduleDir})
		}
	}
	if committed && local {
		return dest, nil
	}
	work.SetUse(uses)
	work.Cleanup()
	return c.createWorkFile(original, modfile.Format(work.Syntax))
}

// createWorkFile writes beside the place of the original, so that its relative
// replacements hold, and brings its sums along.
func (c *checkout) createWorkFile(original string, text []byte) (string, error) {
	root, err := os.OpenRoot(c.temp)
	if err != nil {
		return "", err
	}
	defer root.Close()
	dest := filepath.Join(filepath.Dir(c.copyOf(original)), "destructlint-base.work")
	name := filepath.ToSlash(diff.Move(dest, c.temp, "."))
	if sums, err := os.ReadFile(original + ".sum"); err == nil {
		if err := create(root, name+".sum", bytes.NewReader(sums)); err != nil {
			return "", err
		}
	}
	return dest, create(root, name, bytes.NewReader(text))
}
