# shellcheck shell=bash
# Sourced by every end-to-end test. Each check prints one TAP line, and the plan follows on exit.
#
#   copy_fixture demo              work in a private copy of fixtures/demo
#   batch ./...                    heddle --batch, with results in $RESULTS
#   check "it fails" exited 1
#   check "it says why" printed "no such"
#   check "only in C#" equal "$(verdict example.test/p TestX cs)" fail
#
# For tests/faults: LAST_CHECK ends the script after that check, and ONLY_PACKAGES narrows what `chosen` lets through.

SOURCE=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=${HEDDLE_BUILD:-$SOURCE}
HEDDLE=$BUILD/heddle
WORK=$(mktemp -d "${TMPDIR:-/tmp}/heddle-test.XXXXXX")
OUTPUT=$WORK/output
RESULTS=$WORK/results.json
STATUS=0
CHECKS=0
FAILURES=0

# The tests share a cache, so that the standard library is converted once. Go keeps its own.
GOCACHE=$(go env GOCACHE)
GOENV=$(go env GOENV)
export GOCACHE GOENV
export XDG_CACHE_HOME=${HEDDLE_TEST_CACHE:-$BUILD/build/test-cache}
export XDG_STATE_HOME=$WORK/state XDG_CONFIG_HOME=$WORK/config NO_COLOR=1
unset GITHUB_ACTIONS

finish() {
	local status=$?
	cd / && chmod -R u+rwX "$WORK" && rm -rf "$WORK"
	echo "1..$CHECKS"
	exit $((status || FAILURES))
}
trap finish EXIT
cd "$WORK" || exit

# check NAME COMMAND...: passes when the command does. A failure shows heddle's last output.
check() {
	local name=$1
	shift
	CHECKS=$((CHECKS + 1))
	if "$@" >"$WORK/check" 2>&1; then
		echo "ok - $name"
	else
		FAILURES=$((FAILURES + 1))
		echo "not ok - $name"
		tail -q -n 40 "$WORK/check" "$OUTPUT" 2>/dev/null | cut -c 1-300 | sed 's/^/# /'
	fi
	[[ $name != "${LAST_CHECK-}" ]] || exit 0
}

# skip NAME REASON
skip() {
	CHECKS=$((CHECKS + 1))
	echo "ok - $1 # SKIP $2"
}

chosen() { grep -E "^(${ONLY_PACKAGES:-.*})(\s|$)"; }

copy_fixture() {
	mkdir -p "$WORK/$1" && cp -R "$SOURCE/fixtures/$1/." "$WORK/$1" &&
		chmod -R u+w "$WORK/$1" && cd "$WORK/$1" || exit
}

# Runs a command, leaving all that it printed in $OUTPUT and its exit status in $STATUS.
capture() {
	STATUS=0
	"$@" >"$OUTPUT" 2>&1 </dev/null || STATUS=$?
}

heddle() { capture "$HEDDLE" "$@"; }

batch() {
	rm -f "$RESULTS"
	heddle --batch --json "$RESULTS" "$@"
}

# The SDK that heddle uses, which need not be on PATH.
dotnet_root() { "$HEDDLE" doctor | sed -n 's/^found  *\.NET .* at \(.*\)\/dotnet$/\1/p'; }

dotnet() {
	local root
	root=$(dotnet_root)
	# Without DOTNET_ROOT the compiler server cannot start, and each compilation waits 20 s for it.
	DOTNET_ROOT=$root DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 \
		DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false \
		"$root/dotnet" "$@"
}

# manual_block PAGE SECTION LANGUAGE prints that fenced block of the manual.
manual_block() { sed -n "/^## $2\$/,/^## /p" "$SOURCE/doc/$1" | sed -n "/^\`\`\`$3\$/,/^\`\`\`\$/{//!p}"; }

equal() { [[ $1 == "$2" ]] || { echo "got \"$1\", want \"$2\"" && false; }; }
contains() { [[ $1 == *"$2"* ]] || { echo "\"$2\" is not in \"$1\"" && false; }; }
exited() { equal "$STATUS" "$1"; }
printed() { grep -qF -- "$1" "$OUTPUT"; }
not() { ! "$@"; }

# package_field PACKAGE FILTER and test_field PACKAGE TEST FILTER apply a jq filter to $RESULTS.
package_field() { jq -r --arg p "$1" ".packages[] | select(.package == \$p) | $2" "$RESULTS"; }
test_field() {
	jq -r --arg p "$1" --arg t "$2" \
		".packages[] | select(.package == \$p) | .tests[] | select(.name == \$t) | $3" "$RESULTS"
}
status_of() { package_field "$1" .status; }
# verdict PACKAGE TEST SIDE and log_of PACKAGE TEST SIDE
verdict() { test_field "$1" "$2" ".$3.verdict"; }
log_of() { test_field "$1" "$2" ".$3.output"; }

# Polls until the command succeeds. The limit only keeps a broken test from hanging.
wait_until() {
	local deadline=$((SECONDS + 300))
	until "$@"; do
		((SECONDS < deadline)) || return 1
		sleep 0.05
	done
}
