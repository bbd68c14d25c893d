package rules

// The rules for git commands.
const (
	ResetHard      ID = "git.reset-hard"
	Clean          ID = "git.clean"
	CheckoutForce  ID = "git.checkout-force"
	Restore        ID = "git.restore"
	BranchDelete   ID = "git.branch-delete"
	BranchReset    ID = "git.branch-reset"
	RefDelete      ID = "git.ref-delete"
	PushForce      ID = "git.push-force"
	PushDelete     ID = "git.push-delete"
	WorktreeRemove ID = "git.worktree-remove"
	GitRm          ID = "git.rm"
	StashDrop      ID = "git.stash-drop"
	StashPush      ID = "git.stash-push"
	Abort          ID = "git.abort"
)

func gitRules() []Rule {
	return []Rule{
		{ID: ResetHard},
		{ID: Clean},
		{ID: CheckoutForce},
		{ID: Restore},
		{ID: BranchDelete},
		{ID: BranchReset},
		{ID: RefDelete},
		{ID: PushForce},
		{ID: PushDelete},
		{ID: WorktreeRemove},
		{ID: GitRm},
		{ID: StashDrop},
		{ID: StashPush, OptIn: true},
		{ID: Abort},
	}
}
