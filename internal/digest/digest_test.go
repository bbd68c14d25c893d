package digest

import "testing"

func TestAgree(t *testing.T) {
	for _, test := range []struct {
		a, b string
		want bool
	}{
		{"v2:aaaaaaaaaabbbbbbbbbb", "v2:aaaaaaaaaacccccccccc", true},
		{"v2:aaaaaaaaaabbbbbbbbbb", "v2:ccccccccccbbbbbbbbbb", true},
		{"v2:aaaaaaaaaabbbbbbbbbb", "v2:bbbbbbbbbbaaaaaaaaaa", false},
		{"v2:aaaaaaaaaabbbbbbbbbb", "v2:aaaaaaaaaccbbbbbbbbb", false},
		{"v2:aaaaaaaaaabbbbbbbbbb", "", false},
		{"aaaaaaaabbbbbbbb", "ccccccccbbbbbbbb", true},
		{"v1:aaaaaabbbbbb", "v1:aaaaaabbbbbb", true},
		{"v1:aaaaaabbbbbb", "v1:aaaaaacccccc", false},
		{"aaaabbbb", "aaaacccc", false},
	} {
		if got := Agree(test.a, test.b); got != test.want || Agree(test.b, test.a) != got {
			t.Errorf("Agree(%q, %q) = %t", test.a, test.b, got)
		}
	}
}
