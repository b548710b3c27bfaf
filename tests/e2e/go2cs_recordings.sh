#!/usr/bin/env bash
# What the real go2cs printed, where its recordings are at hand: they are not ours to distribute.
# shellcheck source=tests/e2e/go2cs_lib.sh
. "$(dirname "$0")/go2cs_lib.sh"

recordings=${GO2CS_RECORDINGS:-$SOURCE/../shared/cases/go2cs}
if [[ ! -f $recordings/pass.host.jsonl ]]; then
	skip "go2cs's recordings" "GO2CS_RECORDINGS does not name them"
	exit
fi
use_replaying_dotnet

# The status, and each test that does not pass on both sides.
digest() {
	jq -r '.packages[0] | [.status, (.tests[] | select([.go.verdict, .cs.verdict] != ["pass", "pass"] and .cs.verdict != "excluded")
		| "\(.name)=\(.go.verdict)/\(.cs.verdict)\(if .waived then "/waived" else "" end)")] | join(" ")' "$RESULTS"
}

# saved NAME DIGEST [GO STREAM]: both sides as recorded, read by heddle report.
saved() {
	heddle report --json "$RESULTS" "$recordings/${3:-$1}.go.jsonl" "$recordings/$1.host.jsonl"
	check "the streams of $1" equal "$(digest)" "$2"
}
saved pass passing
saved broken "failing TestRuneLen=pass/fail" pass
saved disclosed "failing TestAllocationsDecode=pass/fail"
saved fail "failing TestFail=fail/fail TestFail/child=fail/fail"
saved subtests "passing TestSub/outer/skipped=skip/skip"
saved skip "passing TestSkip=skip/skip"
saved panic "failing TestPanic=fail/fail TestZLast=not-run/pass"
saved timeout "failing TestSlow=timeout/timeout"
saved stdout passing
check "have the text that an event was glued to" equal "$(log_of example.com/probe TestNoNewline cs)" "no newline"
saved goroutine-panic "failing TestGoroutinePanic=fail/fail TestExternal=not-run/pass"
saved exit "failing TestExit=fail/interrupted"
saved one-subtest passing
saved nomatch not-applicable
heddle report --json "$RESULTS" "$recordings/pass.go.jsonl" "$recordings/pass.results.json"
check "go2cs's results file stands for its stream" equal "$(digest)" passing

# live NAME STATUS DIGEST [ARGS]: the recorded host, against Go tests of the same names that pass.
live() {
	local name=$1 package
	package=$(jq -rR 'fromjson? | .package' "$recordings/$name.host.jsonl" | head -n 1)
	mkdir -p "$name" "$TREE/src/core/example.test/port/$name"
	{
		printf 'package recorded\n\nimport "testing"\n\n'
		grep -o '"test":"Test[A-Za-z]*"' "$recordings/$name.host.jsonl" | sort -u |
			sed 's/.*:"\(.*\)"/func \1(*testing.T) {}/'
	} >"$name/recorded_test.go"
	sed "s|\"package\":\"$package\"|\"package\":\"example.test/port/$name\"|" "$recordings/$name.host.jsonl" >"$REPLAY.host.jsonl"
	cat "$recordings/$name.host.stderr" >"$REPLAY.host.stderr" 2>/dev/null
	cp "$recordings/$name.disclosures.json" "$TREE/src/core/example.test/port/$name/go2cs_test_disclosures.json" 2>/dev/null
	REPLAY_STATUS=$2 MANIFEST_TESTS=$(jq -c .tests "$recordings/$name.manifest.json" 2>/dev/null || echo '[]') in_tree "./$name"
	check "$name in a tree" equal "$(digest)" "$3"
}
live pass 0 validated
live broken 1 "failing TestRuneLen=pass/fail"
live disclosed 1 "validated TestAllocationsDecode=pass/fail/waived"
live stdout 0 validated
live timeout 1 "failing TestSlow=pass/timeout"
live goroutine-panic 2 "failing TestGoroutinePanic=pass/fail"
live exit 3 "failing TestExit=pass/fail"
echo '// changed' >>"$TREE/src/core/golib/TestRegistry.cs"
BUILD_LOG=$recordings/compile-error.converter.txt in_tree ./pass
check "a compile error blocks the package, at its place" equal \
	"$(jq -r '.packages[0] | [.status, (.diagnostics[] | .file, .line, .message)] | join(" ")' "$RESULTS")" \
	"conversion-blocked /tree/src/core/unicode/utf8/utf8.cs 353 CS0103: The name 'three' does not exist in the current context"
