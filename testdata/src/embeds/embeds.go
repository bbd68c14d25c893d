// Package embeds has its sites in files that are not Go.
package embeds

import (
	"embed"
	"fmt"
	"os"
	"os/exec"
)

//go:embed scripts/reset.sh
var reset string

var (
	// The directive need not be the last comment.
	//
	//go:embed "migrations/*.sql" migrations/README.md

	// Migrations go to a library.
	Migrations embed.FS

	plain string

	//go:embed scripts/entrypoint scripts/report
	programs embed.FS
)

//go:embed scripts/completion.bash
var completion []byte

func run() error { return exec.Command("sh", "-c", reset+plain).Run() }

func unpack(dir string) error { return os.CopyFS(dir, programs) }

func complete() {
	fmt.Println(string(completion))
	os.Stdout.Write(completion)
}
