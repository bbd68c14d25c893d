package words

import (
	"go/types"
	"strings"

	"github.com/destructlint/destructlint/internal/argv"
	"github.com/destructlint/destructlint/internal/flow"
)

// A model gives the result of a function of the standard library, or nil if
// this call is of no concern.
type model func(in *interpreter, c *call) *term

// callLibrary runs the model of c's function, if it has one.
func (in *interpreter) callLibrary(c *call) []*term {
	name := strings.Replace(flow.Canonical(flow.Name(c.obj)), "golang.org/x/exp/", "", 1)
	name = strings.Replace(name, "golang.org/x/sys/execabs.", "os/exec.", 1)
	if name == "strings.Cut" && constantText(c.arg(1), "") == " " {
		words := split(c.arg(0))
		return []*term{index(words, 0), joined(slice(words, 1), " ")}
	}
	for _, lookup := range []func(string) model{processModel, textModel, listModel, bufferModel} {
		if m := lookup(name); m != nil && len(c.args) > 0 {
			if result := m(in, c); result != nil {
				return []*term{result}
			}
		}
	}
	return nil
}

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

func textModel(name string) model {
	switch name {
	case "fmt.Sprintf":
		return func(in *interpreter, c *call) *term { return format(c.arg(0), in.snapshot(c.arg(1))) }
	case "fmt.Sprint":
		return func(_ *interpreter, c *call) *term { return joined(c.arg(0), "") }
	case "fmt.Sprintln":
		return func(_ *interpreter, c *call) *term { return seq(joined(c.arg(0), " "), glue("\n")) }
	case "strconv.Quote":
		return func(_ *interpreter, c *call) *term { return quoted(c.arg(0)) }
	case "strings.Join":
		return func(_ *interpreter, c *call) *term { return joined(c.arg(0), constantText(c.arg(1), " ")) }
	case "path.Join", "path/filepath.Join":
		return func(_ *interpreter, c *call) *term { return joined(c.arg(0), "/") }
	case "strings.Replace", "strings.ReplaceAll":
		return replace
	case "cmp.Or":
		return func(_ *interpreter, c *call) *term { return anyMember(c.arg(0)) }
	case "os.Getenv", "os.LookupEnv":
		return environment
	case "flag.String", "flag.FlagSet.String":
		return func(in *interpreter, c *call) *term { return alt(like(c.arg(1)), in.unknownResult(c, 0)) }
	case "os/exec.LookPath", "os.ExpandEnv", "os.Expand", "strings.Clone", "strings.ToLower", "strings.TrimSpace", "strings.Trim",
		"strings.TrimLeft", "strings.TrimRight", "strings.TrimPrefix", "strings.TrimSuffix", "strings.Replacer.Replace",
		"strings.NewReader", "bytes.NewReader", "bufio.NewScanner", "text/template.Template.Parse", "text/template.Must":
		return func(_ *interpreter, c *call) *term { return like(c.arg(0)) }
	}
	return nil
}

func listModel(name string) model {
	switch name {
	case "strings.Fields", "strings.FieldsSeq":
		return func(_ *interpreter, c *call) *term { return split(c.arg(0)) }
	case "strings.Split", "strings.SplitN", "strings.SplitSeq":
		return func(_ *interpreter, c *call) *term { return splitAt(c.arg(0), constantText(c.arg(1), "")) }
	case "strings.Lines":
		return func(_ *interpreter, c *call) *term { return splitAt(c.arg(0), "\n") }
	case "bufio.Scanner.Text":
		return func(in *interpreter, c *call) *term { return anyMember(splitAt(in.load(c.args[0]), "\n")) }
	case "slices.Clone", "slices.Clip", "slices.Grow", "slices.Compact", "slices.Values", "slices.All", "slices.Backward",
		"slices.Collect", "maps.Clone", "maps.Values", "maps.All":
		return func(_ *interpreter, c *call) *term { return c.arg(0) }
	case "slices.Delete", "slices.DeleteFunc":
		return thinned
	case "slices.Chunk":
		return func(_ *interpreter, c *call) *term { return repeat(elem(c.arg(0))) }
	case "slices.Concat":
		return concatenated
	case "slices.Insert":
		return func(in *interpreter, c *call) *term { return inserted(c.arg(0), in.number(c.arg(1).expr), c.arg(2)) }
	case "slices.Replace":
		return func(in *interpreter, c *call) *term { return inserted(c.arg(0), in.number(c.arg(1).expr), c.arg(3)) }
	}
	return nil
}

func bufferModel(name string) model {
	if method, ok := strings.CutPrefix(name, "bytes.Buffer."); ok {
		name = "strings.Builder." + method
	}
	switch name {
	case "strings.Builder.WriteString", "strings.Builder.Write", "io.Writer.Write", "io.WriteString", "os.File.WriteString", "os.File.Write":
		return write(func(c *call) *term { return c.args[1] })
	case "strings.Builder.WriteByte", "strings.Builder.WriteRune":
		return writeRune
	case "fmt.Fprintf":
		return write(func(c *call) *term { return format(c.arg(1), c.arg(2)) })
	case "fmt.Fprint":
		return write(func(c *call) *term { return joined(c.arg(1), "") })
	case "fmt.Fprintln":
		return write(func(c *call) *term { return seq(joined(c.arg(1), " "), glue("\n")) })
	case "strings.Builder.String", "strings.Builder.Bytes":
		return func(in *interpreter, c *call) *term { return like(in.load(c.args[0])) }
	case "strings.Builder.Reset":
		return func(in *interpreter, c *call) *term { in.set(c.args[0], empty()); return empty() }
	case "bytes.NewBufferString", "bytes.NewBuffer":
		return func(in *interpreter, c *call) *term { return pointerTo(in.newCell(c.arg(0))) }
	case "text/template.Template.Execute":
		return func(in *interpreter, c *call) *term { return in.write(c, c.arg(0), in.load(c.args[0])) }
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

// environment returns unknown text that bears the name of the variable.
func environment(in *interpreter, c *call) *term {
	value := *in.unknownResult(c, 0)
	value.text = constantText(c.arg(0), value.text)
	return sealed(value)
}

func constantText(t *term, otherwise string) string {
	if t.bare().op == opLit || t.isEmpty() {
		return t.bare().text
	}
	return otherwise
}

// replace keeps the old text in sight, as a placeholder for the new.
func replace(_ *interpreter, c *call) *term {
	old, with := c.arg(1).bare(), c.arg(2).bare()
	if old.op == opLit && (with.op == opLit || with.isEmpty()) {
		return replaced(c.arg(0), old.text, with.text)
	}
	return like(c.arg(0))
}

// thinned is a list from which any word may be gone.
func thinned(in *interpreter, c *call) *term {
	in.lend(c.arg(1), c)
	parts := c.arg(0).parts()
	kept := make([]*term, len(parts))
	for i, part := range parts {
		if kept[i] = part; part.anyText(argv.IsOption) {
			kept[i] = alt(empty(), part)
		}
	}
	return seq(kept...)
}

func concatenated(_ *interpreter, c *call) *term {
	var lists []*term
	for _, m := range members(c.arg(0)) {
		if m.optional {
			m.value = repeat(m.value)
		}
		lists = append(lists, m.value)
	}
	return seq(lists...)
}

// write models a call that adds text to its receiver or first argument.
func write(text func(*call) *term) model {
	return func(in *interpreter, c *call) *term {
		if len(c.args) < 2 {
			return nil
		}
		return in.write(c, c.args[0], text(c))
	}
}

func (in *interpreter) write(c *call, writer, text *term) *term {
	in.update(writer, func(old *term) *term {
		if old.bare().op == opStruct {
			return old
		}
		return seq(old, text)
	})
	// What goes to a writer from elsewhere is a script if it, or a name, says so.
	if parts := in.load(writer).parts(); len(parts) > 1 && parts[0].isOpaque() && !isBuffer(in.typeOf(writer)) {
		named := argv.Mentions(nameOf(parts[0])+" "+in.Objects[0].Name(), "script stdin")
		if written := seq(parts[1:]...); named || written.anyText(hasShebang) {
			in.leaves(exit{way: handed, value: written, at: c.expr, via: flow.Name(c.obj), private: true})
		}
	}
	return in.unknownResult(c, 0)
}

func writeRune(in *interpreter, c *call) *term {
	text := c.arg(0)
	if r := in.number(text.expr); r >= 0 {
		text = in.literal(text.expr, string(rune(r)))
	}
	return in.write(c, c.args[0], text)
}

// isStandard reports whether obj belongs to the standard library, all of whose
// ways to start a process have a model.
func isStandard(obj types.Object) bool {
	const roots = " archive bufio bytes cmp compress container context crypto database debug embed encoding errors expvar flag fmt go " +
		"hash html image index io iter log maps math mime net os path plugin reflect regexp runtime slices sort strconv strings " +
		"sync syscall testing text time unicode unique unsafe weak "
	if obj == nil || obj.Pkg() == nil {
		return obj != nil
	}
	root, _, _ := strings.Cut(obj.Pkg().Path(), "/")
	return strings.Contains(roots, " "+root+" ")
}
