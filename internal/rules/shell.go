package rules

// The rules for other programs.
const (
	Rm          ID = "shell.rm"
	Mv          ID = "shell.mv"
	FindDelete  ID = "shell.find-delete"
	RsyncDelete ID = "shell.rsync-delete"
)

func shellRules() []Rule {
	return []Rule{
		{ID: Rm},
		{ID: Mv},
		{ID: FindDelete},
		{ID: RsyncDelete},
	}
}
