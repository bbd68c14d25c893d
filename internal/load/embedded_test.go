package load

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestEmbeddedFiles(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"go.mod":        {Data: []byte("module example.com/m\n\ngo 1.24\n")},
		"db/db.go":      {Data: []byte("package db\n\nimport _ \"embed\"\n\n//go:embed up.sql\nvar up string\n")},
		"db/up.sql":     {},
		"db/unused.sql": {},
	})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := EmbeddedFiles(t.Context(), dir); err != nil || len(got) != 1 || got[0] != filepath.Join(dir, "db", "up.sql") {
		t.Errorf("got %q, %v", got, err)
	}
}
