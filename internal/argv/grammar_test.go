package argv

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

type programRow struct{ script, rule string }

func programRows(t testing.TB) (rows []programRow) {
	text, err := os.ReadFile("testdata/programs.txt")
	if err != nil {
		t.Fatal(err)
	}
	var rule string
	for line := range strings.Lines(string(text)) {
		switch script := strings.TrimSpace(line); {
		case script == "" || script[0] == '#':
		case script[0] == '[':
			rule = strings.Trim(script, "[]")
		default:
			rows = append(rows, programRow{script, rule})
		}
	}
	return rows
}

// TestPrograms reads testdata/programs.txt, which must show each rule of each grammar.
func TestPrograms(t *testing.T) {
	shown := make(map[string]bool)
	for _, row := range programRows(t) {
		got := []string{"none"}
		for i, f := range readScript(row.script, Process) {
			got = append(got[:i], string(f.Rule))
			for _, word := range strings.Fields(f.Meanings[0]) {
				if cmd := grammarOf(word); cmd != nil {
					shown[cmd.name+" "+string(f.Rule)] = true
				}
			}
		}
		if strings.Join(got, " ") != row.rule {
			t.Errorf("%s: got %s, want %s", row.script, got, row.rule)
		}
	}
	var check func(c *command)
	check = func(c *command) {
		for _, v := range c.verdicts {
			if key := c.name + " " + string(v.rule); !shown[key] {
				t.Errorf("no line shows %s", key)
				shown[key] = true
			}
		}
		for _, sub := range c.subs {
			check(sub)
		}
	}
	for _, root := range builtin().programs {
		check(root)
	}
}

func TestMistakesInGrammars(t *testing.T) {
	for text, want := range map[string]string{
		`optons.other = "-f"`:                            "unknown key",
		`operands = "files"`:                             `"files" is none of`,
		`options.other = "-C=FOLDER"`:                    `"FOLDER" is none of`,
		`options.other = "-f|--force -f"`:                "-f is listed with other names",
		`options.forse = "-f"`:                           `"forse" must be both set and asked about`,
		`destroys = [{ rule = "shell.rm", if = "all" }]`: `"all" must be both set and asked about`,
		`destroys = [{ rule = "shell.rn" }]`:             `no rule is named "shell.rn"`,
		`match = [{ matches = "(" }]`:                    "missing closing )",
		`command = [{ words = ["a b", "a"] }]`:           `"a" is described twice`,
		`programs = "x x"`:                               "x.toml describes x too",
	} {
		_, err := loadGrammars(fstest.MapFS{"grammars/x.toml": {Data: []byte(text)}})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "grammars/x.toml: ") {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func BenchmarkLoadGrammars(b *testing.B) {
	for b.Loop() {
		if _, err := loadGrammars(grammarFiles); err != nil {
			b.Fatal(err)
		}
	}
}
