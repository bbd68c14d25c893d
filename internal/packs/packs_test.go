package packs

import (
	"go/token"
	"go/types"
	"strings"
	"testing"
	"testing/fstest"
)

func TestFaultsNameTheirFile(t *testing.T) {
	for text, want := range map[string]string{
		"[[sink]]\nfunction = ['F']":     "unknown key",
		"[[sink]]\ntargets = ['Bucket']": "does not start with a position",
	} {
		_, err := load(fstest.MapFS{"data/x.toml": {Data: []byte(text)}})
		if err == nil || !strings.Contains(err.Error(), "data/x.toml") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestLookup(t *testing.T) {
	set, err := load(fstest.MapFS{"data/x.toml": {Data: []byte(`
		packages = ["example.com/lib/files"]
		except = ["Memory"]
		sink = [{ functions = ["*.Wipe"], rule = "fs.remove" }, { functions = ["Tree.Wipe"], rule = "fs.remove-all" }]`)}})
	if err != nil {
		t.Fatal(err)
	}
	pkg := types.NewPackage("example.com/lib/v3/files", "files")
	for receiver, want := range map[string]string{"File": "fs.remove", "Tree": "fs.remove-all", "Memory": "", "": ""} {
		var recv *types.Var
		if receiver != "" {
			recv = types.NewParam(token.NoPos, pkg, "", types.NewNamed(types.NewTypeName(token.NoPos, pkg, receiver, nil), types.NewStruct(nil, nil), nil))
		}
		got := ""
		for _, sink := range set.Sinks.Lookup(types.NewFunc(token.NoPos, pkg, "Wipe", types.NewSignatureType(recv, nil, nil, nil, nil, false))) {
			got += string(sink.Rule)
		}
		if got != want {
			t.Errorf("%s.Wipe: got %q, want %q", receiver, got, want)
		}
	}
}

// BenchmarkLoad is what go vet pays for each package.
func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		Load()
	}
}
