package report_test

import (
	"encoding/json"
	"flag"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
	"pgregory.net/rapid"

	"github.com/destructlint/destructlint/internal/diff"
	"github.com/destructlint/destructlint/internal/report"
	"github.com/destructlint/destructlint/internal/rules"
	"github.com/destructlint/destructlint/internal/site"
	"github.com/destructlint/destructlint/internal/triage"
)

// hostile strings together what means something to a terminal, a shell, a CI
// runner or a Markdown renderer.
func hostile(extra ...string) *rapid.Generator[string] {
	pieces := append([]string{
		"\n", "\r", "\t", " ", "\x1b[2J", "\u202e", "\u2028", "\u0085", "::stop-commands::x", "##[error]", "#", "[", "%0A", "%", ",", ":",
		"`", "``", "<img src=x>", "<details>", "[a](b)", "@team", "*", "|", `\`, "{0}", "$(id)", "'", `"`, "-", "~", "世", "word",
	}, extra...)
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 6), func(s []string) string { return strings.Join(s, "") })
}

func property(t *testing.T, holds func(*rapid.T)) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		if err := seed.Value.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, holds)
}

// poisoned puts text wherever a repository can put text of its own.
func poisoned(text string) *diff.Result {
	d := change()
	d.Head.Sites, d.Head.Problems = append(everything().Sites, d.Head.Sites...), everything().Problems
	file := path(text + ".go")
	poison := func(s *site.Site) {
		if s == nil {
			return
		}
		s.File, s.Source, s.Call, s.Func, s.Via = file, text, text, text, []string{text}
		s.Message, s.Doubt, s.Proof, s.Lapse, s.Unrecorded = text, text, text, text, []string{text}
		steps := []site.Step{{File: file, Line: 1, Note: text}}
		s.Target, s.Why, s.From, s.Deciders, s.Checks = text, text, steps, steps, []string{text}
		s.Package, s.Pinned, s.Places = text, text, []site.Place{{Under: []site.Base{{Name: text}}, Name: text}}
		if s.Entry != nil {
			s.Entry.Reason, s.Entry.Owner = text, text
		}
		if s.Former != nil {
			s.Former.Reason, s.Former.Call = text, text+"x"
		}
	}
	for i := range d.Head.Sites {
		poison(&d.Head.Sites[i])
	}
	for _, c := range d.Sites {
		poison(c.Before)
		poison(c.After)
	}
	for i := range d.Head.Problems {
		d.Head.Problems[i].Message, d.Head.Problems[i].File = text, file
	}
	d.Ref, d.Notes, d.Guard[0].Name, d.Guard[0].File, d.Loosenings[0].Message, d.Entries[1].Lost = text, []string{text}, text, file, text, []string{text}
	d.Head.Coverage.Builds, d.Head.Coverage.Excluded, d.Head.Modules[0].Path, d.Head.Modules[0].Text = []string{text}, []string{file}, text, nil
	d.Head.Sites[2].Rule = rules.SharedRoot
	d.Adopted, d.Upgrades = d.Head.Modules, []diff.Upgrade{{Module: d.Head.Modules[0]}}
	d.Decisions[0].What, d.Decisions[0].File = text, file
	d.Head.Notes = []site.Problem{{Kind: site.NeedlessEntry, File: file, Message: text}}
	return d
}

func TestForeignTextIsNeverACommand(t *testing.T) {
	annotation := regexp.MustCompile(`^::(error|warning|notice) file=[^,:]+,line=\d+(,col=\d+,endColumn=\d+)?,title=[^,:]+::`)
	property(t, func(rt *rapid.T) {
		d := poisoned(hostile("\xff", "\x00").Draw(rt, "text"))
		for _, format := range []report.Format{report.Text, report.GitHub, report.Markdown} {
			o := options(format)
			out := check(t, d.Head, o) + compare(t, d, o)
			if format == report.Text {
				o.Source = func(string) []string { return []string{d.Ref, d.Ref, d.Ref} }
				out += explain(t, d.Head, o) + brief(t, d.Head, o) + listAs(t, d.Head, report.Layout{GroupBy: triage.ByTarget}, o)
				out += list(t, d.Head, o) + "a.go: " + report.Message(d.Head.Sites[1])
			}
			for line := range strings.SplitSeq(out, "\n") {
				obeyed := strings.HasPrefix(strings.TrimSpace(line), "::") && !(format == report.GitHub && annotation.MatchString(line))
				hidden := !utf8.ValidString(line) || strings.ContainsFunc(line, func(r rune) bool { return !unicode.IsGraphic(r) })
				if obeyed || hidden || strings.Contains(line, "##[") {
					rt.Fatalf("%s has the line %q", format, line)
				}
			}
		}
	})
}

func TestFileNamesSurviveEveryEncoding(t *testing.T) {
	property(t, func(rt *rapid.T) {
		name := hostile().Draw(rt, "name") + ".go"
		r := census(violation(name, "f()", "f()"))
		field := func(format report.Format, key string) (value string) {
			out := check(t, r, options(format))
			_, rest, _ := strings.Cut(out, `"`+key+`": `)
			if err := json.NewDecoder(strings.NewReader(rest)).Decode(&value); err != nil || strings.Contains(out, "##[") {
				rt.Fatalf("%v in\n%s", err, out)
			}
			return value
		}
		uri, err := url.Parse(field(report.SARIF, "uri"))
		if err != nil {
			rt.Fatal(err)
		}
		_, command, _ := strings.Cut(check(t, r, options(report.Text)), "to approve it: ")
		command, _, _ = strings.Cut(command, "\n")
		parsed, err := syntax.NewParser().Parse(strings.NewReader(command), "")
		if err != nil {
			rt.Fatal(err)
		}
		args, err := expand.Fields(nil, parsed.Stmts[0].Cmd.(*syntax.CallExpr).Args...)
		if err != nil || len(args) != 5 || strings.TrimPrefix(args[2], "./") != name+":7" {
			rt.Fatalf("a shell reads %s as %q, %v", command, args, err)
		}
		if file, gitlab := field(report.JSON, "file"), field(report.GitLab, "path"); file != name || gitlab != "app/"+name || uri.Path != "app/"+name {
			rt.Fatalf("JSON has %q, GitLab %q and SARIF %q", file, gitlab, uri.Path)
		}
	})
}

func TestSARIFMessagesHoldNoLinkOrPlaceholder(t *testing.T) {
	s := violation("a.go", "f()", "f()")
	s.Doubt = "[here](0) {0}"
	wantText(t, check(t, census(s), options(report.SARIF)), `\\[here\\](0) {{0}}`)
}

func TestMarkdownProse(t *testing.T) {
	for text, want := range map[string]string{
		"plain words, (and) more.":      "plain words, (and) more.",
		"ask @team about #12 :tada:":    "ask `@team` about `#12` `:tada`:",
		"see www.example.com or [a](b)": "see `www.example.com` or `[a](b)`",
		"</details>\n\n# ok":            "`</details>` `#` ok",
		"`a` ``b":                       "`` `a` `` ``` ``b ```",
	} {
		s := violation("a.go", "f()", "f()")
		s.Doubt = text
		wantText(t, check(t, census(s), options(report.Markdown)), "Not proven: "+want+"\n")
	}
}
