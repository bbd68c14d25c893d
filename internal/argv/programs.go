package argv

import "github.com/destructlint/destructlint/internal/rules"

// programs holds the grammar of each program by its base name: first those that
// destroy, then those that run another command.
var programs = map[string]*command{
	"git":   git,
	"rm":    rm,
	"mv":    mv,
	"find":  find,
	"rsync": rsync,

	"sh": shell, "bash": shell, "dash": shell, "ash": shell, "ksh": shell, "zsh": shell, "fish": shell,
	"docker": container, "podman": container, "nerdctl": container, "docker-compose": compose,
	"kubectl": kubectl, "oc": kubectl,
	"powershell": powershell, "pwsh": powershell,

	"busybox": prefix(0, ""),
	"builtin": prefix(0, ""),
	"chroot":  {operands: commandOperands, skip: 1, remote: true},
	"chrt":    prefix(1, ""),
	"cmd":     {operands: joinedOperands},
	"command": {operands: commandOperands, options: []option{{names: "-v -V", sets: harmless}}},
	"doas":    prefix(0, "-u -C"),
	"env":     env,
	"eval":    {operands: joinedOperands},
	"exec":    prefix(0, "-a"),
	"flock":   {operands: commandOperands, skip: 1, options: []option{runOption, {names: "-w --timeout -E", value: plainValue}}},
	"gosu":    prefix(1, ""),
	"ionice":  prefix(0, "-c --class -n --classdata"),
	"nice":    prefix(0, "-n --adjustment"),
	"nohup":   prefix(0, ""),
	"nsenter": {operands: commandOperands, remote: true, options: []option{{names: "-t --target -S -G", value: plainValue}}},
	"runuser": {operands: commandOperands, options: []option{runOption, {names: "-u --user -g --group", value: plainValue}}},
	"setsid":  prefix(0, ""),
	"ssh":     ssh,
	"sshpass": prefix(0, "-p -f -d -P"),
	"stdbuf":  prefix(0, "-i -o -e"),
	"su":      {options: []option{runOption, {names: "-s --shell", value: plainValue}}, has: elsewhere},
	"sudo":    sudo,
	"taskset": prefix(1, ""),
	"time":    prefix(0, "-f -o"),
	"timeout": prefix(1, "-k --kill-after -s --signal"),
	"trap":    {operands: shellOperands, has: inline | elsewhere},
	"watch":   {operands: joinedOperands, options: []option{{names: "-n --interval", value: plainValue}}},
	"wsl":     {operands: joinedOperands, remote: true, options: []option{{names: "-d --distribution -u --user --cd", value: plainValue}}},
	"xargs":   xargs,
}

// speakers never run their operands, so "echo git reset --hard" is no command.
const speakers = "echo printf grep egrep rg man which type test [ : logger say tldr help"

// prefix is a program that runs the command that follows skip operands.
func prefix(skip uint8, valued string) *command {
	return &command{operands: commandOperands, skip: skip, options: []option{{names: valued, value: plainValue}}}
}

var (
	usageOption = option{names: "--help --version", sets: harmless}
	runOption   = option{names: "-c --command", value: scriptValue}
)

var rm = &command{
	operands: targetOperands,
	options: []option{
		usageOption, forceOption,
		{names: "-r -R --recursive", sets: recursive},
		{names: "--cached", sets: harmless}, // git's, where the program is a guess
	},
	verdicts: []verdict{{rule: rules.Rm, needs: operand}},
}

var mv = &command{
	operands: targetOperands,
	options: []option{
		usageOption,
		{names: "-n --no-clobber", sets: harmless},
		{names: "-f --force -i --interactive", clears: harmless},
		{names: "-t --target-directory", value: targetValue},
		{names: "-S --suffix", value: plainValue},
	},
	verdicts: []verdict{{rule: rules.Mv, needs: operand}},
}

var find = &command{
	operands:   leadingTargets,
	singleDash: true,
	options: []option{
		{names: "-delete", sets: discard},
		{names: "-exec -execdir -ok -okdir", value: commandValue},
		{names: "-L -H -follow -files0-from", sets: elsewhere},
		{names: "-name -iname -path -ipath -wholename -regex -iregex -lname -type -perm -size -user -group " +
			"-newer -mtime -mmin -atime -amin -ctime -cmin -maxdepth -mindepth -printf", value: plainValue},
	},
	verdicts: []verdict{{rule: rules.FindDelete, needs: discard}},
}

var rsync = &command{
	operands:   lastIsTarget,
	exactNames: true,
	options: []option{
		{names: "--del --delete --delete-before --delete-during --delete-delay --delete-after " +
			"--delete-excluded --delete-missing-args", sets: discard},
		{names: "--remove-source-files", sets: discard | elsewhere},
		{names: "-n --dry-run --list-only", sets: harmless},
		{names: "-e --rsh -f --filter --exclude --include --exclude-from --include-from --files-from --rsync-path " +
			"--chmod --chown --port --timeout --bwlimit --link-dest --backup-dir --log-file -T --temp-dir -B -M", value: plainValue},
		usageOption,
	},
	verdicts: []verdict{{rule: rules.RsyncDelete, needs: discard}},
}

var shell = &command{
	operands:   shellOperands,
	exactNames: true,
	options: []option{
		{names: "-c", sets: inline},
		{names: "-n", sets: harmless},
		{names: "-o -O --rcfile --init-file", value: plainValue},
	},
}

var powershell = &command{
	operands:   joinedOperands,
	singleDash: true,
	options:    []option{{names: "-ExecutionPolicy -File -WindowStyle", value: plainValue}},
}

var sudo = &command{
	operands: commandOperands,
	options: []option{
		{names: "-u --user -g --group -h --host -p --prompt -C --close-from -r --role -t --type -T -U", value: plainValue},
		{names: "-D --chdir", value: dirValue},
		{names: "-R --chroot", value: plainValue, sets: elsewhere},
		{names: "-i --login", sets: elsewhere},
		{names: "-l --list", sets: harmless},
	},
}

var env = &command{
	operands: commandOperands,
	options: []option{
		{names: "-u --unset", value: plainValue},
		{names: "-C --chdir", value: dirValue},
		{names: "-S --split-string", value: scriptValue},
	},
}

var xargs = &command{
	operands: commandOperands,
	feeds:    true,
	options: []option{
		{names: "-a --arg-file -d --delimiter -E -I -J -L -n --max-args -P --max-procs -s --max-chars", value: plainValue},
		{names: "-i --replace -l -e", value: gluedValue},
	},
}

var ssh = &command{
	operands: joinedOperands,
	skip:     1,
	remote:   true,
	options:  []option{{names: "-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -P -p -Q -R -S -W -w", value: plainValue}},
}

var container = &command{
	exactNames: true,
	options:    []option{{names: "-H --host -c --context --config -l --log-level", value: plainValue}},
	subs: map[string]*command{
		"exec": containerRun, "run": containerRun, "compose": compose,
		"container": {subs: map[string]*command{"exec": containerRun, "run": containerRun}},
	},
}

var compose = &command{
	exactNames: true,
	options:    []option{{names: "-f --file -p --project-name --profile --env-file --project-directory", value: plainValue}},
	subs:       map[string]*command{"exec": containerRun, "run": containerRun},
}

var containerRun = &command{
	operands:   commandOperands,
	skip:       1,
	remote:     true,
	exactNames: true,
	options: []option{{value: plainValue, names: "-e --env --env-file -u --user -w --workdir -v --volume --volumes-from --mount " +
		"--name --network --net -p --publish -l --label --platform --entrypoint -h --hostname -m --memory --cpus --pull " +
		"--cap-add --cap-drop --security-opt --add-host --device --tmpfs --pid --ipc --userns --restart --gpus --index"}},
}

var kubectlOptions = []option{{names: "-n --namespace --context --kubeconfig -c --container", value: plainValue}}

var kubectl = &command{
	exactNames: true,
	options:    kubectlOptions,
	subs: map[string]*command{
		"exec": {operands: commandOperands, skip: 1, remote: true, exactNames: true, options: kubectlOptions},
	},
}
