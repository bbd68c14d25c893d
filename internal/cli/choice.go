package cli

import (
	"strings"

	"github.com/spf13/pflag"
)

// A choice is a flag that takes one of a few words. Help shows them in place of a type.
type choice[T ~string] struct {
	value *T
	words []string
}

// choiceVar defines such a flag. Its default is what value holds.
func choiceVar[T ~string](flags *pflag.FlagSet, value *T, name, usage string, words ...string) {
	flags.Var(choice[T]{value, words}, name, usage)
}

func (c choice[T]) String() string { return string(*c.value) }

func (c choice[T]) Type() string { return strings.Join(c.words, "|") }

func (c choice[T]) Set(word string) error {
	*c.value = T(word)
	return oneOf("choice", word, c.words...)
}
