package allowlist

import (
	"slices"
	"strconv"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/destructlint/destructlint/internal/rules"
)

// Parse reads a policy. It accepts nothing that it does not understand, so that
// a typo cannot weaken the gate. The error is an [*Error], or several of them
// joined by [errors.Join]. Parse does not know whether the packages and
// functions that the policy names exist.
func Parse(data []byte) (*Policy, error) {
	_, policy, err := parse(data)
	return policy, err
}

func parse(data []byte) (*document, *Policy, error) {
	doc, err := readDocument(data)
	if err != nil {
		return nil, nil, err
	}
	var d decoder
	policy := d.policy(doc.root)
	if err := d.err(); err != nil {
		return nil, nil, err
	}
	return doc, policy, nil
}

func (d *decoder) policy(root *value) *Policy {
	// The keys of another version would only give misleading errors.
	if !d.version(root.fields["version"]) {
		return nil
	}
	s := schema{"the top level", nil, []string{"version", "rules", "guard", "sink", "command", "exclude", "allow", "debt"}}
	top := d.record(root, d.withVersion2(s, root, "disposable"))
	if top["version"] == nil {
		d.fail(1, `the version is missing; write "version = 2" above the first table, or "version = 1" if the pins begin with "v1:"`)
	}
	d.rules = make(map[string]bool)
	for _, rule := range rules.All() {
		d.rules[string(rule.ID)] = true
	}
	// These two define the custom rules that the other tables may name.
	p := &Policy{Version: d.policyVersion, Sinks: d.sinks(top["sink"]), Commands: d.commands(top["command"])}
	p.Rules, p.Guard, p.Exclude = d.ruleTable(top["rules"]), d.guard(top["guard"]), d.exclusions(top["exclude"])
	if p.Version != 1 {
		p.Disposables = d.disposables(top["disposable"])
	}
	p.Entries = append(d.entries(top["allow"], Allow), d.entries(top["debt"], Debt)...)
	slices.SortStableFunc(p.Entries, func(a, b Entry) int { return a.Line - b.Line })
	return p
}

// version reports whether the rest of the file can be read.
func (d *decoder) version(v *value) bool {
	if !d.is(v, unstable.Integer, "version", "the number 1 or 2") {
		return true
	}
	n, err := strconv.ParseInt(v.text, 0, 64)
	if err != nil || n < 1 || n > 2 {
		d.fail(v.line, "unknown version %.20s; this release of destructlint reads version = 1 and version = 2", v.text)
		return false
	}
	d.policyVersion = int(n)
	return true
}

func (d *decoder) ruleTable(v *value) Rules {
	t := d.record(v, schema{"[rules]", nil, []string{"enable", "disable", "tests", "test_packages", "proofs"}})
	r := Rules{
		Enable:       d.names(t["enable"], "rules.enable", d.ruleOrFamily),
		Disable:      d.names(t["disable"], "rules.disable", d.ruleOrFamily),
		Tests:        d.boolean(t["tests"], "rules.tests", false),
		TestPackages: d.names(t["test_packages"], "rules.test_packages", packagePattern),
		NoProofs:     !d.boolean(t["proofs"], "rules.proofs", true),
	}
	enabled := make(map[string]int)
	for _, n := range r.Enable {
		enabled[n.Text] = n.Line
	}
	for _, n := range r.Disable {
		if line := enabled[n.Text]; line > 0 {
			d.fail(n.Line, "%s is disabled here and enabled on line %d", quote(n.Text), line)
		}
	}
	return r
}

func (d *decoder) guard(v *value) Guard {
	t := d.record(v, schema{"[guard]", nil, []string{"packages", "functions", "routed", "never", "replace", "check"}})
	g := Guard{
		Packages:  d.names(t["packages"], "guard.packages", packagePattern),
		Functions: d.names(t["functions"], "guard.functions", functionName),
		Never:     d.names(t["never"], "guard.never", packagePattern),
		Replace:   d.replacements(t["replace"]),
	}
	if routed := t["routed"]; routed != nil {
		g.Routed = &Routed{Packages: d.names(routed, "guard.routed", packagePattern), Line: routed.line}
	}
	s := schema{"[[guard.check]]", []string{"func", "rules"}, nil}
	for _, table := range d.tables(t["check"], s) {
		check := d.record(table, s)
		g.Checks = append(g.Checks, Check{
			Func:  d.name(check["func"], "func", functionName),
			Rules: d.someNames(check["rules"], "rules", d.ruleOrFamily),
		})
	}
	return g
}

func (d *decoder) replacements(v *value) []Replacement {
	if !d.is(v, unstable.Table, "[guard.replace]", "a table") {
		return nil
	}
	var all []Replacement
	for _, from := range v.keys {
		to := v.fields[from]
		if to.origin == dotted {
			d.fail(to.line, `a key of [guard.replace] needs quotes, as in "os.RemoveAll"`)
			continue
		}
		if err := functionName(from); err != nil {
			d.fail(to.line, "%v", err)
		}
		all = append(all, Replacement{Name{from, to.line}, d.name(to, "the replacement of "+quote(from), functionName)})
	}
	return all
}

func (d *decoder) sinks(v *value) []Sink {
	var all []Sink
	s := schema{"[[sink]]", []string{"func", "rule"}, nil}
	for _, table := range d.tables(v, s) {
		t := d.record(table, d.withVersion2(s, table, "inferred", "targets", "when"))
		inferred, rule := d.boolean(t["inferred"], "inferred", false), d.defineRule
		if inferred {
			rule = d.inferredRule
		}
		all = append(all, Sink{
			Func: d.name(t["func"], "func", functionName), Rule: d.name(t["rule"], "rule", rule), Inferred: inferred,
			Targets: NewArguments(texts(d.names(t["targets"], "targets", argument))...),
			When:    NewArguments(texts(d.names(t["when"], "when", condition))...),
		})
	}
	return all
}

func (d *decoder) commands(v *value) []Command {
	var all []Command
	s := schema{"[[command]]", []string{"words", "rule"}, nil}
	for _, table := range d.tables(v, s) {
		t := d.record(table, s)
		all = append(all, Command{Words: texts(d.someNames(t["words"], "words", commandWord)), Rule: d.name(t["rule"], "rule", d.defineRule)})
	}
	return all
}

func (d *decoder) exclusions(v *value) []Exclusion {
	var all []Exclusion
	s := schema{"[[exclude]]", []string{"file", "reason"}, nil}
	for _, table := range d.tables(v, s) {
		t := d.record(table, s)
		all = append(all, Exclusion{File: d.name(t["file"], "file", moduleFile), Reason: d.name(t["reason"], "reason", CheckReason).Text})
	}
	return all
}

func (d *decoder) entries(v *value, kind Kind) []Entry {
	s, reason := schema{"[[allow]]", []string{"func", "rule", "pin", "reason"}, []string{"call", "checks"}}, CheckReason
	if kind == Debt {
		// Debt claims no review, so its reason is a free note.
		s, reason = schema{"[[debt]]", []string{"func", "rule", "pin"}, []string{"call", "checks", "reason", "owner", "expires"}}, anyText
	}
	var all []Entry
	for _, table := range d.tables(v, s) {
		t := d.record(table, d.withVersion2(s, table, "target"))
		all = append(all, Entry{
			Site: Site{
				Func:   d.name(t["func"], "func", entryFunction).Text,
				Rule:   d.name(t["rule"], "rule", d.rule).Text,
				Call:   d.name(t["call"], "call", anyText).Text,
				Target: d.name(t["target"], "target", anyText).Text,
				Pin:    d.name(t["pin"], "pin", d.pin).Text,
				Checks: texts(d.names(t["checks"], "checks", anyText)),
			},
			Kind:    kind,
			Reason:  d.name(t["reason"], "reason", reason).Text,
			Owner:   d.name(t["owner"], "owner", anyText).Text,
			Expires: d.date(t["expires"], "expires"),
			Line:    table.line,
		})
	}
	return all
}
