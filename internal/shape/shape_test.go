package shape

import (
	"encoding/json"
	"path"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func parameter(i int) Shape {
	return Of(Part{Kind: Param, Text: "p", Meaning: Meaning{Digest: Word(string(rune('a' + i))), Reads: []Slot{{Param: i}}}})
}

// shapes have at most two alternatives, so that three of them together never overflow.
func shapes() *rapid.Generator[Shape] {
	piece := rapid.SampledFrom([]Shape{Text(""), Text("a"), Text("/"), Text(".."), Text("/b"), parameter(0), parameter(1), Doubt("x")})
	return rapid.Custom(func(t *rapid.T) Shape {
		return Union(Concat(piece.Draw(t, "1"), piece.Draw(t, "2")), piece.Draw(t, "3"))
	})
}

func TestLaws(t *testing.T) {
	for seed := range 300 {
		a, b, c := shapes().Example(3*seed), shapes().Example(3*seed+1), shapes().Example(3*seed+2)
		var travelled Shape
		if data, err := json.Marshal(a); err != nil || json.Unmarshal(data, &travelled) != nil {
			t.Fatalf("%v does not survive JSON", a)
		}
		fill := func(s Shape) Shape {
			return s.Replace(func(hole Part, _ bool) (Shape, bool) { return Text("/v"), hole.Kind == Param })
		}
		for law, pair := range map[string][2]Shape{
			"union commutes":           {Union(a, b), Union(b, a)},
			"union associates":         {Union(Union(a, b), c), Union(a, Union(b, c))},
			"union is idempotent":      {Union(a, a), a},
			"concat associates":        {Concat(Concat(a, b), c), Concat(a, Concat(b, c))},
			"concat distributes":       {Concat(a, Union(b, c)), Union(Concat(a, b), Concat(a, c))},
			"replace passes concat":    {fill(Concat(a, b)), Concat(fill(a), fill(b))},
			"a fact is the same shape": {travelled, a},
		} {
			if !pair[0].Equal(pair[1]) || pair[0].Meaning().Digest != pair[1].Meaning().Digest {
				t.Fatalf("not true that %s, for %v; %v; %v", law, a, b, c)
			}
		}
	}
}

func TestWhatIsOwnLiesBelowWhatWasMade(t *testing.T) {
	texts := rapid.SliceOfN(rapid.SampledFrom([]string{"/", "a", ".", "..", "/b", "-"}), 0, 5)
	own := 0
	for seed := range 500 {
		s, spelt := Of(Part{Made: &Creation{By: "a test"}}), "/made"
		for _, text := range texts.Example(seed) {
			s, spelt = Concat(s, Text(text)), spelt+text
		}
		if s[0].IsOwn() {
			if own++; !strings.HasPrefix(path.Clean(spelt)+"/", "/made/") {
				t.Fatalf("%s is taken to lie below /made", spelt)
			}
		}
	}
	if own < 50 {
		t.Errorf("only %d paths were own", own)
	}
}

func TestAnOverflowStillCoversEveryAlternative(t *testing.T) {
	many := func(last string) (s Shape) {
		for _, name := range strings.Fields("a b c d e f g h i j " + last) {
			s = Union(s, Text(name))
		}
		return s
	}
	if got := many("y"); len(got) != MaxPaths || got.Meaning().Digest == many("z").Meaning().Digest {
		t.Errorf("%d alternatives, or a change to the last is lost", len(got))
	}
	doubled := Text("ab")
	for range 40 {
		doubled = Concat(doubled, doubled)
	}
	if len(doubled[0].Parts) > maxParts || len(doubled.String()) > 2*maxText {
		t.Errorf("a doubled string has %d parts", len(doubled[0].Parts))
	}
}
