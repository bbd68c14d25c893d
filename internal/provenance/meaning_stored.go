package provenance

import (
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/packs"
	"github.com/destructlint/destructlint/internal/shape"
)

// globalMeaning knows a first-party variable by what is stored in it, and any other by its name.
func (f *Function) globalMeaning(g *ir.Global, access shape.Access, depth int) shape.Meaning {
	v := f.variableOf(g)
	if v == nil {
		return zero()
	}
	m := shape.Constant(v.Name())
	if slices.ContainsFunc(f.tables(v), func(table *packs.Function) bool { return table.Model == packs.Prompt }) {
		m.Traits = shape.Consent
	}
	if stored := f.storedMeaning(v, access); !stored.IsZero() {
		m = shape.Operation("variable", shape.Meaning{Digest: shape.Identity(v.Name(), "")}, stored)
	}
	if access == "" {
		m.Traits |= traitsOf(v.Name(), v.Type())
		return m
	}
	return shape.Operation("in", m, describe(v.Type(), access).steps())
}

// initialMeaning covers the constants that constructors give an unexported field,
// such as a retention period or a pattern.
func (f *Function) initialMeaning(m member, depth int) shape.Meaning {
	if m.field == nil || depth == 0 {
		return shape.Meaning{}
	}
	return f.storedMeaning(m.field, m.within)
}

// storedMeaningAccesses lists what storedMeaning follows within a field or a package variable.
func storedMeaningAccesses(v *types.Var) []shape.Access {
	t := v.Type()
	if v.IsField() {
		if v.Exported() || !isPlainData(t) || flow.IsString(t) || flow.IsBool(t) || flow.TypeName(t) == "time.Time" {
			return nil
		}
		return meaningAccesses(t)
	}
	all := meaningAccesses(t)
	if s := structOf(t); s != nil && all == nil && !isLargeRecord(t) {
		for field := range s.Fields() {
			for _, access := range meaningAccesses(field.Type()) {
				all = append(all, shape.Field(field.Name())+access)
			}
		}
	}
	return all
}

func (a *Analysis) storedMeaning(v *types.Var, within shape.Access) shape.Meaning {
	if !slices.Contains(storedMeaningAccesses(v), within) {
		return shape.Meaning{}
	}
	return a.meaningSummaries.Get(v, "/stored"+string(within), func() shape.Meaning {
		var stored []shape.Meaning
		for _, s := range a.ownStores(v, within) {
			if _, assigned := s.at.instr.(*ir.Store); !v.IsField() || !assigned {
				stored = append(stored, s.meaning(1).Closed())
			}
		}
		return shape.Either(stored...)
	}).Closed() // a store that reads v closes a cycle, whose widening brings in its parameters
}
