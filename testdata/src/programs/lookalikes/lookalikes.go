// Package lookalikes has the words of destructive commands, and runs none.
package lookalikes

import (
	"errors"
	"fmt"
	"log"

	"example.com/programs/tools"
)

type subcommand struct {
	Use, Short, Example string
	Aliases             []string
}

func Uninstall() *subcommand {
	return &subcommand{Use: "uninstall NAME", Short: "delete a release", Example: "helm uninstall web", Aliases: []string{"del", "delete"}}
}

func Advice(name string) error {
	log.Printf("kubectl delete namespace %s", name)
	fmt.Println("terraform destroy -auto-approve")
	return errors.New("run docker volume rm " + name)
}

func Supported() []string { return []string{"docker", "podman", "helm", "terraform"} }

func Verbs() []string { return []string{"unlink", "truncate", "shred", "del"} }

type connection interface{ Do(args ...string) error }

func Forget(c connection, key string) {
	c.Do("unlink", key)
	c.Do("del", key)
}

func OwnCommands(app tools.Runner, name string) {
	app.Run("prune")
	app.Run("volume", "delete", name)
	app.Run("fetch", "--force", name)
}
