package main

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestReportGivesRatios(t *testing.T) {
	var out strings.Builder
	err := report(&out, "m", map[scenario]cost{
		oursWarm: {cpu: 2 * time.Second, wall: time.Second, memory: 200e6},
		peerWarm: {cpu: 20 * time.Second, wall: 5 * time.Second, memory: 800e6},
	})
	text := strings.Join(strings.Fields(out.String()), " ")
	for _, want := range []string{"destructlint, host 2.00 1.00 200", "warm build cache 0.100 0.200 0.250"} {
		if err != nil || !strings.Contains(text, want) {
			t.Errorf("error %v; no %q in:\n%s", err, want, &out)
		}
	}
}

// A run that inherits a cache by mistake would look faster than it is.
func TestStepsGetTheCachesTheyClaim(t *testing.T) {
	b := &bench{options: options{ours: "ours", peer: "peer", runs: 2, cold: true}}
	used := make(map[string]bool)
	want := map[scenario][]bool{ // whether the build cache, and the result cache, were used before
		oursCold: {false}, oursWarm: {true}, oursAll: {true},
		peerCold: {false, false}, peerWarm: {true, false}, peerCached: {true, true},
	}
	for _, s := range b.steps() {
		var got []bool
		for _, cache := range s.env {
			got, used[cache] = append(got, used[cache]), true
		}
		if !slices.Equal(got, want[s.scenario]) {
			t.Errorf("%s: caches %v were used before: %v", s.scenario, s.env, got)
		}
	}
}
