package load

import (
	"context"
	"path/filepath"
	"strings"
)

// EmbeddedFiles returns the files that the packages of the module in dir embed.
func EmbeddedFiles(ctx context.Context, dir string) ([]string, error) {
	tool, err := newGoTool(ctx, dir, nil)
	if err != nil {
		return nil, err
	}
	const eachFile = "{{range .EmbedFiles}}{{$.Dir}}/{{.}}\n{{end}}"
	out, err := tool.list(ctx, nil, "-e", "-find", "-f", eachFile, "./...")
	var paths []string
	for line := range strings.Lines(string(out)) {
		paths = append(paths, filepath.Clean(strings.TrimSuffix(line, "\n")))
	}
	return paths, err
}
