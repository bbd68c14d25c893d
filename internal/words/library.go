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

func textModel(name string) model {
	switch name {
	case "fmt.Sprintf":
		return func(in *interpreter, c *call) *term { return format(c.arg(0), in.snapshot(c.arg(1))) }
	case "fmt.Sprint":
		return func(_ *interpreter, c *call) *term { return joined(c.arg(0), "") }
	case "fmt.Sprintln":
		return func(_ *interpreter, c *call) *term { return seq(joined(c.arg(0), " "), synthetic("\n")) }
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
		return withOptionalOptions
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

// withOptionalOptions is a list from which any word may be gone.
func withOptionalOptions(in *interpreter, c *call) *term {
	in.passToOpaque(c.arg(1), c)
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
