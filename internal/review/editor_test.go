package review

import (
	"strings"
	"testing"

	"github.com/destructlint/destructlint/internal/site"
)

func TestEditorCommand(t *testing.T) {
	for editor, want := range map[string]string{
		"vim":                 "vim|+7|/src/a b.go",
		"emacsclient -t":      "emacsclient|-t|+7|/src/a b.go",
		"code --wait":         "code|--wait|--goto|/src/a b.go:7",
		"'/my apps/subl' -w":  "/my apps/subl|-w|/src/a b.go:7",
		"goland.sh":           "goland.sh|--line|7|/src/a b.go",
		"":                    "no editor is named; set EDITOR",
		"vim 'without an end": "is no command",
	} {
		env := map[string]string{"EDITOR": editor}
		words, err := editorCommand(func(name string) string { return env[name] }, site.Span{File: "/src/a b.go", Line: 7})
		if got := strings.Join(words, "|"); got != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %q, %v; want %q", editor, got, err, want)
		}
	}
}
