# shellcheck shell=bash
# Sourced by every screen test. A test is a script for screen-driver; driver/main.c lists its commands.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../e2e/lib.sh"

unset NO_COLOR VISUAL LINES COLUMNS
export LC_ALL=C.UTF-8 HEDDLE WORK

# drive COLUMNSxROWS PROGRAM [ARGUMENTS] <SCRIPT
drive() {
	"$BUILD/tests/screen/screen-driver" "$@" >"$WORK/screen" || FAILURES=$((FAILURES + 1))
	CHECKS=$((CHECKS + $(grep -c '^\(not \)\?ok' "$WORK/screen")))
	cat "$WORK/screen"
}

# explore COLUMNSxROWS [ARGUMENTS] <SCRIPT: heddle, with no results of earlier runs
explore() {
	rm -rf "$XDG_STATE_HOME"
	drive "$1" "$HEDDLE" "${@:2}"
}

# Makes $EDITOR a script with this body.
editor_does() {
	printf '#!/bin/sh\n%s\n' "$1" >"$WORK/editor"
	chmod +x "$WORK/editor"
	export EDITOR=$WORK/editor
}
