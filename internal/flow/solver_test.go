package flow

import (
	"go/token"
	"go/types"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// reachable answers which nodes of a graph each node can reach, as a bit set.
func reachable(edges [][]int) func(int) uint64 {
	memo := NewMemo[int](NewWorld(token.NewFileSet(), nil), Lattice[uint64]{
		Equal: func(a, b uint64) bool { return a == b },
		Widen: func([]uint64) func(uint64) uint64 { return func(uint64) uint64 { return ^uint64(0) } },
	})
	var ask func(int) uint64
	ask = func(node int) uint64 {
		return memo.Get(node, func() uint64 {
			set := uint64(1) << node
			for _, next := range edges[node] {
				set |= ask(next)
			}
			return set
		})
	}
	return ask
}

func TestCyclesReachTheirFixedPointInAnyOrder(t *testing.T) {
	const nodes = 9
	graphs := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(0, nodes-1), 0, 3), nodes, nodes)
	orders := rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6, 7, 8})
	for seed := range 300 {
		edges := graphs.Example(seed)
		ask := reachable(edges)
		for _, start := range orders.Example(seed) {
			want := uint64(1) << start
			for pending := []int{start}; len(pending) > 0; pending = pending[1:] {
				for _, next := range edges[pending[0]] {
					if want&(1<<next) == 0 {
						want, pending = want|1<<next, append(pending, next)
					}
				}
			}
			if got := ask(start); got != want {
				t.Fatalf("in %v, node %d reaches %b, want %b", edges, start, got, want)
			}
		}
	}
}

func TestWhatNeverConvergesIsWidened(t *testing.T) {
	memo := NewMemo[string](NewWorld(token.NewFileSet(), nil), Lattice[int]{
		Equal: func(a, b int) bool { return a == b },
		Widen: func([]int) func(int) int { return func(int) int { return -1 } },
	})
	var count func() int
	count = func() int { return memo.Get("n", func() int { return count() + 1 }) }
	if got := count(); got != -1 {
		t.Errorf("got %d, want the widened value", got)
	}
}

func TestDependenciesOutliveMemoisation(t *testing.T) {
	w := NewWorld(token.NewFileSet(), nil)
	pkg := w.Add(types.NewPackage("example.com/p", "p"), nil)
	memo := NewMemo[string](w, Lattice[int]{})
	search := func() { memo.Get("dir", func() int { return len(pkg.Mentioning("dir")) }) }
	search()
	if got, want := w.Record(search), []Dependency{{"example.com/p", "dir"}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := w.Record(func() {}); len(got) > 0 {
		t.Errorf("work that reads nothing depends on %v", got)
	}
}

func TestMayAssign(t *testing.T) {
	for code, want := range map[string]bool{
		"s.dir = x": true, "s.dir, err = f()": true, "s.dir += x": true, "T{dir: x}": true, "f(&s.cfg.dir)": true, "s.dir[k] = x": true,
		"if s.dir == x {": false, "dir := x": false, "f(s.dir)": false, "s.subdir = x": false, "x = s.dir": false,
	} {
		if got := NewText([]byte(code)).MayAssign("dir"); got != want {
			t.Errorf("MayAssign in %q is %t", code, got)
		}
	}
}
