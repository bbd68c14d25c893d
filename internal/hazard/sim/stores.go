package sim

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/flow"
)

// maxMentions bounds the declarations that are loaded to learn of one name.
const maxMentions = 24

// Mentioning returns the bodies of b's package that mention the identifier and
// that b may depend on. ok is false if there are too many to load, or one
// cannot be read.
func Mentioning(b *flow.Body, identifier string) (bodies []*flow.Body, ok bool) {
	decls := slices.DeleteFunc(slices.Clone(b.Package.Mentioning(identifier)), func(d *flow.Decl) bool {
		return d.Kind == token.CONST || d.File.Test && !b.File.Test
	})
	if len(decls) > maxMentions {
		return nil, false
	}
	for _, d := range decls {
		if !Readable(d.Body()) {
			return nil, false
		}
		bodies = append(bodies, d.Body())
	}
	return bodies, true
}

// uses is what one body does with a field or a package-level variable.
type uses struct {
	stored  []ast.Expr
	tested  bool // it is compared with ""
	guarded bool // it is compared with something else, or changed in a way that is not followed
}

func usesIn(b *flow.Body, v *types.Var) (u uses) {
	is := func(e ast.Expr) bool {
		if sel, ok := e.(*ast.SelectorExpr); ok {
			e = sel.Sel
		}
		id, _ := e.(*ast.Ident)
		return flow.Origin(b.Info.Uses[id]) == v
	}
	for n := range ast.Preorder(b.Syntax) {
		switch n := n.(type) {
		case *ast.CompositeLit:
			for i, element := range n.Elts {
				if keyed, ok := element.(*ast.KeyValueExpr); ok && is(keyed.Key) {
					u.stored = append(u.stored, keyed.Value)
				} else if !ok && fieldAt(b, n, i) == v {
					u.stored = append(u.stored, element)
				}
			}
		case *ast.AssignStmt:
			if i := slices.IndexFunc(n.Lhs, is); i >= 0 {
				value := n.Rhs[min(i, len(n.Rhs)-1)]
				u.stored = append(u.stored, value)
				u.guarded = u.guarded || n.Tok != token.ASSIGN || len(n.Lhs) != len(n.Rhs) || mentions(value, is)
			}
		case *ast.BinaryExpr:
			if (n.Op == token.EQL || n.Op == token.NEQ) && (is(n.X) || is(n.Y)) {
				other, isConstant := b.String(n.Y)
				u.tested, u.guarded = true, u.guarded || !isConstant || other != ""
			}
		case *ast.UnaryExpr:
			u.guarded = u.guarded || n.Op == token.AND && is(n.X)
		}
	}
	if spec, ok := b.Syntax.(*ast.ValueSpec); ok && len(spec.Values) == len(b.Objects) {
		if i := slices.Index(b.Objects, types.Object(v)); i >= 0 {
			u.stored = append(u.stored, spec.Values[i])
		}
	}
	return u
}

func mentions(e ast.Expr, is func(ast.Expr) bool) bool {
	for n := range ast.Preorder(e) {
		if e, ok := n.(ast.Expr); ok && is(e) {
			return true
		}
	}
	return false
}

// stored returns the values that the package puts in a field or variable of its
// own. known is false if they do not tell what it holds.
func (f *frame) stored(v *types.Var) (values []Value, known bool) {
	if v.Pkg() != f.b.Package.Types || f.storing && v.IsField() || f.depth > maxDepth {
		return nil, false
	}
	c, ok := f.contents[v]
	if !ok {
		if f.contents == nil {
			f.contents = make(map[*types.Var]content)
		}
		f.contents[v] = content{} // for a variable that is built from itself
		c.values, c.known = f.collect(v)
		f.contents[v] = c
	}
	return slices.Clone(c.values), c.known
}

type content struct {
	values []Value
	known  bool
}

func (f *frame) collect(v *types.Var) (values []Value, known bool) {
	defer func(outer bool) { f.storing = outer }(f.storing)
	f.storing = true
	bodies, ok := Mentioning(f.b, v.Name())
	tested := false
	for _, b := range bodies {
		f.steps += len(b.Text.Bytes()) / 100
		u := usesIn(b, v)
		tested, ok = tested || u.tested, ok && !u.guarded
		if len(u.stored) > 0 && (len(b.Text.Bytes()) > maxHelperBytes || f.steps > maxSteps/2) {
			return nil, false
		}
		if !ok || len(u.stored) == 0 {
			continue
		}
		storer := &frame{walk: f.walk, b: b, focus: focusOn(b, u.stored), trace: make(Trace), calls: "=", depth: f.depth + 1}
		storer.enter(storer.parameters(), newState())
		for _, e := range u.stored {
			ok = ok && len(storer.trace[e]) > 0
			for _, seen := range storer.trace[e] {
				if seen.Value.Notes = seen.Notes; !slices.Contains(values, seen.Value) {
					values = append(values, seen.Value)
				}
			}
		}
	}
	useless := func(v Value) bool { return v.Blank != "" && tested || v == text("") }
	kept := slices.DeleteFunc(slices.Clone(values), useless)
	return kept, ok && len(kept) <= 4 && (len(kept) > 0 || len(values) == 0)
}

func (f *frame) field(e *ast.SelectorExpr, owner Value, field *types.Var, st *state) []Value {
	if v, ok := st.cells.lookup(cell{owner.Text, field}); ok {
		return []Value{v}
	}
	key, symbol := symbolKey{owner: owner.Text, object: field}, Symbol{Type: field.Type()}
	if _, named := f.names[key]; !named {
		symbol.Label = flow.Quote(e)
	}
	switch origin := f.OriginOf(owner.Text); {
	case flow.TypeName(f.b.Info.TypeOf(e.X)) == "os/user.User" && field.Name() == "HomeDir":
		return []Value{f.root(Home)}
	case origin == Input || origin == Param && isRequest(f.b.Info.TypeOf(e.X)):
		symbol.Origin = Input
	case owner.opaque() || !f.attends(e) || !flow.IsString(field.Type()):
	default:
		values, known := f.stored(field)
		if known && len(values) > 0 {
			return values
		}
		if known && origin == Param {
			symbol.Origin = Setting
		}
	}
	return []Value{f.unknown(key, symbol).from(owner)}
}

func isRequest(t types.Type) bool {
	name := flow.TypeName(t)
	return strings.HasSuffix(name, "Request") || name == "archive/tar.Header" || name == "archive/zip.File"
}

// held is the summary of a package-level variable: its values, as results.
type held struct{ table }

func holds(t types.Type) bool { return flow.IsString(t) || flow.TypeName(t) == "regexp.Regexp" }

func summarizeVariable(w *flow.World, v *types.Var) table {
	return flow.Summarize(w, v, func(d *flow.Decl) held {
		f := summaryFrame(d, Scenario{})
		values, known := f.stored(v)
		if !known {
			return held{}
		}
		return held{f.export(each(values...))}
	}).table
}

func (f *frame) global(e ast.Expr, v *types.Var) []Value {
	symbol := Symbol{Label: v.Name(), Type: v.Type()}
	if flow.Name(v) == "os.Args" {
		symbol.Origin, symbol.Label = Input, "os.Args"
	}
	unknown := f.unknown(symbolKey{object: v}, symbol)
	if flow.IsError(v.Type()) {
		return []Value{{Kind: Failure, Text: unknown.Text}}
	}
	isFlag := v.Type().String() == "*string"
	if !holds(v.Type()) && !isFlag || !f.attends(e) && flow.TypeName(v.Type()) != "regexp.Regexp" {
		return []Value{unknown}
	}
	values, known := f.stored(v)
	if v.Pkg() != f.b.Package.Types && !isFlag {
		for _, results := range summarizeVariable(f.b.World(), v).instantiate(invocation{frame: f, callee: v}) {
			values, known = append(values, results[0]), true
		}
	}
	if !known || len(values) == 0 {
		return []Value{unknown}
	}
	return values
}
