package judge

import (
	"strings"

	"github.com/destructlint/destructlint/allowlist"
	"github.com/destructlint/destructlint/internal/site"
)

// explainLapses gives violations the entries that most likely approved them
// before the code changed, trying the closest likeness first.
func explainLapses(entries []*allowlist.Entry, violations []*site.Site) {
	type key struct{ function, rule, pin, call string }
	taken := make(map[*allowlist.Entry]bool)
	for _, keyOf := range []func(allowlist.Site) key{
		func(s allowlist.Site) key { return key{function: s.Func, rule: s.Rule, pin: s.Pin} },
		func(s allowlist.Site) key { return key{function: s.Func, rule: s.Rule, call: s.Call} },
		func(s allowlist.Site) key { return key{function: packageOf(s), rule: s.Rule, pin: s.Pin} },
		func(s allowlist.Site) key { return key{function: s.Func, rule: s.Rule} },
		func(s allowlist.Site) key { return key{rule: s.Rule, pin: s.Pin, call: s.Call} },
	} {
		free := make(map[key][]*allowlist.Entry)
		for _, e := range entries {
			if !taken[e] {
				free[keyOf(e.Site)] = append(free[keyOf(e.Site)], e)
			}
		}
		for _, s := range violations {
			if k := keyOf(s.Key()); s.Former == nil && len(free[k]) > 0 {
				s.Former, free[k] = free[k][0], free[k][1:]
				s.Lapse, taken[s.Former] = lapse(s.Former, s), true
			}
		}
	}
}

func packageOf(s allowlist.Site) string {
	label, _ := splitFunc(s.Func)
	return label
}

func lapse(former *allowlist.Entry, s *site.Site) string {
	var changes []string
	switch {
	case former.Func != s.Func:
		changes = append(changes, "it was approved in "+former.Func)
	case former.Pin != s.Pin && former.Call != s.Call && former.Call != "":
		changes = append(changes, "the call was "+former.Call)
	case former.Pin != s.Pin:
		changes = append(changes, "something that feeds the call has changed")
	}
	if lost := former.ChecksMissingFrom(s.Key()); len(lost) > 0 {
		changes = append(changes, "a check was lost or changed: "+strings.Join(lost, "; "))
	}
	return strings.Join(changes, ", and ")
}

// Suspend withdraws the verdict that the former entry of s no longer holds.
func Suspend(s *site.Site) {
	if s.Former != nil && !s.Forbidden {
		approve(s, s.Former)
		s.Former, s.Lapse, s.Unrecorded, s.Fix = nil, "", nil, nil
	}
}
