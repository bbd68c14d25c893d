// Package custom runs the commands that the policy lists.
package custom

import (
	"os/exec"

	"example.com/commands/run"
)

func terraform(args ...string) error { return run.Program("terraform", args...) }

func Teardown(dir string) error {
	return terraform("-chdir="+dir, "destroy") // census: custom.terraform-destroy violation
}

func caller(dir string) { Teardown(dir) }

func others(dir, terraformPath string) {
	terraform("plan", "destroy")
	run.Program("vagrant", "destroy")
	run.Shell("cd infra && sudo terraform destroy -auto-approve") // census: custom.terraform-destroy violation
	exec.Command(terraformPath, "destroy").Run()                  // census: custom.terraform-destroy violation
	run.Git(dir, "gc", "-q", "--prune=now")                       // census: custom.prune violation
	run.Git(dir, "gc")
}
