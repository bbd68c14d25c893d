package sharedroot

import (
	"os"
	"testing"
)

func isolate(t *testing.T) {
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) }) // census: hazard.shared-root violation
}
