package words

import (
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
)

func processModel(name string) model {
	switch name {
	case "os/exec.Command":
		return command(0)
	case "os/exec.CommandContext":
		return command(1)
	case "os/exec.Cmd.Run", "os/exec.Cmd.Start", "os/exec.Cmd.Output", "os/exec.Cmd.CombinedOutput":
		return startCommand
	case "os.StartProcess", "syscall.Exec", "syscall.ForkExec", "syscall.StartProcess", "golang.org/x/sys/unix.Exec":
		return startProcess
	case "os/exec.Cmd.StdinPipe":
		return func(_ *interpreter, c *call) *term { return fieldPointer(c.args[0], stdinField) }
	case "os.WriteFile", "io/ioutil.WriteFile":
		return writeScript
	}
	return nil
}

// command models exec.Command, whose program is the argument at this index.
func command(program int) model {
	return func(in *interpreter, c *call) *term {
		cmd := withField(record(process, flow.Name(c.obj)), argsField, seq(elem(c.arg(program)), c.arg(program+1)))
		made := in.newCell(cmd)
		made.made = c.expr
		return pointerTo(made)
	}
}

func startCommand(in *interpreter, c *call) *term {
	in.leaves(exit{way: started, value: c.args[0], at: c.expr})
	return in.unknownResult(c, 0)
}

func startProcess(in *interpreter, c *call) *term {
	cmd := withField(record(process, flow.Name(c.obj)), argsField, c.arg(1))
	cmd = withField(cmd, pathField, c.arg(0))
	if attributes := in.load(c.arg(2)); !attributes.has(isList) {
		cmd = withField(withField(cmd, dirField, field(attributes, dirField)), envField, field(attributes, envField))
	} else {
		cmd = withField(cmd, envField, attributes)
	}
	in.leaves(exit{way: started, value: cmd, at: c.expr})
	return in.unknownResult(c, 0)
}

// writeScript takes a file for a script if it starts with "#!", or if it is
// named like one.
func writeScript(in *interpreter, c *call) *term {
	isShellFile := func(name string) bool { return strings.HasSuffix(name, ".sh") }
	if c.arg(1).anyText(hasShebang) || c.arg(0).anyText(isShellFile) {
		in.leaves(exit{way: handed, value: c.arg(1), at: c.expr, via: flow.Name(c.obj)})
	}
	return in.unknownResult(c, 0)
}

func hasShebang(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	return strings.HasPrefix(line, "#!") && strings.Contains(line, "sh")
}
