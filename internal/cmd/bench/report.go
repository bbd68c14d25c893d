package main

import (
	"fmt"
	"io"
	"runtime"
	"text/tabwriter"
)

var comparisons = []struct {
	name       string
	ours, peer scenario
}{
	{"both with an empty build cache", oursCold, peerCold},
	{"both with a warm build cache", oursWarm, peerWarm},
	{"all platforms and tests, to its one warm", oursAll, peerWarm},
	{"no cache, to its result cache", oursWarm, peerCached},
}

func report(out io.Writer, dir string, costs map[scenario]cost) error {
	w := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintf(w, "%s on %s/%s, %d processors\n\n", dir, runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	fmt.Fprintln(w, "run\tCPU s\twall s\tpeak MB")
	for _, s := range []scenario{oursCold, oursWarm, oursAll, peerCold, peerWarm, peerCached} {
		if c, ok := costs[s]; ok {
			fmt.Fprintf(w, "%s\t%.2f\t%.2f\t%s\n", s, c.cpu.Seconds(), c.wall.Seconds(), quotient(c.memory, 1e6, 0))
		}
	}
	heading := "\ndestructlint / forbidigo\tCPU\twall\tmemory\n"
	for _, c := range comparisons {
		ours := costs[c.ours]
		if peer, ok := costs[c.peer]; ok {
			fmt.Fprintf(w, "%s%s\t%s\t%s\t%s\n", heading, c.name,
				quotient(ours.cpu, peer.cpu, 3), quotient(ours.wall, peer.wall, 3), quotient(ours.memory, peer.memory, 3))
			heading = ""
		}
	}
	return w.Flush()
}

func quotient[N ~int64](a, b N, digits int) string {
	if a == 0 || b == 0 {
		return "-"
	}
	return fmt.Sprintf("%.*f", digits, float64(a)/float64(b))
}
