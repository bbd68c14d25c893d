package argv

import (
	"maps"
	"slices"
	"strings"
)

// optionLists holds, by the name of a trait, the options that set or clear it.
//
//	-f|--force     one option with two names
//	-m=            takes a value
//	--track[=]     may have a value, but only after "="
//	-C=DIR         takes a value that means something; see valueKinds
//	--prune=now    has the trait only with this value
type optionLists map[string]string

// options compiles the options of one command.
func (c *compiler) options(sets, clears optionLists) map[string]*option {
	all := make(map[string]*option)
	for _, name := range slices.Sorted(maps.Keys(sets)) {
		for entry := range strings.FieldsSeq(sets[name]) {
			c.addOption(all, entry, change{sets: c.sets(name)})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(clears)) {
		for entry := range strings.FieldsSeq(clears[name]) {
			c.addOption(all, entry, change{clears: c.traitsOf(name)})
		}
	}
	return all
}

func (c *compiler) addOption(all map[string]*option, entry string, effect change) {
	entry, isGlued := strings.CutSuffix(entry, "[=]")
	spellings, value, hasValue := strings.Cut(entry, "=")
	names := strings.Split(spellings, "|")
	o := all[names[0]]
	if o == nil {
		o = &option{names: names}
	}
	for _, name := range names {
		if !slices.Equal(o.names, names) || all[name] != nil && all[name] != o {
			c.fail("%s is listed with other names too", name)
		}
		all[name] = o
	}
	switch {
	case isGlued:
		o.value = gluedValue
	case value != strings.ToUpper(value):
		if o.byValue == nil {
			o.byValue = make(map[string]change)
		}
		for choice := range strings.SplitSeq(value, "|") {
			o.byValue[choice] = o.byValue[choice].with(effect)
		}
		if o.value == noValue {
			o.value = plainValue
		}
		return
	case hasValue:
		o.value = choose(c, valueKinds(), value)
	}
	o.change = o.with(effect)
}

func valueKinds() map[string]valueKind {
	return map[string]valueKind{
		"": plainValue, "DIR": dirValue, "TARGET": targetValue, "SCRIPT": scriptValue, "CONFIG": configValue,
		"COMMAND": commandValue, "PROGRAM": programValue, "SQL": sqlValue,
	}
}

func (c change) with(other change) change {
	return change{c.sets | other.sets, c.clears | other.clears}
}
