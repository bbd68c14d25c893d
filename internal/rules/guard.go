package rules

// Unproven is the rule for the escape hatches of the guard library.
const Unproven ID = "guard.unproven"

func guardRules() []Rule {
	return []Rule{{
		ID:      Unproven,
		Summary: "tells the guard library to destroy without proof",
		Detail: "Covers each use of `UnprovenForce`, `UnprovenName` and `UnprovenMarker`, in tests too. " +
			"A name or a marker file says who made something, not that nobody has edited it since.",
		Remedy: "Pass guard.Content or guard.Listed as the proof, or claim the directory with guard.Own while it is empty. " +
			"Pass guard.Backup or gitguard.Backup to set aside what is not proven.",
		Bad: `func dropPlugin(root *guard.Root) (guard.Verdict, error) {
	return root.Remove("plugin", guard.UnprovenForce())
}`,
		Good: `func dropPlugin(root *guard.Root, installed guard.Manifest) (guard.Verdict, error) {
	return root.Remove("plugin", guard.Listed(installed))
}`,
	}}
}
