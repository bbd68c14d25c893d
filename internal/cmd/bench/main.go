// Bench runs destructlint and golangci-lint's forbidigo side by side, and prints
// what each costs.
//
//	go run ./internal/cmd/bench -peer /path/to/golangci-lint
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
)

type options struct {
	ours, peer, dir string
	runs            int
	cold            bool
}

func main() {
	var opts options
	flag.StringVar(&opts.peer, "peer", "", "the golangci-lint `binary`; without it only destructlint is measured")
	flag.StringVar(&opts.ours, "destructlint", "", "the destructlint `binary` (default: built from this checkout)")
	flag.StringVar(&opts.dir, "dir", "", "the `module` to lint (default $GOROOT/src/cmd)")
	flag.IntVar(&opts.runs, "runs", 3, "print the median of `n` runs; the peer runs once with an empty build cache")
	flag.BoolVar(&opts.cold, "cold", true, "start from an empty build cache, which takes the peer minutes")
	flag.Parse()
	if flag.NArg() > 0 || opts.runs < 1 {
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, opts, os.Stdout, os.Stderr)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, opts options, stdout, stderr io.Writer) (err error) {
	scratch, err := os.MkdirTemp("", "destructlint-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	b := &bench{options: opts, scratch: scratch, progress: stderr}
	if err := b.prepare(ctx); err != nil {
		return err
	}
	results, err := b.measureAll(ctx)
	if err != nil {
		return err
	}
	return report(stdout, b.dir, results)
}

// prepare fills in the defaults, and makes the programs' paths absolute.
func (b *bench) prepare(ctx context.Context) error {
	if b.dir == "" {
		root, err := exec.CommandContext(ctx, "go", "env", "GOROOT").Output()
		if err != nil {
			return fmt.Errorf("go env: %w", err)
		}
		b.dir = filepath.Join(strings.TrimSpace(string(root)), "src", "cmd")
	}
	if b.ours == "" {
		b.ours = filepath.Join(b.scratch, "destructlint.exe") // Windows needs the suffix, and others do not mind it
		build := exec.CommandContext(ctx, "go", "build", "-o", b.ours, "github.com/destructlint/destructlint/cmd/destructlint")
		if out, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("go build: %w\n%s", err, out)
		}
	}
	for _, program := range []*string{&b.ours, &b.peer} {
		if *program == "" {
			continue
		}
		found, err := exec.LookPath(*program)
		if err != nil {
			return err
		}
		if *program, err = filepath.Abs(found); err != nil {
			return err
		}
	}
	return os.WriteFile(b.peerConfig(), []byte(forbidigoOnly), 0o600)
}
