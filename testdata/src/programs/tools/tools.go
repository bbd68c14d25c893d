// Package tools wraps programs in the ways that real code does.
package tools

import (
	"os/exec"
	"strings"
)

const Terraform = "terraform"

func Kubectl(args ...string) error { return exec.Command("kubectl", args...).Run() }

func Git(args ...string) error { return exec.Command("git", args...).Run() }

func Label(args ...string) error { return Git(append([]string{"tag"}, args...)...) }

func Shell(script string) error { return exec.Command("sh", "-c", script).Run() }

type Releases struct{ helmPath string }

func (r Releases) Do(args ...string) error { return exec.Command(r.helmPath, args...).Run() }

func Psql(database, query string) error {
	cmd := exec.Command("psql", database)
	cmd.Stdin = strings.NewReader(query)
	return cmd.Run()
}

type Runner interface{ Run(args ...string) error }

type Cluster struct{ binary string }

func Connect() (*Cluster, error) {
	path, err := exec.LookPath("kubectl")
	return &Cluster{binary: path}, err
}

func (c *Cluster) Send(args ...string) error { return exec.Command(c.binary, args...).Run() }
