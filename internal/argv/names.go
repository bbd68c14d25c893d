package argv

import (
	"strings"
	"unicode"
)

// DirectoryNames are the words by which code names a working directory.
const DirectoryNames = "dir directory cwd wd workdir repo repository root worktree workspace folder"

// otherTools have verbs that git has too, such as "rm -f" and "push --force".
const otherTools = "docker podman nerdctl kubectl helm npm pnpm yarn cargo dotnet hg svn bzr jj p4 dolt restic borg " +
	"gsutil gcloud aws brew conda buildah lxc incus zfs btrfs"

// Mentions reports whether an identifier, or a dotted run of them, has one of
// the blank-separated words as a part: "runGitCmd" has run, git and cmd.
func Mentions(name, words string) bool {
	return FirstMention(name, words) != ""
}

// FirstMention returns the first part of name that is among words, or "".
func FirstMention(name, words string) string {
	runes := []rune(name)
	start := 0
	for i := 0; i <= len(runes); i++ {
		ends := i == len(runes) || !unicode.IsLetter(runes[i]) && !unicode.IsDigit(runes[i])
		if !ends && !startsPart(runes, i) {
			continue
		}
		if part := strings.ToLower(string(runes[start:i])); part != "" && listed(words, part) {
			return part
		}
		if start = i; ends {
			start++
		}
	}
	return ""
}

func startsPart(name []rune, i int) bool {
	return i > 0 && unicode.IsUpper(name[i]) &&
		(!unicode.IsUpper(name[i-1]) || i+1 < len(name) && unicode.IsLower(name[i+1]))
}

// programNamedBy returns the program that a variable so named holds, or "".
func (m *machine) programNamedBy(holder string) string {
	if Mentions(holder, DirectoryNames+" id name url host image args") {
		return ""
	}
	for _, c := range m.custom {
		if len(c.Words) > 0 && Mentions(holder, baseName(c.Words[0])) {
			return baseName(c.Words[0])
		}
	}
	if Mentions(holder, "shell") {
		return "sh"
	}
	return FirstMention(holder, "git sh bash sudo ssh rsync "+otherTools)
}

// runnerProgram returns the program that a runner so named runs, or "".
func runnerProgram(name string) string {
	if Mentions(name, "git") {
		return "git"
	}
	if Mentions(name, "exec container pod") { // runs a command inside something
		return ""
	}
	return FirstMention(name, otherTools)
}

// isEnglish reports whether a word belongs to a sentence rather than a command.
func isEnglish(word string) bool {
	const common = "the an is are was were be been will would can cannot could should must not and or but to of for " +
		"with without from on in into by that this it its you your please failed fails failure error succeeded " +
		"successful completed instead first before after when because discards deletes removes requires " +
		"- — -> →"
	return listed(common, strings.ToLower(strings.TrimRight(word, ".,!"))) ||
		len(word) > 1 && strings.ContainsAny(word[len(word)-1:], ":,") && !strings.ContainsAny(word, "@/") ||
		strings.HasSuffix(word, "?")
}

// IsKnown reports whether word is a verb of git's, or names a program that has
// a grammar or could be mistaken for git.
func IsKnown(word string, custom []Custom) bool {
	name := baseName(word)
	return programs[name] != nil || listed(otherTools+" go", name) || Triggers(word, custom)
}

// IsOption reports whether word is spelled like an option.
func IsOption(word string) bool { return len(word) > 1 && word[0] == '-' }
