package rules

// The rules for object stores and backup repositories.
const (
	ObjectDeleteBucket ID = "object.delete-bucket"
	ObjectDeleteMany   ID = "object.delete-many"
	ObjectDeleteBackup ID = "object.delete-backup"
	ObjectDeleteOne    ID = "object.delete-one"
)

func objectRules() []Rule {
	return []Rule{{
		ID:      ObjectDeleteBucket,
		Since:   2,
		Summary: "deletes a bucket",
		Detail: "Covers the libraries for S3, Google Cloud Storage, Azure Blob Storage and MinIO, and commands such as `aws s3 rb`, `gsutil " +
			"rb` and `mc rb`. Some services refuse unless the bucket is empty, but its name and settings are lost in any case.",
		Remedy: "Approve it with a reason that says whose bucket it is.",
		Bad: `func retire(bucket string) error {
	return exec.Command("aws", "s3", "rb", "--force", "s3://"+bucket).Run()
}`,
		Good: `func inspect(bucket string) error {
	return exec.Command("aws", "s3", "ls", "s3://"+bucket).Run()
}`,
	}, {
		ID:      ObjectDeleteMany,
		Since:   2,
		Summary: "deletes the objects of a list or under a prefix",
		Detail: "Covers batch deletes, a delete in a loop over a listing, and commands that delete recursively or mirror, such as `aws s3 rm " +
			"--recursive`, `aws s3 sync --delete` and `rclone sync`. A dry run is not a site.",
		Remedy: "End the prefix with a separator, refuse an empty one, and approve it with a reason.",
		Bad: `func publish(dir, url string) error {
	return exec.Command("aws", "s3", "sync", "--delete", dir, url).Run()
}`,
		Good: `func publish(dir, url string) error {
	return exec.Command("aws", "s3", "sync", dir, url).Run()
}`,
	}, {
		ID:      ObjectDeleteBackup,
		Since:   2,
		Summary: "deletes snapshots from a backup repository",
		Detail:  "Covers commands such as `restic forget`, `restic prune`, `borg delete` and `borg prune`. A dry run is not a site.",
		Remedy:  "Approve it with a reason that says which snapshots are kept.",
		Bad: `func thinOut() error {
	return exec.Command("restic", "forget", "--keep-last", "7").Run()
}`,
		Good: `func thinOut() error {
	return exec.Command("restic", "forget", "--keep-last", "7", "--dry-run").Run()
}`,
	}, {
		ID:      ObjectDeleteOne,
		Since:   2,
		OptIn:   true,
		Summary: "deletes one object by its key",
		Detail:  "Covers the libraries for S3, Google Cloud Storage, Azure Blob Storage, MinIO and gocloud, and commands such as `aws s3 rm`.",
		Remedy:  "Turn on versioning for the bucket, or approve it with a reason.",
		Bad: `func withdraw(url string) error {
	return exec.Command("aws", "s3", "rm", url).Run()
}`,
		Good: `func withdraw(url string) error {
	return exec.Command("aws", "s3", "rm", "--dryrun", url).Run()
}`,
	}}
}
