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

func everydayVerbsIgnoreDryRun(ctx context.Context, cache *guard.OwnedDir, trash *guard.Trash, dir string, dryRun bool) {
	if dryRun {
		log.Print("would start afresh")
	}
	cache.Empty()                    // census: hazard.dry-run
	cache.Remove(dir)                // census: hazard.dry-run
	cache.Rotate(dir, 3)             // census: hazard.dry-run
	trash.PurgeExpired()             // census: hazard.dry-run
	guard.WriteFile(dir, nil, 0o644) // census: hazard.dry-run
	gitguard.Clean(ctx, dir)         // census: hazard.dry-run
	gitguard.RemoveClone(ctx, dir)   // census: hazard.dry-run
}

func passesDryRunOn(ctx context.Context, dir string, dryRun bool) (guard.Verdict, error) {
	opts := []gitguard.Option{gitguard.Backup()}
	if dryRun {
		opts = append(opts, gitguard.DryRun())
	}
	return gitguard.Clean(ctx, dir, opts...)
}

func onlyRehearses(ctx context.Context, dir string, dryRun bool) (guard.Verdict, error) {
	if dryRun {
		return gitguard.Reset(ctx, dir, "main", gitguard.DryRun())
	}
	return gitguard.Reset(ctx, dir, "main")
}
