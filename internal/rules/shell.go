package rules

// The rules for other programs.
const (
	Rm          ID = "shell.rm"
	Mv          ID = "shell.mv"
	FindDelete  ID = "shell.find-delete"
	RsyncDelete ID = "shell.rsync-delete"
)

func shellRules() []Rule {
	return []Rule{{
		ID:      Rm,
		Summary: "deletes files with rm",
		Detail:  "Covers `rm`, run directly, in a script, or through a program such as `sudo`, `xargs`, `find -exec`, `ssh` or `docker exec`.",
		Remedy:  "Delete only what this code created. From Go, call (*guard.Root).Remove with a proof.",
		Bad: `func clearOutput(dir string) error {
	return exec.Command("rm", "-rf", "--", dir).Run()
}`,
		Good: `func clearOutput(dir string) error {
	return exec.Command("rmdir", "--", dir).Run()
}`,
	}, {
		ID:      Mv,
		Summary: "replaces whatever stands at the new name, with mv",
		Detail:  "Covers `mv`, run directly or in a script. `mv -n` never replaces, and is not a site.",
		Remedy:  "Add `-n`, or move with (*guard.Root).Move.",
		Bad: `func install(from, to string) error {
	return exec.Command("mv", "--", from, to).Run()
}`,
		Good: `func install(from, to string) error {
	return exec.Command("mv", "-n", "--", from, to).Run()
}`,
	}, {
		ID:      FindDelete,
		Summary: "deletes every file that a search matches",
		Detail:  "Covers `find -delete`, run directly or in a script. `find -exec rm` is a site of `shell.rm`.",
		Remedy:  "List the files, and call (*guard.Root).Remove on each with a proof.",
		Bad: `func sweep(dir string) error {
	return exec.Command("find", dir, "-name", "*.o", "-delete").Run()
}`,
		Good: `func sweep(dir string) error {
	return exec.Command("find", dir, "-name", "*.o", "-print").Run()
}`,
	}, {
		ID:      RsyncDelete,
		Summary: "deletes the files of the destination that the source lacks",
		Detail: "Covers `rsync` with `--delete`, one of its variants, or `--remove-source-files`, run directly or in a script. A dry run is " +
			"not a site.",
		Remedy: "Copy without `--delete`, or into a new directory that (*guard.Root).Swap then promotes.",
		Bad: `func mirror(from, to string) error {
	return exec.Command("rsync", "-a", "--delete", from, to).Run()
}`,
		Good: `func mirror(from, to string) error {
	return exec.Command("rsync", "-a", from, to).Run()
}`,
	}}
}
