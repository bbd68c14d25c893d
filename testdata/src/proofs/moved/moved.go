// Package moved changes its working directory.
package moved

import (
	"os"

	"example.com/proofs/safe"
)

type build struct{ out string }

func start(out string) *build {
	if os.Mkdir(out, 0o700) != nil {
		return nil
	}
	return &build{out: out}
}

func enter(dir string) { os.Chdir(dir) }

func (b *build) finish() { os.RemoveAll(b.out) } // census: fs.remove-all violation

func checkedElsewhere(dir string) {
	if safe.Verify("out") == nil {
		enter(dir)
		os.RemoveAll("out") // census: fs.remove-all violation
	}
}

func secondVerdict(p string) {
	if _, existed := safe.Probe(p); existed {
		os.Remove(p) // census: fs.remove violation
	}
	if ours, _ := safe.Probe(p); ours {
		os.Remove(p) // census: fs.remove routed
	}
}
