package integration

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"

	"github.com/destructlint/destructlint/internal/packs"
)

// librarySources finds the source of the modules that the fixtures require.
type librarySources struct {
	modules map[string]string // the directory of each, by its path without a major version
	parsed  map[string]*declarations
}

func newLibrarySources(t *testing.T) *librarySources {
	s := newScratch(t)
	l := &librarySources{parsed: make(map[string]*declarations), modules: map[string]string{
		"": filepath.Join(strings.TrimSpace(s.must("go", "env", "GOROOT")), "src"),
	}}
	for _, fixture := range libraryFixtures() {
		s.dir = filepath.Join(repoRoot(t), "integration/testdata", fixture)
		manifest, err := modfile.Parse("go.mod", []byte(s.read("go.mod")), nil)
		if err != nil {
			t.Fatal(err)
		}
		args := []string{"list", "-m", "-json"}
		for _, required := range manifest.Require {
			args = append(args, required.Mod.Path)
		}
		s.must("go", "mod", "download")
		for decoder := json.NewDecoder(strings.NewReader(s.must("go", args...))); decoder.More(); {
			var module struct{ Path, Dir string }
			if err := decoder.Decode(&module); err != nil {
				t.Fatal(err)
			}
			l.modules[packs.Unversioned(module.Path)] = module.Dir
		}
	}
	return l
}

// files returns the Go files of a package.
func (l *librarySources) files(path string) []string {
	for _, module := range slices.Backward(slices.Sorted(maps.Keys(l.modules))) {
		if rest, ok := strings.CutPrefix(path, module); ok && (module == "" || rest == "" || rest[0] == '/') {
			plain, _ := filepath.Glob(filepath.Join(l.modules[module], rest, "*.go"))
			versioned, _ := filepath.Glob(filepath.Join(l.modules[module], rest, "v[0-9]", "*.go"))
			return slices.DeleteFunc(append(plain, versioned...), func(file string) bool { return strings.HasSuffix(file, "_test.go") })
		}
	}
	return nil
}

// read returns what the packages declare between them, or nil if all are unchecked.
func (l *librarySources) read(t *testing.T, paths []string) *declarations {
	key := strings.Join(paths, " ")
	if l.parsed[key] != nil {
		return l.parsed[key]
	}
	d := &declarations{functions: make(map[string][]function), names: make(map[string]bool)}
	for _, path := range paths {
		if slices.Contains(unchecked(), path) {
			continue
		}
		files := l.files(path)
		if len(files) == 0 {
			t.Fatalf("no fixture requires a module with the package %s", path)
		}
		for _, name := range files {
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			d.add(file)
		}
		l.parsed[key] = d
	}
	return l.parsed[key]
}

// declarations are what some packages declare, for any system.
type declarations struct {
	functions map[string][]function // by "F", "T.M" and "*.M"
	names     map[string]bool       // every name, and "T.Field"
}

type function struct {
	receiver string
	params   []ast.Expr // their types
}

func (d *declarations) add(file *ast.File) {
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			d.addFunction(receiverOf(n), n.Name.Name, n.Type)
			return false
		case *ast.ValueSpec:
			for _, name := range n.Names {
				d.names[name.Name] = true
			}
		case *ast.TypeSpec:
			d.addType(n)
		}
		return true
	})
}

func (d *declarations) addType(spec *ast.TypeSpec) {
	d.names[spec.Name.Name] = true
	members := new(ast.FieldList)
	methods, isInterface := spec.Type.(*ast.InterfaceType)
	if fields, ok := spec.Type.(*ast.StructType); ok {
		members = fields.Fields
	} else if isInterface {
		members = methods.Methods
	}
	for _, member := range members.List {
		for _, name := range member.Names {
			if d.names[name.Name], d.names[spec.Name.Name+"."+name.Name] = true, true; isInterface {
				d.addFunction(spec.Name.Name, name.Name, member.Type.(*ast.FuncType))
			}
		}
	}
}

func (d *declarations) addFunction(receiver, name string, typ *ast.FuncType) {
	var params []ast.Expr
	for _, field := range typ.Params.List {
		params = append(params, slices.Repeat([]ast.Expr{field.Type}, max(len(field.Names), 1))...)
	}
	d.names[name] = true
	spellings := []string{name}
	if receiver != "" {
		spellings = []string{receiver + "." + name, "*." + name}
	}
	for _, spelling := range spellings {
		d.functions[spelling] = append(d.functions[spelling], function{receiver, params})
	}
}

func receiverOf(decl *ast.FuncDecl) string {
	if decl.Recv != nil {
		for n := range ast.Preorder(decl.Recv.List[0].Type) {
			if name, ok := n.(*ast.Ident); ok {
				return name.Name
			}
		}
	}
	return ""
}

// require fails for each name that is neither empty nor declared.
func (d *declarations) require(t *testing.T, names ...string) {
	t.Helper()
	for _, name := range names {
		if name != "" && !d.names[name] {
			t.Errorf("%s is not declared", name)
		}
	}
}
