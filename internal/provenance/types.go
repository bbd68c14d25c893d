package provenance

import (
	"go/types"
	"strconv"
	"strings"

	"honnef.co/go/tools/go/types/typeutil"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/shape"
)

// pointee returns the structure of t, or of what it points at.
func pointee(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	core := coreType(t)
	if pointer, ok := core.(*types.Pointer); ok {
		return coreType(pointer.Elem())
	}
	return core
}

// coreType spares the usual case the cost of a type set.
func coreType(t types.Type) types.Type {
	if !types.IsInterface(t) {
		return t.Underlying()
	}
	return typeutil.CoreType(t)
}

func structOf(t types.Type) *types.Struct {
	s, _ := pointee(t).(*types.Struct)
	return s
}

func fieldOf(owner types.Type, index int) *types.Var {
	if s := structOf(owner); s != nil && index < s.NumFields() {
		return s.Field(index).Origin()
	}
	return nil
}

// fieldNamed returns the index of a field of s, or -1.
func fieldNamed(s *types.Struct, name string) int {
	for i := 0; s != nil && i < s.NumFields(); i++ {
		if s.Field(i).Name() == name {
			return i
		}
	}
	return -1
}

// elementOf returns the type that one step into a collection gives, or nil.
func elementOf(t types.Type, step shape.Access) types.Type {
	switch t := pointee(t).(type) {
	case *types.Map:
		if step == shape.Key {
			return t.Key()
		}
		return t.Elem()
	case interface{ Elem() types.Type }:
		if step != shape.Key {
			return t.Elem()
		}
	case *types.Signature: // an iterator
		if t.Params().Len() != 1 || t.Results().Len() != 0 {
			return nil
		}
		if yield, ok := pointee(t.Params().At(0).Type()).(*types.Signature); ok {
			if i := yielded(yield.Params().Len(), step); i >= 0 {
				return yield.Params().At(i).Type()
			}
		}
	}
	return nil
}

// yielded returns which of an iterator's n values a step stands for, or -1.
func yielded(n int, step shape.Access) int {
	if step == shape.Key {
		return n - 2
	}
	return n - 1
}

// isCollection reports whether t has elements, and is not text in bytes.
func isCollection(t types.Type) bool {
	return elementOf(t, shape.Element) != nil && !isBytes(t)
}

func isBytes(t types.Type) bool {
	element := elementOf(t, shape.Element)
	return element != nil && types.Identical(element, types.Typ[types.Byte])
}

// maxRecordFields tells a small value, whose fields are followed into the function
// that made it, from a record that much of the program works on.
const maxRecordFields = 32

func isLargeRecord(t types.Type) bool {
	s := structOf(t)
	return s != nil && s.NumFields() > maxRecordFields
}

// A member is what an access leads to.
type member struct {
	typ    types.Type   // nil if the access does not fit
	field  *types.Var   // the last on the way, or nil
	owner  types.Type   // of field
	within shape.Access // after field

	root   types.Type
	access shape.Access
}

func describe(t types.Type, access shape.Access) member {
	m := member{typ: t, root: t, access: access}
	for access != "" {
		var step shape.Access
		step, access = access.Cut()
		m.take(step)
	}
	return m
}

// take goes one step further, and returns the index of the field that it names, or -1.
func (m *member) take(step shape.Access) int {
	if step.FieldName() == "" {
		m.typ, m.within = elementOf(m.typ, step), m.within+step
		return -1
	}
	s := structOf(m.typ)
	i := fieldNamed(s, step.FieldName())
	if i < 0 {
		m.typ = nil
	} else {
		m.owner, m.field, m.typ, m.within = m.typ, s.Field(i).Origin(), s.Field(i).Type(), ""
	}
	return i
}

// steps identifies the access.
func (m member) steps() (steps shape.Meaning) {
	on := member{typ: m.root}
	for rest := m.access; rest != ""; {
		var step shape.Access
		step, rest = rest.Cut()
		if i := on.take(step); i >= 0 {
			steps.Digest = shape.Sequence(steps.Digest, shape.Identity(string(step), strconv.Itoa(i)))
		} else {
			steps.Digest = shape.Sequence(steps.Digest, shape.Word(string(step)))
		}
	}
	if m.field != nil {
		steps.Traits = traitsOf(m.field.Name(), m.typ)
	}
	return steps
}

// label names the member for people, if it is or lies in a field: "Session.ID".
func (m member) label() string {
	owner := flow.TypeName(m.owner)
	return strings.TrimPrefix(owner[strings.LastIndex(owner, ".")+1:]+"."+m.field.Name(), ".")
}

// source returns the field as a shape.Source, or nil.
func (m member) source() *shape.Source {
	if m.field == nil {
		return nil
	}
	s := &shape.Source{Exported: m.field.Exported(), Var: m.field, Within: m.within}
	if owner := flow.TypeName(m.owner); owner != "" {
		s.Name = owner + "." + m.field.Name()
	}
	return s
}

// traitsOf says what a parameter, field or flag is, going by its name and type.
func traitsOf(name string, t types.Type) shape.Traits {
	if !flow.IsBool(pointee(t)) {
		return 0
	}
	if NamesConsent(name) {
		return shape.Option | shape.Consent
	}
	return shape.Option
}

// NamesConsent reports whether a name speaks of force, a dry run or a confirmation.
// Nothing but the name tells these from other booleans.
func NamesConsent(name string) bool {
	plain := strings.ToLower(name)
	for _, noise := range []string{"-", "_", "enforce"} {
		plain = strings.ReplaceAll(plain, noise, "")
	}
	for _, word := range []string{"force", "dryrun", "confirm", "assumeyes", "overwrite", "pretend", "whatif"} {
		if strings.Contains(plain, word) {
			return true
		}
	}
	return plain == "yes" || plain == "dry" || plain == "noop"
}
