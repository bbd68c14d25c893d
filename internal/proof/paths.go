package proof

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
)

// joined handles filepath.Join(base, names...).
func (t *tracer) joined(elements []ir.Value, at point) claim {
	if len(elements) == 0 {
		return doubt("is a fixed path")
	}
	pieces := []ir.Value{elements[0]}
	for _, element := range elements[1:] {
		pieces = append(pieces, literal("/"))
		pieces = append(pieces, t.pieces(element)...)
	}
	return t.concatenated(pieces, at)
}

// concatenated handles a base followed by text that stays below it.
func (t *tracer) concatenated(pieces []ir.Value, at point) claim {
	if len(pieces) < 2 {
		return doubt("is not something that this code created")
	}
	base := t.trace(pieces[0], at).nonEmpty()
	if base.Level == unowned {
		return base
	}
	rest, known := t.shape(pieces[1:])
	switch {
	case !known && base.Why == "":
		return doubt("is not something that this code created")
	case !known || strings.Contains(rest, ".."):
		return doubt("has a part that may lead out of the created directory")
	case !strings.HasPrefix(rest, "/") && !t.isSeparator(pieces[1]):
		return doubt("lies beside what was created, not below it")
	}
	base.Below = true
	return base
}

// isSeparator reports whether v starts with the separator of a Windows build.
func (t *tracer) isSeparator(v ir.Value) bool {
	text, _ := constantString(t.resolve(v))
	names := t.body.Text.Identifiers()
	return strings.HasPrefix(text, `\`) && (slices.Contains(names, "Separator") || slices.Contains(names, "PathSeparator"))
}

// shape returns the text of the pieces, with a letter for each piece that is
// sure to be a plain name.
func (t *tracer) shape(pieces []ir.Value) (text string, known bool) {
	for _, piece := range pieces {
		if s, ok := constantString(t.resolve(piece)); ok {
			text += s
		} else if t.isPlainName(t.resolve(piece)) {
			text += "x"
		} else {
			return "", false
		}
	}
	return text, true
}

// isPlainName reports whether v is a number, or a name that os.ReadDir listed.
func (t *tracer) isPlainName(v ir.Value) bool {
	if basic, ok := v.Type().(*types.Basic); ok && basic.Info()&types.IsInteger != 0 {
		return true
	}
	call, ok := v.(*ir.Call)
	if !ok {
		return false
	}
	switch flow.Name(flow.CalleeOf(call.Common())) {
	case "strconv.Itoa", "strconv.FormatInt", "strconv.FormatUint":
		return true
	case "io/fs.(DirEntry).Name":
		return t.isListed(call.Common().Value)
	}
	return false
}

func (t *tracer) isListed(entry ir.Value) bool {
	load, ok := t.resolve(entry).(*ir.Load)
	if !ok {
		return false
	}
	element, ok := load.X.(*ir.IndexAddr)
	if !ok {
		return false
	}
	listing, ok := t.resolve(element.X).(*ir.Extract)
	if !ok {
		return false
	}
	call, ok := listing.Tuple.(*ir.Call)
	return ok && flow.Name(flow.CalleeOf(call.Common())) == "os.ReadDir"
}

// pieces takes a concatenation or a Sprintf apart. Anything else is one piece.
func (t *tracer) pieces(v ir.Value) []ir.Value {
	if t.steps++; t.steps > maxSteps {
		return []ir.Value{v}
	}
	switch whole := t.resolve(v).(type) {
	case *ir.BinOp:
		if whole.Op == token.ADD && flow.IsString(whole.Type()) {
			return append(t.pieces(whole.X), t.pieces(whole.Y)...)
		}
	case *ir.Call:
		if flow.Name(flow.CalleeOf(whole.Common())) == "fmt.Sprintf" {
			if pieces, ok := t.formatted(t.arguments(whole)); ok {
				return pieces
			}
		}
	}
	return []ir.Value{v}
}

// formatted understands %s of a plain string and %d of an integer.
func (t *tracer) formatted(args []ir.Value) (pieces []ir.Value, ok bool) {
	format, ok := constantString(args[0])
	if !ok {
		return nil, false
	}
	for _, arg := range args[1:] {
		before, after, found := strings.Cut(format, "%")
		boxed, isBoxed := arg.(*ir.MakeInterface)
		if !found || !isBoxed {
			return nil, false
		}
		verb := "d"
		if types.Identical(boxed.X.Type(), types.Typ[types.String]) {
			verb = "s"
		} else {
			after = strings.TrimLeft(after, "0123456789")
		}
		if format, ok = strings.CutPrefix(after, verb); !ok {
			return nil, false
		}
		if before != "" {
			pieces = append(pieces, literal(before))
		}
		pieces = append(pieces, boxed.X)
	}
	return append(pieces, literal(format)), !strings.Contains(format, "%")
}

func literal(text string) ir.Value {
	return ir.NewConst(constant.MakeString(text), types.Typ[types.String], nil)
}

// arguments returns the arguments of a call, with the variadic ones spelt out
// if they are written out in the source.
func (t *tracer) arguments(call *ir.Call) []ir.Value {
	args := call.Common().Args
	if !call.Common().Signature().Variadic() {
		return args
	}
	fixed := args[: len(args)-1 : len(args)-1]
	slice, ok := args[len(args)-1].(*ir.Slice)
	if !ok || len(*slice.Referrers()) != 1 || slice.Low != nil || slice.High != nil {
		return args
	}
	array, ok := slice.X.(*ir.Alloc)
	if !ok || array.Comment() != "varargs" {
		return args
	}
	for _, use := range *array.Referrers() {
		if element, ok := use.(*ir.IndexAddr); ok { // the builder fills them in order
			fixed = append(fixed, (*element.Referrers())[0].(*ir.Store).Val)
		}
	}
	return fixed
}
