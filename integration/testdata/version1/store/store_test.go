package store

import (
	"os"
	"path/filepath"
	"testing"
)

func TestNothing(t *testing.T) {
	t.Skip("lint fixtures are never run")
	os.RemoveAll(filepath.Dir(os.Getenv("FIXTURE")))
}
