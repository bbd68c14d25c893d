package libraries

import (
	"context"
	"log"

	"github.com/destructlint/destructlint/guard"
	"github.com/destructlint/destructlint/guard/gitguard"
)

func guarded(ctx context.Context, root *guard.Root, name string, installed guard.Manifest) (guard.Verdict, error) {
	if _, err := gitguard.Reset(ctx, name, "main"); err != nil {
		return guard.Verdict{}, err
	}
	return root.Remove("plugins/"+name, guard.Listed(installed))
}

func hatches(ctx context.Context, root *guard.Root) {
	root.Remove("a", guard.UnprovenMarker(".ours"))            // census: guard.unproven
	gitguard.Reset(ctx, "a", "main", gitguard.UnprovenForce()) // census: guard.unproven
}

func dropsTheVerdict(root *guard.Root, name string, known []byte) {
	root.Remove(name, guard.Content(known)) // census: hazard.false-report
	log.Printf("removed %s", name)
}

func ignoresDryRun(root *guard.Root, known []byte, dryRun bool) (guard.Verdict, error) {
	if dryRun {
		log.Print("would remove the settings")
	}
	return root.Remove("settings", guard.Content(known)) // census: hazard.dry-run
}
