#!/usr/bin/env bash
# --retry and --baseline forgive what they say they do, and nothing else.
# shellcheck source=tests/e2e/ci_lib.sh
. "$(dirname "$0")/ci_lib.sh"

flaky=$CI_MODULE/flaky crashes=$CI_MODULE/crashes
history() { test_field "$1" "$2" '[.go.attempts[]?.verdict, .go.verdict, (select(.go.flaky) | "flaky")] | join(" ")'; }

go_batch --retry 5 --junit "$WORK/junit.xml" ./flaky
check "a test that passes on a retry is flaky" equal "$STATUS $(history "$flaky" TestThirdTime/shaky)" "0 fail fail pass flaky"
check "every attempt keeps its log" \
	contains "$(test_field "$flaky" TestThirdTime/shaky '.go.attempts[1].output')" "run 2 fails"
check "only what failed is run again" equal "$(runs_of TestSteady) $(history "$flaky" TestSteady)" "1 pass"
check "a steady sibling is not flaky" equal "$(history "$flaky" TestThirdTime/steady)" "pass pass pass"
check "the console names it" printed "TestThirdTime/shaky passed in Go at attempt 3"
check "JUnit has its failures" equal "$(case_field "$WORK/junit.xml" "$flaky" TestThirdTime/shaky flaky)" 2

fresh_marks
go_batch --retry 1 ./flaky
check "retries stop at the limit" equal "$STATUS $(history "$flaky" TestThirdTime/shaky)" "1 fail fail"
fresh_marks
go_batch --retry 2 --run 'Third/shaky' ./flaky
check "a retry keeps to --run" equal "$STATUS $(package_field "$flaky" '[.tests[].name] | join(" ")')" \
	"0 TestThirdTime TestThirdTime/shaky"
fresh_marks skip-later
go_batch --retry 2 ./flaky
check "a skip does not make up for a failure" equal "$STATUS $(verdict "$flaky" TestSkipsLater go)" "1 fail"
fresh_marks lose-subtest
go_batch --retry 2 ./flaky
check "nor does a subtest's staying away" equal "$STATUS $(verdict "$flaky" TestLosesSubtest/once go)" "1 not-run"

fresh_marks
go_batch --retry 2 ./crashes
check "a test that a crash kept from running gets its run" equal "$(history "$crashes" TestAfter)" "not-run pass"
check "and the crash still fails the package" equal "$STATUS $(history "$crashes" TestCrash)" "1 fail fail fail"
fresh_marks crash-once after-fails
go_batch --retry 1 ./crashes
check "a failure behind a flaky crash is found" equal "$STATUS $(verdict "$crashes" TestAfter go)" "1 fail"
fresh_marks crash-once
go_batch --retry 1 ./crashes
check "a flaky crash alone passes" equal "$STATUS $(history "$crashes" TestCrash)" "0 fail pass flaky"
fresh_marks
go_batch --retry 2 ./status
check "TestMain's own failure is not retried away" equal "$STATUS $(runs_of status)" "1 1"

fresh_marks race
go_batch --retry 2 --run Race ./flaky
check "nor is a data race" equal "$STATUS $(history "$flaky" TestRace)" "1 fail"

baseline=$WORK/baseline.json
fresh_marks
go_batch ./hostile ./unbuilt ./crashes ./quick
mv "$RESULTS" "$baseline"
go_batch --baseline "$baseline" --markdown "$WORK/summary.md" ./hostile ./unbuilt ./crashes ./quick
check "known failures are let through" equal "$STATUS $(status_of "$crashes")" "0 failing"
check "and named" contains "$(sed -n '/^let through/,$p' "$OUTPUT")" "TestCrash: fail in Go"
check "in the summary too" grep -q 'failing (let through)' "$WORK/summary.md"

fresh_marks quick-fails
go_batch --baseline "$baseline" ./quick ./crashes
check "a test that passed and now fails is a regression" \
	equal "$STATUS $(grep regression: "$OUTPUT")" "1     regression: TestQuick: fail in Go; it was pass in Go"
go_batch --baseline "$baseline" ./flaky
check "so is a failing package that the baseline lacks" equal "$STATUS $(grep -c 'has no result for it' "$OUTPUT")" "1 1"

# regresses NAME FILTER: the baseline, changed by the jq filter, is what a later run found.
regresses() {
	jq "(.packages[] | select(.package == \"$CI_MODULE/hostile\")) |= ($2)" "$baseline" >"$WORK/later.json"
	heddle report --baseline "$baseline" "$WORK/later.json"
	check "$1" equal "$STATUS $(grep -c -m 1 regression: "$OUTPUT")" "1 1"
}
regresses "a new failure in a failing package is a regression" '.tests += [{name: "TestNew", go: {verdict: "fail"}}]'
regresses "so is one below a test that already failed" '.tests += [{name: "TestMarkup/new", go: {verdict: "fail"}}]'
regresses "so is a crash that hides behind known failures" '.go.fault = "exited with status 3 after the tests"'
regresses "so is a package that no longer builds" '.go.verdict = "build-failed" | .tests = []'
regresses "so is a run that was cut short" '.go.fault = "cancelled"'
regresses "so is stale input" '.diagnostics = [{side: "go", category: "stale", message: "x.go changed"}]'

# A run that makes a baseline exits 1 as a rule, so nobody notices when it has tested nothing.
fresh_marks quick-fails
go_batch --run Typo ./quick
mv "$RESULTS" "$WORK/typo.json"
go_batch --baseline "$WORK/typo.json" ./quick
check "a baseline whose filter matched nothing excuses nothing" equal "$STATUS $(grep -c 'has no result for it' "$OUTPUT")" "1 1"
go_batch --baseline "$WORK/typo.json" --run Typo ./quick
check "not even that filter" exited 1
jq '.packages[0] |= (del(.go.fault) | .diagnostics = [{side: "go", category: "infrastructure", message: "No space left"}])' \
	"$WORK/typo.json" >"$WORK/full.json"
go_batch --baseline "$WORK/full.json" ./quick
check "nor does one that a full disk spoiled" equal "$STATUS $(grep -c 'has no result for it' "$OUTPUT")" "1 1"
jq 'del(.packages[0].go.fault) | .packages[0].go.verdict = "build-failed"' "$WORK/typo.json" >"$WORK/unbuilt.json"
go_batch --baseline "$WORK/unbuilt.json" --run Typo ./quick
check "a package that now builds does not excuse such a filter" equal "$STATUS $(grep -c 'regression: Go: the filter' "$OUTPUT")" "1 1"

heddle --batch --baseline "$baseline" --json "$baseline" ./quick
check "a run may not replace its own baseline" equal "$STATUS $(jq '.packages | length' "$baseline")" "2 4"
go_batch --baseline "$WORK/none.json" ./quick
check "a missing baseline is a wrong call" equal "$STATUS $(grep -c 'none.json' "$OUTPUT")" "2 1"
