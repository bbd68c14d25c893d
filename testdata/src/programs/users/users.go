// Package users has nothing but common words in most of its functions.
package users

import (
	"fmt"
	"os"
	"os/exec"

	"example.com/programs/tools"
)

func throughWrapper(name string) {
	tools.Kubectl("delete", "namespace", name) // census: kube.delete-namespace violation
	tools.Kubectl("delete", "pod", name)       // census: kube.delete-one off
	tools.Kubectl("get", "namespace", name)
}

func programInField(r tools.Releases, name string) {
	r.Do("uninstall", name) // census: kube.delete-many violation
}

func programInPlainField(c *tools.Cluster, name string) {
	c.Send("delete", "pvc", name) // census: kube.delete-volume violation
}

func programInConstant() {
	exec.Command(tools.Terraform, "destroy").Run() // census: infra.destroy violation
}

func programInVariable(resticBin string) {
	exec.Command(resticBin, "forget", "--keep-last", "1").Run() // census: object.delete-backup violation
}

func namedRunner(docker, rclone tools.Runner, path string) {
	docker.Run("volume", "prune") // census: container.delete-volume violation
	rclone.Run("purge", path)     // census: object.delete-many violation
}

func optionalWord(volumes bool) {
	args := []string{"compose", "down"} // census: container.delete-many violation
	if volumes {
		args = append(args, "-v") // census: container.delete-volume violation
	}
	exec.Command("docker", args...).Run()
}

func verbInWrapper(name string) {
	tools.Label("-d", name) // census: git.tag-delete violation
	tools.Label(name)
}

func unknownRunner(r tools.Runner, name string) {
	r.Run("fetch", "origin", "+"+name+":"+name) // census: git.fetch-force violation
}

func script(bucket string) {
	tools.Shell(fmt.Sprintf("aws s3 rm --recursive s3://%s", bucket)) // census: object.delete-many violation
}

func statements(table string) {
	tools.Psql("app", "TRUNCATE "+table)                         // census: sql.delete-all violation
	exec.Command("sqlite3", "app.db", "DROP TABLE "+table).Run() // census: sql.drop violation
}

func ownFile() error {
	file, err := os.CreateTemp("", "key")
	if err != nil {
		return err
	}
	return exec.Command("shred", "-u", file.Name()).Run() // census: shell.shred proven
}

func listedByPolicy() {
	exec.Command("pulumi", "destroy", "--yes").Run() // census: custom.teardown violation
}
