package packs

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/destructlint/destructlint/internal/rules"
)

// A Sink is a [[sink]] table: functions that destroy.
type Sink struct {
	Callees
	Rule rules.ID `toml:"rule"`

	// Targets name what is destroyed; for a rename, the source comes first.
	Targets []Argument `toml:"targets"`

	// When lists the conditions of which one must hold. Without any, every call
	// is destructive.
	When []Condition `toml:"when"`

	// Unless lists conditions under which the call destroys nothing.
	Unless []Condition `toml:"unless"`

	// Atomic marks a function that saves a file by renaming a new one onto it. From
	// policy version 2 on, it counts as fs.overwrite.
	Atomic bool `toml:"atomic"`

	// Guarded marks a verb of the guard library: no site, but hazards apply.
	Guarded bool `toml:"guarded"`

	// The rest is for the rules of stores. Of a function's sinks with such a
	// rule, the first whose condition holds is the only one that counts.

	// Subject says what is destroyed, with "…" for each of Targets and "<kind>"
	// for the kind of resource.
	Subject string `toml:"subject"`

	// Marker makes the sink stand for generated code: a method of any package
	// whose parameters, or whose result's fields, have this type of Packages.
	Marker string `toml:"marker"`

	// Distinct says that the names are rare enough to mean this in any interface.
	Distinct bool `toml:"distinct"`

	// Reads says that the arguments narrow Rule.
	Reads Reading `toml:"reads"`

	Pack *Pack `toml:"-"`
}

// A Reading is a way to tell from its arguments how much a call destroys.
type Reading string

// The readings.
const (
	Filters      Reading = "filters"       // by the chain of the pack's Builder
	RedisCommand Reading = "redis-command" // by the command that is the first string
)

// A Builder is the [builder] table of a library that builds queries by chains
// of methods.
type Builder struct {
	Tables []string `toml:"tables"` // their first argument names the table
	And    []string `toml:"and"`    // they add a condition
	Or     []string `toml:"or"`     // they add an alternative
	ByKey  []string `toml:"by_key"` // they add the model's key as a condition

	// ModelKey says that the key of the model, unless it is zero, is a condition.
	ModelKey bool `toml:"model_key"`

	// AllowAll, if set, is the option without which the library refuses a query
	// that has no condition.
	AllowAll string `toml:"allow_all"`

	// SoftDelete is the field whose presence in the model turns a delete into an
	// update, unless the chain has the method HardDelete.
	SoftDelete string `toml:"soft_delete"`
	HardDelete string `toml:"hard_delete"`
}

// A Condition is a test of a call's arguments, which package calls carries out.
// It sets one field, or Option with Is.
type Condition struct {
	Flag        string `toml:"flag"`         // the flags may include this constant
	WithoutFlag string `toml:"without_flag"` // the flags may lack this constant
	Option      string `toml:"option"`       // this field of the options may be set,
	Is          string `toml:"is"`           // to this constant if one is given
	RefSpec     string `toml:"refspec"`      // one of the option RefSpecs starts with this text
	ForcedInto  string `toml:"forced_into"`  // a refspec is forced, and its destination starts with this text

	Mentions string    `toml:"mentions"` // an argument uses this constant or function
	Kind     string    `toml:"kind"`     // the resource is of this kind
	Spread   bool      `toml:"spread"`   // the last argument is a list of any length
	Empty    *Argument `toml:"empty"`    // this filter may have no element
}

// An Argument is written "0" for the receiver, "2" for the second argument, and
// "2.Bucket" for a field of it.
type Argument struct {
	Position int
	Fields   []string
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (a *Argument) UnmarshalText(text []byte) error {
	parts := strings.Split(string(text), ".")
	position, err := strconv.ParseUint(parts[0], 10, 8)
	if err != nil {
		return fmt.Errorf("the argument %q does not start with a position", text)
	}
	*a = Argument{Position: int(position), Fields: parts[1:]}
	return nil
}

// Index returns the argument's place in flow.Params and flow.Body.Arguments,
// where a method's receiver comes first.
func (a Argument) Index(isMethod bool) int {
	if isMethod {
		return a.Position
	}
	return a.Position - 1
}
