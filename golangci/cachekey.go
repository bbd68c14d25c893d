package golangci

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/destructlint/destructlint/internal/policyfile"
	"github.com/destructlint/destructlint/internal/scan"
	"github.com/destructlint/destructlint/internal/site"
)

// cacheKey digests everything outside a package and its imports that can change
// the package's verdict.
func cacheKey(ctx context.Context) (string, error) {
	modules, err := mainModules(ctx)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	// A plugin built from a clone has no version, so know it by its binary.
	if path, err := os.Executable(); err == nil {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintln(hash, info.Size(), info.ModTime().UnixNano())
		}
	}
	for _, module := range modules {
		if err := describe(ctx, hash, module); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:12]), nil
}

func describe(ctx context.Context, w io.Writer, module site.Module) (err error) {
	if module.Policy, module.Text, err = policyfile.Read(module.Dir); err != nil {
		return err
	}
	fmt.Fprintf(w, "%q %q\n", module.Dir, module.Text)
	now := time.Now()
	for _, entry := range module.Policy.Entries {
		fmt.Fprintln(w, entry.Expired(now))
	}
	problems, err := scan.PolicyProblems(ctx, module)
	for _, p := range problems {
		if p.Kind.IsError() {
			return fmt.Errorf("%s:%d: %s", p.File, p.Line, p.Message)
		}
		fmt.Fprintf(w, "%q\n", p.Message)
	}
	return err
}

func mainModules(ctx context.Context) ([]site.Module, error) {
	var stderr bytes.Buffer
	list := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Path}} {{.Dir}}")
	list.Stderr = &stderr
	out, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("go list -m: %w: %s", err, bytes.TrimSpace(stderr.Bytes()))
	}
	var modules []site.Module
	for line := range strings.Lines(string(out)) {
		path, dir, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " ")
		if dir == "" {
			return nil, fmt.Errorf("the working directory is in no Go module, so its policy cannot be found")
		}
		modules = append(modules, site.Module{Path: path, Dir: dir})
	}
	return modules, nil
}
