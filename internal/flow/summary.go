package flow

import (
	"encoding/json"
	"fmt"
	"go/types"
	"reflect"
)

// Facts are the summaries of one object as they travel between packages: JSON,
// by the name of the summary's type and its variant.
type Facts map[string]json.RawMessage

// Summarize returns what compute says of obj's declaration. The type T is the
// kind of summary, so each kind needs a type of its own, which must survive a
// trip through JSON. The result is computed once, or taken from the facts of
// another package. It is T's zero value for code that is not first-party.
//
// Functions that call each other are computed again until their summaries stay
// the same. A T that can grow for ever needs a method Widen() T, which adds that
// anything else may happen too.
func Summarize[T any](w *World, obj types.Object, compute func(*Decl) T) T {
	decl := w.DeclOf(obj)
	if decl == nil {
		return Published[T](w, obj)
	}
	return summaryOf[T](w, obj, "", nil).ask(&w.solver, func() T { return compute(decl) })
}

// Summaries are one kind of summary of which an object can have several, such as
// one for each result.
type Summaries[T any] struct {
	World   *World
	Lattice Lattice[T]
}

// Get is Summarize for one variant. obj may be a field too. compute is called
// only if the source of obj's package is at hand.
func (s *Summaries[T]) Get(obj types.Object, variant string, compute func() T) T {
	if s.World.PackageOf(obj) == nil {
		compute = nil
	}
	return summaryOf(s.World, obj, variant, &s.Lattice).ask(&s.World.solver, compute)
}

// Publish records a summary that its finder works out by other means.
func Publish[T any](w *World, obj types.Object, value T) {
	q := summaryOf[T](w, obj, "", nil)
	q.value, q.progress = value, settled
}

// Published returns what was published about obj, or the zero value.
func Published[T any](w *World, obj types.Object) (value T) {
	if _, known := w.summaries[summaryKey{Origin(obj), reflect.TypeFor[T](), ""}]; !known && w.imported == nil {
		return value
	}
	return summaryOf[T](w, obj, "", nil).value
}

// Export returns the facts about every object of pkg with a summary that is not
// the zero value.
func (w *World) Export(pkg *types.Package) (map[types.Object]Facts, error) {
	all := make(map[types.Object]Facts)
	for key, s := range w.summaries {
		if key.obj == nil || key.obj.Pkg() != pkg {
			continue
		}
		data, err := s.encode()
		if err != nil {
			return nil, fmt.Errorf("summary of %s: %w", Name(key.obj), err)
		}
		if data == nil {
			continue
		}
		if all[key.obj] == nil {
			all[key.obj] = make(Facts)
		}
		all[key.obj][key.String()] = data
	}
	return all, nil
}

type summaryKey struct {
	obj     types.Object
	kind    reflect.Type
	variant string
}

func (k summaryKey) String() string { return k.kind.String() + k.variant }

// A summary is a query whose answer can become a fact.
type summary interface {
	encode() (json.RawMessage, error) // nil for the zero value
}

func (q *query[V]) encode() (json.RawMessage, error) {
	if reflect.ValueOf(&q.value).Elem().IsZero() {
		return nil, nil
	}
	return json.Marshal(q.value)
}

func summaryOf[T any](w *World, obj types.Object, variant string, lattice *Lattice[T]) *query[T] {
	key := summaryKey{Origin(obj), reflect.TypeFor[T](), variant}
	if known, ok := w.summaries[key]; ok {
		return known.(*query[T])
	}
	if lattice == nil {
		lattice = &Lattice[T]{Equal: deepEqual[T], Widen: widenByMethod[T]}
	}
	q := &query[T]{lattice: lattice}
	w.summaries[key] = q
	if w.imported != nil && obj != nil && obj.Pkg() != nil {
		if data := w.imported(key.obj)[key.String()]; data != nil {
			if err := json.Unmarshal(data, &q.value); err != nil {
				panic(fmt.Errorf("summary of %s: %w", Name(obj), err)) // this same program wrote it
			}
			q.progress = settled
		}
	}
	return q
}

func deepEqual[T any](a, b T) bool { return reflect.DeepEqual(a, b) }

func widenByMethod[T any]([]T) func(T) T {
	return func(last T) T {
		if growing, ok := any(last).(interface{ Widen() T }); ok {
			return growing.Widen()
		}
		return last
	}
}
