package argv

import "github.com/destructlint/destructlint/internal/rules"

// git lists the options that bear on a verdict or take a value. Any other
// option is skipped.
var git = &command{
	exactNames: true,
	options: []option{
		{names: "-C", value: dirValue},
		{names: "-c --config-env", value: configValue},
		{names: "--git-dir --work-tree", value: plainValue, sets: elsewhere},
		{names: "--namespace --super-prefix --attr-source", value: plainValue},
		{names: "-h --help -v --version", sets: harmless},
	},
	subs: map[string]*command{
		"am":             gitSequencer,
		"branch":         gitBranch,
		"checkout":       gitCheckout,
		"checkout-index": gitCheckoutIndex,
		"cherry-pick":    gitSequencer,
		"clean":          gitClean,
		"merge":          gitSequencer,
		"push":           gitPush,
		"read-tree":      gitReadTree,
		"rebase":         gitRebase,
		"reset":          gitReset,
		"restore":        gitRestore,
		"revert":         gitSequencer,
		"rm":             gitRm,
		"stash":          gitStash,
		"submodule":      gitSubmodule,
		"switch":         gitSwitch,
		"update-ref":     gitUpdateRef,
		"worktree":       gitWorktree,
	},
}

var (
	forceOption  = option{names: "-f --force", sets: force}
	dryRunOption = option{names: "-n --dry-run", sets: harmless}
	helpOption   = option{names: "-h --help", sets: harmless}
)

var gitReset = &command{
	options: []option{
		{names: "--hard", sets: discard},
		{names: "--soft --mixed --merge --keep", clears: discard},
		{names: "--pathspec-from-file", value: plainValue},
		helpOption,
	},
	verdicts: []verdict{{rule: rules.ResetHard, needs: discard}},
}

var gitReadTree = &command{
	options: []option{
		{names: "--reset", sets: discard},
		{names: "-u", sets: update},
		{names: "--prefix --index-output --exclude-per-directory", value: plainValue},
		dryRunOption, helpOption,
	},
	verdicts: []verdict{{rule: rules.ResetHard, needs: discard | update}},
}

// Interactive cleaning needs no force, but it asks.
var gitClean = &command{
	options:  []option{forceOption, dryRunOption, helpOption, {names: "-e --exclude", value: plainValue}},
	verdicts: []verdict{{rule: rules.Clean, needs: force}, {rule: rules.Clean, needs: unforced}},
}

var gitCheckout = &command{
	operands: checkoutOperands,
	options: []option{
		forceOption, helpOption,
		{names: "-b --orphan", value: plainValue, sets: creates},
		{names: "-B", value: plainValue, sets: creates | replace},
		{names: "-d --detach", sets: creates},
		{names: "-t --track", value: gluedValue, sets: creates},
		{names: "-2 --ours -3 --theirs -p --patch", sets: paths},
		{names: "--pathspec-from-file", value: plainValue, sets: paths},
		{names: "--conflict", value: plainValue},
	},
	verdicts: []verdict{
		{rule: rules.CheckoutForce, needs: force, unless: paths},
		{rule: rules.CheckoutForce, needs: force | creates},
		{rule: rules.Restore, needs: paths, unless: creates},
		{rule: rules.BranchReset, needs: replace},
	},
}

var gitSwitch = &command{
	options: []option{
		{names: "-f --force --discard-changes", sets: force},
		{names: "-C --force-create", value: plainValue, sets: replace},
		{names: "-c --create --orphan --conflict", value: plainValue},
		{names: "-t --track", value: gluedValue},
		helpOption,
	},
	verdicts: []verdict{{rule: rules.CheckoutForce, needs: force}, {rule: rules.BranchReset, needs: replace}},
}

var gitRestore = &command{
	options: []option{
		{names: "-S --staged", sets: staged},
		{names: "-W --worktree", sets: update},
		{names: "-p --patch", sets: operand},
		{names: "--pathspec-from-file", value: plainValue, sets: operand},
		{names: "-s --source --conflict", value: plainValue},
		helpOption,
	},
	verdicts: []verdict{
		{rule: rules.Restore, needs: operand, unless: staged},
		{rule: rules.Restore, needs: operand | update},
	},
}

var gitCheckoutIndex = &command{
	options: []option{
		forceOption, helpOption,
		{names: "--temp", sets: harmless},
		{names: "--prefix", value: plainValue, sets: elsewhere},
		{names: "--stage", value: plainValue},
	},
	verdicts: []verdict{{rule: rules.Restore, needs: force}},
}

var gitBranch = &command{
	options: []option{
		forceOption, helpOption,
		{names: "-d --delete", sets: discard},
		{names: "-D", sets: discard | force},
		{names: "-M -C", sets: force},
		{names: "-l --list --show-current", sets: harmless},
		{names: "-u --set-upstream-to", value: plainValue, sets: harmless},
		{names: "--sort --format --points-at --contains --no-contains --merged --no-merged", value: plainValue},
		{names: "-t --track --color --column --abbrev", value: gluedValue},
	},
	verdicts: []verdict{
		{rule: rules.BranchDelete, needs: discard | force},
		{rule: rules.BranchReset, needs: force, unless: discard},
	},
}

var gitUpdateRef = &command{
	options:  []option{{names: "-d", sets: discard}, {names: "-m", value: plainValue}, helpOption},
	verdicts: []verdict{{rule: rules.RefDelete, needs: discard}},
}

var gitPush = &command{
	operands: refspecOperands,
	options: []option{
		forceOption, dryRunOption, helpOption,
		{names: "--mirror", sets: force},
		{names: "--force-with-lease", value: gluedValue, sets: replace},
		{names: "--force-if-includes"},
		{names: "-d --delete --prune", sets: discard},
		{names: "-o --push-option --repo --receive-pack --exec --recurse-submodules", value: plainValue},
	},
	verdicts: []verdict{
		{rule: rules.PushForce, needs: force, beyond: true},
		{rule: rules.PushForce, needs: replace, beyond: true},
		{rule: rules.PushDelete, needs: discard, beyond: true},
	},
}

var gitRm = &command{
	options: []option{
		forceOption, dryRunOption, helpOption,
		{names: "--cached", sets: staged},
		{names: "--pathspec-from-file", value: plainValue},
	},
	verdicts: []verdict{{rule: rules.GitRm, needs: force, unless: staged}},
}

var gitWorktree = &command{subs: map[string]*command{
	"add": {
		options: []option{
			{names: "-B", value: plainValue, sets: replace},
			{names: "-b --reason", value: plainValue},
			helpOption,
		},
		verdicts: []verdict{{rule: rules.BranchReset, needs: replace}},
	},
	"remove": {
		options:  []option{forceOption, helpOption},
		verdicts: []verdict{{rule: rules.WorktreeRemove, needs: force, beyond: true}},
	},
}}

var gitStash = &command{
	implied: gitStashPush,
	subs:    map[string]*command{"drop": gitStashDrop, "clear": gitStashDrop, "push": gitStashPush, "save": gitStashPush},
}

var gitStashDrop = &command{options: []option{helpOption}, verdicts: []verdict{{rule: rules.StashDrop}}}

var gitStashPush = &command{
	options:  []option{{names: "-m --message --pathspec-from-file", value: plainValue}, helpOption},
	verdicts: []verdict{{rule: rules.StashPush}},
}

var gitSequencer = &command{
	options: []option{
		{names: "--abort", sets: discard},
		{names: "-m --message -F --file -X --strategy-option --strategy", value: plainValue},
		helpOption,
	},
	verdicts: []verdict{{rule: rules.Abort, needs: discard}},
}

var gitRebase = &command{
	options: []option{
		{names: "--abort", sets: discard},
		{names: "-x --exec", value: scriptValue},
		{names: "--onto -s --strategy -X --strategy-option", value: plainValue},
		helpOption,
	},
	verdicts: []verdict{{rule: rules.Abort, needs: discard}},
}

var gitSubmodule = &command{subs: map[string]*command{"foreach": {operands: joinedOperands, has: elsewhere}}}
