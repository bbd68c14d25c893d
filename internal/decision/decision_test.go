package decision

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/destructlint/destructlint/internal/provenance"
	"github.com/destructlint/destructlint/internal/shape"
)

// Which calls decide is tested by the module testdata/src/decisions.

func sinks() *rapid.Generator[Sink] {
	slots := rapid.SampledFrom([]shape.Slot{{Param: 0, Access: ".dir"}, {Param: 1}, {Param: 2}, {Param: 2, Access: ".Force"}})
	conditions := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) provenance.Condition {
		values := rapid.SampledFrom([][]string{nil, {"a"}, {"b"}})
		return provenance.Condition{Slot: slots.Draw(t, "slot"), Values: values.Draw(t, "values"), Equal: rapid.Bool().Draw(t, "equal")}
	}), 0, 2)
	return rapid.Custom(func(t *rapid.T) Sink {
		s := Sink{Targets: rapid.SliceOfN(slots, 0, 3).Draw(t, "targets"), Requires: conditions.Draw(t, "requires"), Hints: conditions.Draw(t, "hints")}
		s.Names = s.Targets[:rapid.IntRange(0, len(s.Targets)).Draw(t, "names")]
		return s.Join(Sink{})
	})
}

// The drivers meet the calls of a package in different orders, and must come to one summary.
func TestJoinDoesNotDependOnOrder(t *testing.T) {
	for seed := range 300 {
		a, b, c := sinks().Example(3*seed), sinks().Example(3*seed+1), sinks().Example(3*seed+2)
		for law, pair := range map[string][2]Sink{
			"commutes":      {a.Join(b), b.Join(a)},
			"associates":    {a.Join(b).Join(c), a.Join(b.Join(c))},
			"is idempotent": {a.Join(b).Join(b), a.Join(b)},
		} {
			if !reflect.DeepEqual(pair[0], pair[1]) {
				t.Fatalf("not true that Join %s: %+v and %+v", law, pair[0], pair[1])
			}
		}
	}
}

func TestWideningKeepsEverySwitch(t *testing.T) {
	for seed := range 100 {
		s := sinks().Example(seed)
		if wide := s.Widened(); len(wide.Requires) > 0 || !slices.Equal(wide.Switches(), s.Switches()) {
			t.Fatalf("%+v is widened to %+v", s, wide)
		}
	}
}

func TestWhatANameSays(t *testing.T) {
	type verdict struct{ file, transient, regenerable bool }
	for path, want := range map[string]verdict{
		"/app.pid":         {file: true, transient: true},
		"/.index.LOCK":     {transient: true},
		"/blocks":          {},
		"/lock/notes.json": {file: true},
		"/cache/pages":     {regenerable: true},
		"/templates/a.d":   {},
	} {
		p := shape.Concat(shape.Of(shape.Part{Kind: shape.Shared, Text: "home"}), shape.Text(path))[0]
		if got := (verdict{NamesFile(p), IsTransient(p), IsRegenerable(p)}); got != want {
			t.Errorf("%s: got %+v, want %+v", p, got, want)
		}
	}
}
