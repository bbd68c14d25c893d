package talk

import (
	"flag"
	"os"
)

// A program's own commands may borrow the names of destructive ones.

type setting struct{ Name, Usage string }

type verb struct {
	Name, Usage string
	Flags       []*setting
	Commands    []*verb
	Action      func(args []string) error
}

type framework interface {
	Run(app *verb, args []string) error
	Command(name, help string) framework
	RegisterCommand(name string, run func() error)
	AddCommand(name, short, long string, data any)
}

var removeVerb = &verb{Name: "rm", Usage: "Remove a note", Flags: []*setting{{Name: "force"}, {Name: "r"}}}

func serve(f framework) error {
	moveVerb := &verb{Name: "mv", Usage: "Move a note"}
	return f.Run(&verb{Name: "notes", Usage: "Keep notes", Commands: []*verb{removeVerb, moveVerb}}, os.Args)
}

func register(f framework) {
	f.Command("rm", "Remove a note.")
	f.Command("mv", "Move")
	f.RegisterCommand("rm", nil)
	f.AddCommand("restore", "Restore a note", "", nil)
	f.Command("stash", "Set notes aside.").Command("drop", "Forget them.")
	flag.NewFlagSet("rm", flag.ExitOnError).Bool("f", false, "force")
}

func factories() map[string]func() error {
	return map[string]func() error{"rm": nil, "stash drop": nil}
}
