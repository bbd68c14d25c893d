package argv

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// text makes a text in which each "…" is unknown.
func text(s string) *Node {
	var parts []*Node
	for i, known := range strings.Split(s, "…") {
		if i > 0 {
			parts = append(parts, Text(Piece{Unknown: true, Exact: true, Ref: Ref(2 * i)}))
		}
		parts = append(parts, Text(Piece{Text: known, Ref: Ref(2*i + 1)}))
	}
	return Seq(parts...)
}

// verdicts spells the rules of findings, with "?" after an uncertain one.
func verdicts(findings []Finding) string {
	var all []string
	for _, f := range findings {
		_, name, _ := strings.Cut(string(f.Rule), ".")
		if f.Rule == "git.rm" {
			name = "git-rm"
		}
		if !f.Certain {
			name += "?"
		}
		all = append(all, name)
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func readScript(script string, trust Trust) []Finding {
	return Read(Use{Line: text(script), Script: true, Trust: trust}, nil)
}

func TestScripts(t *testing.T) {
	for want, scripts := range map[string][]string{
		"reset-hard": {
			"git reset --hard", "git reset HEAD~ --ha", "git -C d -c a=b --no-pager reset -q --hard", "git reset --soft --hard",
			"git read-tree -u --reset HEAD", "/usr/bin/git reset --hard", "git … reset --hard", `git "reset" \-\-hard`,
			"git reset \\\n --hard", "GIT=git; $GIT reset --hard", `"${GIT:-git}" reset --hard`, `how=--hard; git reset $how`,
			"git submodule foreach --recursive git reset --hard", "git submodule foreach 'git reset --hard'",
			"cmd /c git reset --hard", "pwsh -NoProfile -Command 'git reset --hard'", "strace -f git reset --hard",
			"if true; then git reset --hard; fi", "f() { git reset --hard; }", "x=$(git reset --hard)",
			"if …; then git reset --hard", "git rebase -x 'git reset --hard' main", "git reset --h",
			"git -c 'alias.undo=reset --hard' undo", "git -c 'alias.undo=!git reset --hard' undo", "pwsh -ep bypass -c 'git reset --hard'",
		},
		"reset-hard?": {"git reset --…", "git reset -…", "git reset --h…"},
		"clean": {
			"git clean -xdf", "git clean --fo", "git clean -e n -f", "git clean -n --no-dry-run -f", "git clean -f…",
			"git -c clean.requireForce=false clean -d", "git clean -fen",
		},
		"checkout-force": {"git checkout -f", "git checkout -qf main", "git switch --discard-changes x", "git checkout -f -b x y", "git switch --discard-changes --no-force x"},
		"restore": {
			"git restore f", "git restore -SW f", "git restore -s HEAD .", "git checkout .", "git checkout HEAD f", "git checkout -- …",
			"git checkout --theirs …", "git checkout '*.go'", "git checkout-index -af", "git checkout -f -- f", "ls | xargs git checkout --",
		},
		"restore?":                    {"git checkout … …", "git checkout go.sum"},
		"branch-delete":               {"git branch -D x", "git branch -df x", "git branch x --force --delete", "git branch -rD o/x"},
		"branch-reset":                {"git branch -f x y", "git branch -M x", "git branch -mf x", "git checkout -Bx", "git switch -C x", "git worktree add -B x d"},
		"branch-reset checkout-force": {"git checkout -fB x"},
		"ref-delete":                  {"git update-ref -m why -d refs/x"},
		"push-force":                  {"git push -uf o x", "git push o +x", "git push --mirror", "git push --force-with-lease=…", "git push -f --force-with-lease"},
		"push-delete":                 {"git push -d o x", "git push o :…", "git push --prune o", "git push o +:x", "git push -d --no-prune o x"},
		"worktree-remove":             {"git worktree remove -ff d"},
		"git-rm":                      {"git rm -rf d"},
		"stash-drop":                  {"git stash drop", "git stash clear"},
		"stash-push":                  {"git stash", "git stash -u", "git stash save x", "git stash -m drop", "git stash -- f"},
		"abort":                       {"git merge --abort", "git rebase --abo", "git cherry-pick --abort", "git am --abort"},
		"rm": {
			"rm f", "sudo -u root -- env A=b nice -n 3 rm -r d", "timeout 5 rm f", "ls | xargs -0 -n 1 rm", `find . -exec rm {} \;`,
			`find . -exec sh -c 'rm "$1"' _ {} +`, "ssh -p 22 host rm f", "ssh host 'cd d && rm f'", "ssh … host cd d '&&' rm f",
			"docker exec -u root web rm f", "docker run --rm -v a:b img sh -c 'rm f'", "docker compose exec web rm f",
			"kubectl -n x exec pod -c app -- rm f", "trap 'rm f' EXIT", "eval 'rm f'", "su -c 'rm f' app", "$SUDO rm f", "… rm f", "…rm f",
			"sh <<EOF\nrm f\nEOF", "cat >x <<'EOF'\n#!/bin/sh\nrm f\nEOF", "echo 'rm f' | sudo bash", "bash -o pipefail -ec 'rm f'",
			"{{if .A}}rm {{ .B }}{{end}}", "mise exec -- rm f", "cmd='rm -f'; $cmd f",
			"docker run --novel value img rm f", "docker --novel value exec web rm f", "sudo -Z value rm f", "docker run --entrypoint rm img f",
		},
		"rm rm":        {"rm f; rm f"},
		"mv":           {"mv a b", "mv -nf a b"},
		"find-delete":  {"find d -name x -delete", `find d -exec echo {} \; -delete`, "find d -exec … -delete"},
		"rsync-delete": {"rsync -a --delete-after a b", "rsync --remove-source-files a b"},
		"": {
			"git reset --soft x", "git reset --hard --keep", "git reset -- --hard", "git reset …", "git --help reset --hard", "git reset --no-…",
			"git read-tree --reset HEAD", "git clean -d", "git clean -fn", "git clean -ef", "git clean -f --no-force",
			"git -c clean.requireForce=true clean", "git checkout main", "git checkout main --", "git checkout -b x y", "git checkout -bf",
			"git checkout -t o/x", "git checkout v1.2", "git checkout -", "git switch -c x", "git restore -S f", "git restore",
			"git branch -d x", "git branch -m x", "git branch --format -D", "git branch --format=…", "git push o …:…", "git push o :",
			"git push -nf", "git push --force-if-includes", "git push -o -f", "git worktree add -f d", "git worktree remove d",
			"git rm f", "git rm --cached -f f", "git remote rm x", "git stash list", "git stash pop", "git stash …",
			"git merge -m --abort", "git log -S reset --hard", "git bisect reset",
			"echo rm f", "echo git reset --hard", "# rm f", "cat <<EOF\nrm f\nEOF", "docker run --rm img ls",
			"command -v rm", "sh -n -c 'rm f'", "rm --help", "rmdir d", "mv -n a b", "find . -name -delete", "rsync -an --delete a b",
			"npm rm -f x", "go clean -cache", "ssh rm ls", "grep 'rm -rf' f", "mv --update=none a b", "sudo -E echo rm f",
			"docker run --entrypoint echo img rm f", `find . -exec echo -delete \;`, "git --no-pager log reset --hard", "git push --force=false",
		},
	} {
		for _, script := range scripts {
			if got := verdicts(readScript(script, Process)); got != want {
				t.Errorf("%q: got %q, want %q", script, got, want)
			}
		}
	}
}

func TestProseIsNoScript(t *testing.T) {
	for script, want := range map[string]string{
		"git clean -fd":                    "clean",
		"make\nmv old new":                 "mv",
		"set -e\nrm -r …":                  "rm",
		"#!/bin/sh\nSay to all; rm f":      "rm",
		"git clean -fd failed":             "",
		"git reset --hard: …":              "",
		"use `git reset --hard` carefully": "",
		"Next:\n  git reset --hard":        "",
		"- git reset --hard":               "",
		"can't git reset --hard":           "",
		"rm notes":                         "",
		"restore backup":                   "",
	} {
		if got := verdicts(readScript(script, Escapes)); got != want {
			t.Errorf("%q: got %q, want %q", script, got, want)
		}
	}
}

func TestPlaces(t *testing.T) {
	for script, want := range map[string]string{
		"git -C '…' clean -f":                    "dirs [2] targets [] partial false",
		"cd '…' && git fetch && git clean -f":    "dirs [2] targets [] partial false",
		"cd '…'; git clean -f":                   "dirs [2] targets [] partial true",
		"cd '…' && true; git clean -f":           "dirs [2] targets [] partial true",
		"cd '…' && git -C '…' clean -f":          "dirs [2 4] targets [] partial true",
		"git -C '…'/sub clean -f":                "dirs [0] targets [] partial false",
		"GIT_DIR=x git -C '…' clean -f":          "dirs [2] targets [] partial true",
		"git -C '…' --work-tree x clean -f":      "dirs [2] targets [] partial true",
		"git -C '…' push -f":                     "dirs [2] targets [] partial true",
		`rm -r '…' '…'`:                          "dirs [] targets [2 4] partial false",
		"mv -t '…' '…'":                          "dirs [] targets [2 4] partial false",
		"find '…' -newer '…' -delete":            "dirs [] targets [2] partial false",
		"find -L '…' -delete":                    "dirs [] targets [2] partial true",
		"rsync --delete '…' '…' --exclude '…'":   "dirs [] targets [4] partial false",
		"rsync --remove-source-files '…' '…'":    "dirs [] targets [4] partial true",
		"docker exec web rm '…'":                 "dirs [0] targets [2] partial true",
		"rm -r …":                                "dirs [] targets [2] partial true",
		"cd … && git clean -f":                   "dirs [2] targets [] partial true",
		"eval rm '…'":                            "dirs [] targets [2] partial true",
		"rm --novel '…'":                         "dirs [] targets [2] partial true",
		"git --novel -C '…' clean -f":            "dirs [2] targets [] partial true",
		"git -C '…' clean -f --novel":            "dirs [2] targets [] partial false",
		"rsync --delete a '…' --partial-dir '…'": "dirs [] targets [2] partial false",
		"rsync --delete a b --novel '…'":         "dirs [] targets [2] partial true",
		"find -novel '…' -delete":                "dirs [] targets [] partial true",
		"find -P '…' -delete":                    "dirs [] targets [2] partial false",
	} {
		found := readScript(script, Process)
		if len(found) != 1 {
			t.Errorf("%q: %d findings", script, len(found))
			continue
		}
		wholes := func(words []Word) (refs []Ref) {
			for _, w := range words {
				refs = append(refs, w.Whole)
			}
			return refs
		}
		got := fmt.Sprint("dirs ", wholes(found[0].Dirs), " targets ", wholes(found[0].Targets), " partial ", found[0].Partial)
		if got != want {
			t.Errorf("%q: got %s, want %s", script, got, want)
		}
	}
}

// TestTexts checks that an edit which changes what a command destroys changes
// its text, and so its pin.
func TestTexts(t *testing.T) {
	for script, want := range map[string]string{
		"sudo git -C d -c a=b push -f  o … # note": "git push -f o …",
		`t=$(mktemp); rm "$t/x"`:                   "rm $t=$(mktemp)/x",
		"for f in …/*; do rm ${f}x; done":          "rm ${f}=/*…x",
		`find d -name x -exec rm {} +`:             "find d -name x -exec rm {} +",
		"ls … | xargs rm":                          "ls … | xargs rm",
		`t=$(mktemp); trap 'rm $t' EXIT`:           "rm $t=$(mktemp)",
		"rm {{.Dir}}":                              "rm {{.Dir}}",
	} {
		if found := readScript(script, Process); len(found) != 1 || !slices.Equal(found[0].Texts, []string{want}) {
			t.Errorf("%q: got %+v, want %q", script, found, want)
		}
	}
}

// words makes a list of known words, numbered from first.
func words(first int, texts ...string) *Node {
	var nodes []*Node
	for i, s := range texts {
		nodes = append(nodes, One(Text(Piece{Text: s, Ref: Ref(first + i)}), 0))
	}
	return Seq(nodes...)
}

func TestCustom(t *testing.T) {
	custom := []Custom{{Words: []string{"kubectl", "delete", "ns", "--now"}, Rule: "custom.x"}, {Words: []string{"shred"}, Rule: "custom.shred"}}
	for script, want := range map[string]string{
		"kubectl delete ns a --now":                      "x",
		"sudo kubectl --now=true -n b delete ns":         "x",
		"ssh host 'shred -u f'":                          "shred",
		"kubectl delete ns a":                            "delete-namespace",
		"kubectl ns delete --now":                        "",
		"kubectl explain delete ns --now":                "",
		"helm delete ns --now; echo kubectl; echo shred": "delete-many",
	} {
		if got := verdicts(Read(Use{Line: text(script), Script: true, Trust: Process}, custom)); got != want {
			t.Errorf("%q: got %q, want %q", script, got, want)
		}
	}
}

func TestClues(t *testing.T) {
	for want, literals := range map[Clues][]string{
		Verb:        {"reset", "/bin/mv", " && mv ", "git -C d stash", "ssh host mv a b", "%s reset --hard"},
		Distinctive: {"kubectl", "/usr/bin/helm", "sudo terraform -chdir=", "helm uninstall", "reflog", "truncate -s 0 ", "Remove-Item $x"},
		GitWord:     {"tag", "git fetch origin"},
		CommonWord:  {"delete", "FLUSHALL", "DROP TABLE notes"},
		0: {
			"--hard", "git", "status", "could not clean the cache", "cleaner", "", "helm is not installed", "needs docker", "/var/lib/docker",
			"truncate long lines", "dd MMM yyyy", "failed to delete it",
		},
	} {
		for _, literal := range literals {
			if got := CluesIn(literal, nil); got != want {
				t.Errorf("CluesIn(%q) = %04b, want %04b", literal, got, want)
			}
		}
	}
}

// optionals is a push with n optional words, of which one forces it.
func optionals(n int) *Node {
	parts := []*Node{words(1, "git", "push")}
	for i := range n {
		word := fmt.Sprint("--option", i)
		if i == n/2 {
			word = "--force"
		} else if i%7 == 0 {
			word = "--dry-run"
		}
		parts = append(parts, Alt(Seq(), words(3+i, word)))
	}
	return Seq(parts...)
}

func TestOptionalWordsKeepFewStates(t *testing.T) {
	m := &machine{trust: Process}
	if states := m.run([]state{{}}, optionals(2000)); len(states) > 16 {
		t.Errorf("%d states", len(states))
	}
	if got := verdicts(Read(Use{Line: optionals(2000), Trust: Process}, nil)); got != "push-force" {
		t.Errorf("got %q", got)
	}
}

func TestTooManySpellingsAreUncertain(t *testing.T) {
	parts := []*Node{Text(Piece{Text: "git branch", Ref: 1})}
	for i := range maxSpellings {
		parts = append(parts, Text(Piece{Text: " -v", Ref: Ref(1000 + i)}), Alt(Seq(), Text(Piece{Text: " --list", Ref: Ref(2 + i)})))
	}
	parts = append(parts, Alt(Seq(), Text(Piece{Text: " -D x", Ref: 9999})))
	if got := verdicts(Read(Use{Line: Seq(parts...), Script: true, Trust: Process}, nil)); got != "branch-delete?" {
		t.Errorf("got %q", got)
	}
}

func TestDeepScriptsAreUncertain(t *testing.T) {
	if got := verdicts(readScript(strings.Repeat("eval ", 3*maxDepth)+"rm f", Process)); got != "rm" {
		t.Errorf("a chain of launchers: got %q", got)
	}
	script := "rm -r f"
	for i := range 2 * maxDepth {
		script = fmt.Sprintf("sh <<E%d\n%s\nE%[1]d", i, script)
	}
	if got := verdicts(readScript(script, Process)); got != "rm?" {
		t.Errorf("nested scripts: got %q", got)
	}
}

func BenchmarkOptionalWords(b *testing.B) {
	for _, n := range []int{100, 1000, 10000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			line := optionals(n)
			for b.Loop() {
				Read(Use{Line: line, Trust: Process}, nil)
			}
		})
	}
}
