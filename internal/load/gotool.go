package load

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/modfile"
)

// goTool asks the go command for metadata.
type goTool struct {
	dir   string
	env   []string
	flags []string // for go list
	vars  struct{ GOMOD, GOWORK, GOFLAGS, GOROOT, GOVERSION string }
}

// overlayFlag matches the flag with a value, in any spelling that GOFLAGS allows.
var overlayFlag = regexp.MustCompile(`(^|\s)["']?--?overlay=[^\s"']`)

func newGoTool(ctx context.Context, dir string, env []string) (*goTool, error) {
	if info, err := os.Stat(dir); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s is not a directory", dir)
	}
	if env == nil {
		env = os.Environ()
	}
	t := &goTool{dir: dir, env: env}
	out, err := t.run(ctx, nil, "env", "-json", "GOMOD", "GOWORK", "GOFLAGS", "GOROOT", "GOVERSION")
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(out, &t.vars); err != nil {
		return nil, fmt.Errorf("go env: %w", err)
	}
	if t.vars.GOWORK == "off" {
		t.vars.GOWORK = ""
	}
	switch {
	case t.vars.GOMOD == "":
		return nil, errors.New("modules are turned off: unset GO111MODULE")
	case t.vars.GOMOD == os.DevNull && t.vars.GOWORK == "":
		return nil, fmt.Errorf("%s is not in a Go module: there is no go.mod in it or above it", dir)
	case overlayFlag.MatchString(t.vars.GOFLAGS):
		return nil, errors.New("GOFLAGS has -overlay, so go would compile other files than those on disk, which destructlint reads: " +
			"take the flag out of GOFLAGS for this run")
	case strings.Contains(t.vars.GOFLAGS, "-mod=mod"):
		t.flags = []string{"-mod=readonly"} // or go would edit go.mod and go.sum
	}
	return t, nil
}

func (t *goTool) run(ctx context.Context, env []string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.WaitDelay = t.dir, time.Second
	// PWD keeps the spelling of a directory that is reached through a link.
	cmd.Env = slices.Concat(t.env, env, []string{"PWD=" + t.dir})
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("the go command is not on PATH: it is needed to find packages")
	case err != nil:
		cause := strings.TrimPrefix(strings.TrimSpace(stderr.String()), "go: ")
		return nil, fmt.Errorf("go %s: %s", args[0], cmp.Or(cause, err.Error()))
	}
	return out, nil
}

// list runs go list. In a workspace go adds to go.work.sum even when it is told
// to be read-only, so it is given a copy of go.work that lies elsewhere.
func (t *goTool) list(ctx context.Context, env []string, args ...string) ([]byte, error) {
	args = slices.Concat([]string{"list"}, t.flags, args)
	work := t.relocatedWork()
	if work == nil {
		return t.run(ctx, env, args...)
	}
	scratch, err := os.MkdirTemp("", "destructlint-work-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	sums, _ := os.ReadFile(t.vars.GOWORK + ".sum") // most workspaces have none
	name := filepath.Join(scratch, "go.work")
	if err := errors.Join(os.WriteFile(name, work, 0o600), os.WriteFile(filepath.Join(scratch, "go.work.sum"), sums, 0o600)); err != nil {
		return nil, err
	}
	return t.run(ctx, append(slices.Clip(env), "GOWORK="+name), args...)
}

// relocatedWork returns go.work with absolute paths. It is nil if go should use
// the file in place: to report its faults, or to find the vendor directory.
func (t *goTool) relocatedWork() []byte {
	dir := filepath.Dir(t.vars.GOWORK)
	data, err := os.ReadFile(t.vars.GOWORK)
	if err != nil || isWorkspaceVendor(dir) {
		return nil
	}
	work, err := modfile.ParseWork(t.vars.GOWORK, data, nil)
	if err != nil {
		return nil
	}
	anchor := func(line *modfile.Line, path string) {
		if !filepath.IsAbs(path) {
			line.Token[len(line.Token)-1] = modfile.AutoQuote(filepath.Join(dir, path))
		}
	}
	for _, use := range work.Use {
		anchor(use.Syntax, use.Path)
	}
	for _, replace := range work.Replace {
		if replace.New.Version == "" {
			anchor(replace.Syntax, replace.New.Path)
		}
	}
	return modfile.Format(work.Syntax)
}

func isWorkspaceVendor(dir string) bool {
	data, _ := os.ReadFile(filepath.Join(dir, "vendor", "modules.txt"))
	return bytes.HasPrefix(data, []byte("## workspace"))
}

// decodeAll decodes the stream of JSON values that go list prints.
func decodeAll[T any](out []byte, err error) ([]T, error) {
	var values []T
	for decoder := json.NewDecoder(bytes.NewReader(out)); err == nil && decoder.More(); {
		var value T
		err = decoder.Decode(&value)
		values = append(values, value)
	}
	return values, err
}

type listedModule struct{ Path, Dir, GoVersion string }

func (t *goTool) modules(ctx context.Context) ([]listedModule, error) {
	return decodeAll[listedModule](t.list(ctx, nil, "-m", "-json=Path,Dir,GoVersion"))
}

type listedPackage struct {
	ImportPath, Dir string
	Module          listedModule
	Error           struct{ Err string }
}

// packages describes the packages and their dependencies on the host.
func (t *goTool) packages(ctx context.Context, env, paths []string) ([]listedPackage, error) {
	args := append([]string{"-e", "-deps", "-json=ImportPath,Dir,Module,Error", "--"}, paths...)
	return decodeAll[listedPackage](t.list(ctx, env, args...))
}

// host asks for the configuration that go would build, with the tags of GOFLAGS.
func (t *goTool) host(ctx context.Context) (*host, error) {
	const format = `{{with context}}{{.GOOS}} {{.GOARCH}} {{.Compiler}} {{if .CgoEnabled}}cgo{{end}} ` +
		`{{join .BuildTags " "}} {{join .ToolTags " "}} {{join .ReleaseTags " "}}{{end}}`
	out, err := t.list(ctx, nil, "-e", "-find", "-f", format, "unsafe")
	if err != nil {
		return nil, err
	}
	words := strings.Fields(string(out))
	if len(words) < 3 {
		return nil, fmt.Errorf("go list described no build: %q", out)
	}
	h := &host{port: port{words[0], words[1]}, tags: make(map[string]bool)}
	for _, tag := range words[2:] {
		h.tags[tag] = true
	}
	return h, nil
}
