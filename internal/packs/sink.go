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

	// Guarded marks a verb of the guard library: no site, but hazards apply.
	Guarded bool `toml:"guarded"`
}

// A Condition is a test of a call's arguments, which package calls carries out.
// It sets one of Flag, WithoutFlag, Option and RefSpec.
type Condition struct {
	Flag        string `toml:"flag"`         // the flags may include this constant
	WithoutFlag string `toml:"without_flag"` // the flags may lack this constant
	Option      string `toml:"option"`       // this field of the options may be set,
	Is          string `toml:"is"`           // to this constant if one is given
	RefSpec     string `toml:"refspec"`      // one of the option RefSpecs starts with this text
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
