#!/usr/bin/env bash
# The body of action.yml: builds destructlint from the action's own checkout,
# then writes annotations, the job summary and, if asked, a SARIF log.
set -euo pipefail

scratch=$(mktemp -d "$RUNNER_TEMP/destructlint.XXXXXX") # the runner empties RUNNER_TEMP
tool=$scratch/destructlint.exe                          # Windows needs the suffix, and others do not mind
status=0

finish() {
	echo "exit-code=$1" >>"$GITHUB_OUTPUT"
	exit "$1"
}

fail() {
	echo "::error title=destructlint::$1"
	printf '## ⚠️ destructlint did not run\n\n%s\n' "$1" >>"$GITHUB_STEP_SUMMARY"
	finish 2
}

# Shows what a program wrote to stderr. It may quote the repository or an
# input, so the runner is told to obey none of it.
show_errors() {
	[[ -s $scratch/errors ]] || return 0
	local token
	token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
	printf '::stop-commands::%s\n%s\n::%s::\n' "$token" "$(<"$scratch/errors")" "$token"
}

# Leaves the report in $scratch/FORMAT, and keeps the worst exit code.
report() {
	local code=0
	"$tool" -C "${INPUT_WORKING_DIRECTORY:-.}" "${command[@]}" "--format=$1" -- ${packages[@]+"${packages[@]}"} \
		>"$scratch/$1" 2>"$scratch/errors" || code=$?
	if [[ ! -s $scratch/$1 ]] || ((code > 2)); then
		show_errors
		fail "destructlint stopped with an error. The log of this step names the cause."
	fi
	status=$((code > status ? code : status))
}

base=${INPUT_BASE:-${MERGE_GROUP_BASE:-${GITHUB_BASE_REF:+origin/$GITHUB_BASE_REF}}}
accept=${INPUT_ACCEPT_LOOSENING:-false}
[[ $accept == true || $accept == false ]] || fail "The input accept-loosening must be true or false."
if [[ -z $base || $base == none ]]; then
	command=(check)
else
	command=(diff "--base=$base" "--accept-loosening=$accept")
fi
packages=()
read -r -d '' -a packages <<<"${INPUT_PACKAGES:-}" || true # it reports the end of input as a failure

# The job's settings are meant for the code under test, not for this build.
if ! GOWORK=off GOFLAGS=-mod=readonly GOOS='' GOARCH='' CGO_ENABLED=0 \
	go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$tool" ./cmd/destructlint 2>"$scratch/errors"; then
	show_errors
	fail "destructlint did not build. It needs Go 1.26 or later: run actions/setup-go first."
fi

report github
cat "$scratch/github"
report markdown
cat "$scratch/markdown" >>"$GITHUB_STEP_SUMMARY"
if [[ -n ${INPUT_SARIF_FILE:-} ]]; then
	report sarif
	if ! { mkdir -p -- "$(dirname -- "$INPUT_SARIF_FILE")" && cp -- "$scratch/sarif" "$INPUT_SARIF_FILE"; } 2>"$scratch/errors"; then
		show_errors
		fail "The SARIF log could not be written to sarif-file."
	fi
fi
finish "$status"
