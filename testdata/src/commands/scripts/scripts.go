// Package scripts builds text for a shell.
package scripts

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"text/template"

	"example.com/commands/run"
)

func plain(dir, host string) {
	run.Shell("rm a; rm a")                                   // census: shell.rm violation; shell.rm violation
	run.Shell(run.Prune)                                      // census: git.clean violation
	run.Shell("cd " + run.Quote(dir) + " && git checkout -f") // census: git.checkout-force violation
	run.Shellf("git -C %q branch -D %s", dir, host)           // census: git.branch-delete violation
	run.Shellf("echo %q", "rm -rf /")
	run.Shell("sh -c " + run.Quote("echo 'a'; rm -r "+dir)) // census: shell.rm violation
	run.Remote(host, "git", "reset", "--hard")              // census: git.reset-hard violation
	run.Remote(host, "echo", "git", "reset", "--hard")
	run.Shell(strings.Join([]string{"git fetch", "git clean -f"}, " && ")) // census: git.clean violation
}

func built(dirs []string, wipe bool) {
	var b strings.Builder
	b.WriteString("set -e\n")
	for _, dir := range dirs {
		fmt.Fprintf(&b, "mv %s %[1]s.old", dir) // census: shell.mv violation
		b.WriteByte('\n')
	}
	b.WriteString("git clean")
	if wipe {
		b.WriteString(" -f") // census: git.clean violation
	}
	run.Shell(b.String())
}

func writeCleanup(w *bytes.Buffer, dir string) {
	w.WriteString("rm -rf " + dir + "\n") // census: shell.rm violation
}

func assembled(dir string) {
	var b bytes.Buffer
	writeCleanup(&b, dir)
	run.Shell(b.String())
}

func piped(dir string) {
	cmd := exec.Command("bash", "-s")
	cmd.Stdin = strings.NewReader("rm -r " + dir) // census: shell.rm violation
	cmd.Run()

	cmd = exec.Command("sh")
	in, _ := cmd.StdinPipe()
	cmd.Start()
	io.WriteString(in, "git stash drop\n") // census: git.stash-drop violation

	cmd = exec.Command("wc")
	cmd.Stdin = strings.NewReader("rm -r " + dir)
	cmd.Run()
}

var deploy = template.Must(template.New("").Parse(`cd {{ .Dir }}
{{if .Fresh}}git reset --hard{{end}}
`))

func templated(data any) {
	var b bytes.Buffer
	deploy.Execute(&b, data) // census: git.reset-hard violation
	run.Shell(b.String())
}

func hook(path string) {
	os.WriteFile(path, []byte("#!/bin/sh\ngit clean -fd\n"), 0o700) // census: git.clean violation; fs.overwrite off
	os.WriteFile(path, []byte("git clean -fd\n"), 0o600)            // census: fs.overwrite off
}

func Uninstall(dir string) string {
	return fmt.Sprintf("systemctl stop app\nrm -rf %s", dir) // census: shell.rm violation
}

func uninstall(dir string) { run.Shell(Uninstall(dir)) }

func userShell(shell, prefix string) {
	exec.Command(shell, "-c", "git clean -f").Run()                   // census: git.clean violation
	exec.Command(os.Args[1], "-lc", prefix+" git reset --hard").Run() // census: git.reset-hard violation
}
