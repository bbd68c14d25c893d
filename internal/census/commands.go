package census

import (
	"bytes"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/destructlint/destructlint/internal/effect"
	"github.com/destructlint/destructlint/internal/flow"
	"github.com/destructlint/destructlint/internal/words"
)

// A commandSearch finds the destructive command lines of one package. Rebuilding word
// lists is the dearest step of the census, so it reads only the declarations that have,
// or name something that has, a word of such a command.
//
// It needs nothing from the rest of the census, and so can run ahead of it.
type commandSearch struct {
	source  *flow.Package
	words   *words.Finder
	holders providers // of words, in all builds; nil to read every declaration

	isJudged func(test *flow.Decl) bool
	found    commandsByText
}

// commandsByText has a key for each declaration that has been read.
type commandsByText map[*flow.Text][]effect.Effect

// A holding says that an object has words of a command for its users.
type holding struct {
	by   provider
	obj  types.Object
	said statement
}

// newCommandSearch searches source, which is p's or its twin.
func (p *Package) newCommandSearch(source *flow.Package) *commandSearch {
	s := &commandSearch{
		source: source, words: words.NewFinder(source, customCommands(p.policy()), p.policy().Version), found: make(commandsByText),
		isJudged: func(test *flow.Decl) bool { return p.policy().Rules.Tests || p.entriesOf(test) != nil },
	}
	if p.history != nil {
		s.holders = p.history.holders
	}
	return s
}

// run reads the declarations of one part that isAffected accepts. It tells of each object
// that holds words before it asks about the users of that.
func (s *commandSearch) run(part Part, isAffected func(*flow.Decl) bool, tell func(*flow.Decl, holding)) {
	var queue []*flow.Decl
	queued := make(map[*flow.Decl]bool)
	enqueue := func(decls []*flow.Decl) {
		for _, d := range decls {
			if Part(d.File.Test) == part && d.Kind != token.CONST && !queued[d] && isAffected(d) && s.mayHoldCommand(d) {
				queue, queued[d] = append(queue, d), true
			}
		}
	}
	hold := func(d *flow.Decl, obj types.Object, summary string) {
		h := holding{newProvider(d, obj, commandWords), obj, statement{flow.Name(obj), summary}}
		if s.holders.add(obj.Name(), h.by); isAffected(d) {
			tell(d, h)
		}
	}
	for _, d := range s.source.Decls {
		if Part(d.File.Test) == part && hasConstant(d, s.words.Triggers) {
			for _, obj := range d.Objects {
				hold(d, obj, "")
			}
		}
	}
	for enqueue(s.source.Decls); len(queue) > 0; queue = queue[1:] {
		d := queue[0]
		s.read(d) // the summaries below reuse this reading of d
		for _, obj := range d.Objects {
			if !mayBeUsed(obj, d) {
				continue
			}
			if summary, holdsCommand := s.words.Summarize(obj); holdsCommand {
				hold(d, obj, summary)
				enqueue(s.source.Mentioning(obj.Name()))
			}
		}
	}
}

func (s *commandSearch) commandsOf(d *flow.Decl) []effect.Effect {
	if _, isRead := s.found[d.Text]; !isRead && s.mayHoldCommand(d) {
		s.read(d)
	}
	return s.found[d.Text]
}

// read rebuilds the command lines of d, once.
func (s *commandSearch) read(d *flow.Decl) {
	if _, isRead := s.found[d.Text]; !isRead {
		s.found[d.Text] = s.words.Find(d.Body())
	}
}

func (s *commandSearch) mayHoldCommand(d *flow.Decl) bool {
	if s.holders == nil || s.words.MayHoldCommand(d.Text) {
		return true
	}
	// Most tests call the whole program, and spell no word that could complete a command of it.
	// That they might get one from a third declaration matters only if their sites are judged.
	counts := func(by provider) bool {
		return by.isTest && by.isGlobal || !isTestFunction(d) || s.isJudged(d) || s.words.MayComplete(d.Text)
	}
	return s.holders.mayReach(d, counts) && s.holders.reach(d.Body(), counts)
}

// hasConstant reports whether d declares a string constant whose value passes the test.
func hasConstant(d *flow.Decl, test func(string) bool) bool {
	return d.Kind == token.CONST && slices.ContainsFunc(d.Objects, func(obj types.Object) bool {
		c, ok := obj.(*types.Const)
		return ok && c.Val().Kind() == constant.String && test(constant.StringVal(c.Val()))
	})
}

// mayBeUsed reports whether any other declaration can name obj.
func mayBeUsed(obj types.Object, d *flow.Decl) bool {
	return obj.Exported() && !isTestFunction(d) || len(d.Package.Mentioning(obj.Name())) > 1
}

func isTestFunction(d *flow.Decl) bool {
	name := d.Objects[0].Name()
	return d.File.Test && strings.HasPrefix(name, "Test") && bytes.Contains(d.Text.Bytes(), []byte(name+"(t *testing.T)"))
}
