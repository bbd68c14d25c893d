package rules

// The rules for calls that change the file system.
const (
	RemoveAll ID = "fs.remove-all"
	Remove    ID = "fs.remove"
	Rename    ID = "fs.rename"
	Overwrite ID = "fs.overwrite"
)

func fsRules() []Rule {
	return []Rule{{
		ID:      RemoveAll,
		Summary: "deletes a directory and everything in it",
		Detail: "Covers `RemoveAll` of os, os.Root, afero, billy, sftp and any interface that has the method. " +
			"A reference to one of them is a site, and so is each call of a function that hands its parameter to one.",
		Remedy: "Delete only a directory that this code created, or call (*guard.Root).Remove with a proof such as guard.Listed. " +
			"For a cache or work directory, use guard.Own; for a clone, gitguard.RemoveClone.",
		Bad: `func clearOutput(project string) error {
	return os.RemoveAll(filepath.Join(project, "out"))
}`,
		Good: `func withScratch(work func(dir string) error) error {
	dir, err := os.MkdirTemp("", "build-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	return work(dir)
}`,
	}, {
		ID:      Remove,
		Summary: "deletes a file",
		Detail: "Covers `Remove` and `Unlink` of os, os.Root, syscall, x/sys, afero, billy, sftp and interfaces that are plainly a file system. " +
			"`Rmdir` and `AT_REMOVEDIR` take only empty directories, and are not sites.",
		Remedy: "Delete only a file that this code created, or call (*guard.Root).Remove with a proof such as guard.Content.",
		Bad: `func dropSettings(project string) error {
	return os.Remove(filepath.Join(project, "settings.json"))
}`,
		Good: `func probeWritable(dir string) error {
	f, err := os.CreateTemp(dir, "probe-")
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	return f.Close()
}`,
	}, {
		ID:      Rename,
		Summary: "replaces whatever stands at the new name",
		Detail: "Covers `Rename` of os, os.Root, syscall, x/sys, afero, billy, sftp and any interface that has the method, " +
			"and libraries that replace a file by renaming, such as renameio. " +
			"A rename that refuses to replace (`RENAME_NOREPLACE`, `RENAME_EXCL`) is not a site.",
		Remedy: "Move with (*guard.Root).Move, which never replaces, or write with guard.WriteFile, which needs no temporary file of yours.",
		Bad: `func archive(report string) error {
	return os.Rename(report, report+".old")
}`,
		Good: `func archive(report string) error {
	return os.Link(report, report+".old") // fails if the name is taken
}`,
	}, {
		ID:      Overwrite,
		OptIn:   true,
		Summary: "empties a file that may exist",
		Detail:  "Covers `WriteFile`, `Create`, `Truncate`, and `OpenFile` with flags that may hold `O_TRUNC`.",
		Remedy:  "Write with guard.WriteFile, or with (*guard.Root).Replace, which replaces only what was read, or open with O_EXCL.",
		Bad: `func save(path string, data []byte) error {
	return os.WriteFile(path, data, 0o600)
}`,
		Good: `func create(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}`,
	}}
}
