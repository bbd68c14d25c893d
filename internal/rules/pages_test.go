package rules

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the pages under docs/rules")

// TestPagesAreCurrent holds the reference to the text that "explain" prints.
func TestPagesAreCurrent(t *testing.T) {
	const notice = "<!-- Made from internal/rules by: go test ./internal/rules -update -->\n\n"
	pages := map[string]string{"README": notice + "# Rules\n\n`destructlint explain RULE` prints the same text. " +
		"A policy adds `custom.*` rules with `[[sink]]` and `[[command]]`.\n\n| rule | the site |\n|---|---|\n"}
	for _, r := range All() {
		family := string(r.ID.Family())
		if pages[family] == "" {
			pages[family] = notice + "# The " + family + " rules\n"
		}
		pages[family] += "\n" + r.Markdown()
		pages["README"] += fmt.Sprintf("| [`%s`](%s.md#%s) | %s%s |\n", r.ID, family, family+string(r.ID)[len(family)+1:], r.Summary, r.defaultNote())
	}
	for name, want := range pages {
		path := "../../docs/rules/" + name + ".md"
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(path); err != nil || string(got) != want {
			t.Errorf("%s is out of date (%v); run go test ./internal/rules -update", path, err)
		}
	}
}

// TestDefaultsOfVersion1 keeps a new rule from turning a green gate red unasked.
func TestDefaultsOfVersion1(t *testing.T) {
	want := []ID{
		"fs.remove-all", "fs.remove", "fs.rename",
		"git.reset-hard", "git.clean", "git.checkout-force", "git.restore", "git.branch-delete", "git.branch-reset", "git.ref-delete",
		"git.push-force", "git.push-delete", "git.worktree-remove", "git.rm", "git.stash-drop", "git.abort",
		"shell.rm", "shell.mv", "shell.find-delete", "shell.rsync-delete", "guard.unproven",
		"hazard.shared-root", "hazard.parent-dir", "hazard.unchecked-name", "hazard.empty-base", "hazard.lexical-containment",
		"hazard.bare-prefix", "hazard.follows-link", "hazard.destroy-first", "hazard.foreign-cleanup", "hazard.forced-fallback",
		"hazard.fail-open", "hazard.dry-run", "hazard.false-report",
	}
	var got []ID
	for _, r := range All() {
		if !r.OptIn && r.Since <= 1 {
			got = append(got, r.ID)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the rules that are on by default under version 1 are %q; a new rule must set Since", got)
	}
}

func TestANewerRuleNamesItsVersion(t *testing.T) {
	r := Rule{ID: "sql.drop", Since: 2, OptIn: true}
	for _, text := range []string{r.Text(), r.Markdown(), Index([]Rule{{ID: r.ID, Since: 2}})} {
		if !strings.Contains(text, "policy version 2") {
			t.Errorf("no version in:\n%s", text)
		}
	}
}
