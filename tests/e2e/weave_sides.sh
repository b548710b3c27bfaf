#!/bin/bash
# The converted scheduler explores what Go's does.
# shellcheck source=tests/e2e/weave_lib.sh
. "$(dirname "$0")/weave_lib.sh"

copy_fixture weave
batch --weave ./bugs ./correct ./counts ./races ./blocking ./timers ./spins ./language
check "C# gives every expected outcome and count" equal "$(wrong_rows cs)" ""
check "for as many models as Go" equal "$(models_run cs)" "$(models_run go)"
check "with Go's counts, seeds, operations and values" equal "$(jq -r '
	def story: .weave | [.outcome, .schedules, .seed, [.trace.steps[]? | [.g, .op, .value]]];
	.packages[].tests[] | select((.go | story) != (.cs | story)) | .name' "$RESULTS")" ""
check "and Go's lines" equal "$(weave_field bugs TestCheckThenAct cs 'trace.steps | map(.line)')" \
	"$(weave_field bugs TestCheckThenAct go 'trace.steps | map(.line)')"
check "the command that replays Go's side of a comparison keeps it isolated" \
	grep -qE -- '--replay .*--side go .*--isolate' <(log_of "$MODULE/bugs" TestCheckThenAct go)
check "a package whose models hold is validated" equal "$(status_of "$MODULE/correct")" validated

batch --weave ./companion
check "a wrong companion fails in C# only" equal \
	"$(test_field "$MODULE/companion" TestTotalWeight '.go.verdict + " " + .cs.verdict')" "pass fail"
batch --replay "$(weave_field companion TestTotalWeight cs seed)" --run TestTotalWeight ./companion
check "its seed shows the first step that differs" printed "first differs at step 4"

batch ./bugs ./timers
check "without --weave, models are skipped on both sides" equal \
	"$(test_field "$MODULE/bugs" TestLockOrder '.go.verdict + " " + .cs.verdict')" "skip skip"
check "and synctest works in C#" equal "$(verdict "$MODULE/timers" TestDueTimerIsReady cs)" pass
check "down to its leaks" contains "$(log_of "$MODULE/timers" TestTimeStopsWithTheBubble cs)" "blocked goroutines remain"

# Prints the tests of fixtures/weave/plain that did not end as their names say.
misnamed() {
	# shellcheck disable=SC2016 # the variable is jq's
	package_field "$MODULE/plain" '.tests | if length < 6 then "too few" else .[]
		| (if .name | test("[Ff]ails") then "fail" else "pass" end) as $want
		| select(.go.verdict != $want or .cs.verdict != $want) | "\(.name) \(.go.verdict) \(.cs.verdict)" end'
}
batch ./plain
check "a skip ends only its bubble, on both sides" equal "$(misnamed)" ""
batch --weave ./plain
check "and under --weave, where examples are still checked" equal "$(misnamed)" ""
