package rules

// Unproven is the rule for the escape hatches of the guard library.
const (
	Unproven ID = "guard.unproven"
)

func guardRules() []Rule {
	return []Rule{
		{ID: Unproven},
	}
}
