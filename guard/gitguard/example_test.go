package gitguard_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/destructlint/destructlint/guard"
	"github.com/destructlint/destructlint/guard/gitguard"
)

// scratch makes a directory with a repository "upstream" and its clone "plugin".
func scratch() (dir string, done func()) {
	dir, err := os.MkdirTemp("", "gitguard-example-")
	check(err)
	git(dir, "init", "--initial-branch=main", "upstream")
	check(os.WriteFile(filepath.Join(dir, "upstream/config"), []byte("shipped"), 0o644))
	git(dir, "-C", "upstream", "add", "config")
	git(dir, "-C", "upstream", "commit", "-m", "Start")
	git(dir, "clone", "upstream", "plugin")
	return dir, func() { check(os.RemoveAll(dir)) }
}

func git(dir string, args ...string) string {
	out, err := exec.Command("git", append([]string{"-C", dir}, args...)...).Output()
	check(err)
	return string(out)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleInstall() {
	dir, done := scratch()
	defer done()
	root, err := guard.Open(dir)
	check(err)
	defer root.Close()

	for _, name := range []string{"fresh", "plugin"} {
		v, _ := gitguard.Install(context.Background(), root, name, filepath.Join(dir, "upstream"), "main")
		fmt.Println(name, v.Outcome)
	}
	// Output:
	// fresh created
	// plugin kept
}

func ExampleReset() {
	dir, done := scratch()
	defer done()
	plugin := filepath.Join(dir, "plugin")
	check(os.WriteFile(filepath.Join(plugin, "config"), []byte("the user's edit"), 0o644))

	v, _ := gitguard.Reset(context.Background(), plugin, "main")
	fmt.Printf("%v: %s\n", v.Outcome, v.Reason)

	v, err := gitguard.Reset(context.Background(), plugin, "main", gitguard.Backup())
	check(err)
	fmt.Printf("%v: %s\n", v.Outcome, git(plugin, "show", v.SavedAt+":config"))
	// Output:
	// kept: not proven to be this program's own: it has edits ["config"]
	// replaced: the user's edit
}

func ExampleRemoveWorktree() {
	dir, done := scratch()
	defer done()
	git(dir, "-C", "plugin", "worktree", "add", "../task")
	task := filepath.Join(dir, "task")
	check(os.WriteFile(filepath.Join(task, "notes"), []byte("never committed"), 0o644))

	v, err := gitguard.RemoveWorktree(context.Background(), task, gitguard.Backup())
	check(err)
	fmt.Printf("%v: %s\n", v.Outcome, git(dir, "-C", "plugin", "show", v.SavedAt+":notes"))
	// Output: removed: never committed
}

func ExampleRemoveBranch() {
	dir, done := scratch()
	defer done()
	plugin := filepath.Join(dir, "plugin")
	git(plugin, "switch", "-c", "idea")
	git(plugin, "commit", "--allow-empty", "-m", "Try an idea")
	git(plugin, "switch", "main")

	v, err := gitguard.RemoveBranch(context.Background(), plugin, "idea")
	fmt.Println(v.Outcome, errors.Is(err, guard.ErrUnproven))
	git(plugin, "merge", "idea")
	v, err = gitguard.RemoveBranch(context.Background(), plugin, "idea")
	check(err)
	fmt.Printf("%v: %s\n", v.Outcome, v.Reason)
	// Output:
	// kept true
	// removed: refs/heads/main holds its commits
}

func ExampleDryRun() {
	dir, done := scratch()
	defer done()
	plugin := filepath.Join(dir, "plugin")
	check(os.WriteFile(filepath.Join(plugin, "config"), []byte("the user's edit"), 0o644))

	v, err := gitguard.Reset(context.Background(), plugin, "main", gitguard.Backup(), gitguard.DryRun())
	check(err)
	fmt.Printf("would be %v: %s\n%s", v.Outcome, v.Reason, git(plugin, "status", "--short"))
	// Output:
	// would be replaced: it had edits ["config"]
	//  M config
}

func ExampleClean() {
	dir, done := scratch()
	defer done()
	plugin := filepath.Join(dir, "plugin")
	check(os.WriteFile(filepath.Join(plugin, "notes"), []byte("never committed"), 0o644))

	v, err := gitguard.Clean(context.Background(), plugin, gitguard.Ignored(), gitguard.Backup())
	check(err)
	fmt.Printf("%v: %s\n", v.Outcome, git(plugin, "show", v.SavedAt+":notes"))
	// Output: removed: never committed
}

func ExampleRemoveClone() {
	dir, done := scratch()
	defer done()
	plugin := filepath.Join(dir, "plugin")
	git(plugin, "commit", "--allow-empty", "-m", "Try an idea")

	v, err := gitguard.RemoveClone(context.Background(), plugin)
	fmt.Println(v.Outcome, errors.Is(err, guard.ErrUnproven))
	git(plugin, "push", "origin", "HEAD:idea")
	v, err = gitguard.RemoveClone(context.Background(), plugin)
	fmt.Println(v.Outcome, err)
	// Output:
	// kept true
	// removed <nil>
}
