package words

import (
	"go/ast"
	"path"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/argv"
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
		if name := in.programInField(c.arg(program)); name != "" {
			cmd = withField(cmd, programField, synthetic(name))
		}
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

// fieldProgram is the program, such as kubectl, that a field seems to hold.
type fieldProgram struct {
	Name  string
	Known bool
}

// programInField returns the program that is named where a field gets its value,
// if the argument of exec.Command is a field of this package.
//
//	path, err := exec.LookPath("kubectl")
//	return &Client{binary: path}, err
func (in *interpreter) programInField(arg *term) string {
	sel, _ := arg.expr.(*ast.SelectorExpr)
	if sel == nil {
		return ""
	}
	v := fieldNamedBy(in.Body, sel)
	if v == nil || v.Pkg() != in.Package.Types {
		return ""
	}
	program := flow.Published[fieldProgram](in.World(), v)
	if program.Known {
		return program.Name
	}
	for _, d := range in.Package.Mentioning(v.Name()) {
		literals := d.Text.Strings()
		if i := slices.IndexFunc(literals, argv.IsLaterProgram); i >= 0 && assignersOf([]*flow.Decl{d}, v.Name())[v] != nil {
			program.Name = path.Base(literals[i])
			break
		}
	}
	flow.Publish(in.World(), v, fieldProgram{program.Name, true})
	return program.Name
}
