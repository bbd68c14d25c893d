package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

const forbidigoOnly = `version: "2"
run:
  tests: false
  allow-parallel-runners: true
linters:
  default: none
  enable: [forbidigo]
  settings:
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^os\.(RemoveAll|Remove|Rename)$
`

// A scenario is a program in a given state of the caches.
type scenario string

const (
	oursCold   scenario = "destructlint, host, empty build cache"
	oursWarm   scenario = "destructlint, host"
	oursAll    scenario = "destructlint, all platforms and tests"
	peerCold   scenario = "forbidigo, empty build cache"
	peerWarm   scenario = "forbidigo, warm build cache"
	peerCached scenario = "forbidigo, its own result cache"
)

// A cost is that of a process and its children.
type cost struct {
	cpu, wall time.Duration
	memory    int64 // the peak of the largest process in bytes, or 0 if unknown
}

type bench struct {
	options
	scratch  string
	progress io.Writer
	caches   int
}

func (b *bench) peerConfig() string { return filepath.Join(b.scratch, "golangci.yml") }

// emptyCache names a directory that its user will create.
func (b *bench) emptyCache() string {
	b.caches++
	return filepath.Join(b.scratch, fmt.Sprint("cache", b.caches))
}

// A step is one run. If it has no scenario, it only warms the build cache.
type step struct {
	scenario scenario
	command  []string
	env      []string
}

// steps lets the programs take turns, so that a busy moment does not favour one.
func (b *bench) steps() []step {
	all := []string{b.ours, "check", "./..."}
	host := slices.Concat(all, []string{"--platforms", "host", "--tests=false"})
	peer := []string{b.peer, "run", "--config", b.peerConfig(), "./..."}

	var steps []step
	var warm []string
	first := step{command: peer}
	if b.cold {
		for range b.runs {
			steps = append(steps, step{oursCold, host, []string{"GOCACHE=" + b.emptyCache()}})
		}
		warm, first.scenario = []string{"GOCACHE=" + b.emptyCache()}, peerCold
	}
	withResultCache := func() []string { return append(slices.Clip(warm), "GOLANGCI_LINT_CACHE="+b.emptyCache()) }
	first.env = withResultCache()
	steps = append(steps, first)
	for range b.runs {
		env := withResultCache()
		steps = append(steps, step{oursWarm, host, warm}, step{oursAll, all, warm}, step{peerWarm, peer, env}, step{peerCached, peer, env})
	}
	return slices.DeleteFunc(steps, func(s step) bool { return s.command[0] == "" })
}

func (b *bench) measureAll(ctx context.Context) (map[scenario]cost, error) {
	samples := make(map[scenario][]cost)
	for _, s := range b.steps() {
		name := cmp.Or(s.scenario, "warming the build cache")
		fmt.Fprintln(b.progress, name)
		c, err := b.measure(ctx, s)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		samples[s.scenario] = append(samples[s.scenario], c)
	}
	medians := make(map[scenario]cost)
	for s, costs := range samples {
		slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.cpu, b.cpu) })
		medians[s] = costs[len(costs)/2]
	}
	return medians, nil
}

func (b *bench) measure(ctx context.Context, s step) (cost, error) {
	cmd := exec.CommandContext(ctx, s.command[0], s.command[1:]...)
	var output bytes.Buffer
	cmd.Dir, cmd.Stdout, cmd.Stderr = b.dir, &output, &output
	cmd.Env = append(cmd.Environ(), s.env...)
	start := time.Now()
	err := cmd.Run()
	wall := time.Since(start)
	// Both exit with 1 for findings. Any other failure may have cut the work short.
	if state := cmd.ProcessState; err != nil && (state == nil || state.ExitCode() != 1) {
		return cost{}, fmt.Errorf("%w\n%s", err, output.Bytes()[max(0, output.Len()-2000):])
	}
	return costOf(cmd.ProcessState, wall), nil
}

func costOf(state *os.ProcessState, wall time.Duration) cost {
	return cost{cpu: state.UserTime() + state.SystemTime(), wall: wall, memory: peakMemory(state)}
}
