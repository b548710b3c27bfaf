#!/usr/bin/env bash
# Time limits and signals end the whole process tree.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
copy_fixture isolation
package=example.test/isolation/hangs
mkdir "$WORK/marks"
export STARTED=$WORK/marks/started

# A zombie has ended; whether anything reaps it is up to init.
all_ended() {
	local pids pid
	read -r -a pids <"$STARTED" || return
	for pid in "${pids[@]}"; do
		! grep -qs '^State:.[^Z]' "/proc/$pid/status" || return
	done
}

verdicts() { package_field $package "[.$1.verdict, .tests[].$1.verdict] | join(\" \")"; }

start_hanging() {
	rm -f "$STARTED" "$RESULTS"
	"$HEDDLE" --batch --json "$RESULTS" --side "$1" ./hangs >"$OUTPUT" 2>&1 &
	heddle_pid=$!
	wait_until test -s "$STARTED"
}

for side in go cs; do
	for limit in --timeout --test-timeout; do
		rm -f "$STARTED"
		batch --side $side $limit 3s ./hangs
		check "$side $limit: names the hung test" equal "$STATUS $(verdicts $side)" "1 timeout pass timeout not-run"
		check "$side $limit: keeps its log" contains "$(log_of $package TestHangs $side)" "about to hang"
		check "$side $limit: keeps its stack" contains "$(log_of $package TestHangs $side)" "hangs.TestHangs("
		check "$side $limit: ends the process tree" all_ended
	done

	start_hanging $side
	kill -INT "$heddle_pid"
	wait "$heddle_pid"
	check "$side: Ctrl-C is not a success" not equal $? 0
	check "$side: Ctrl-C leaves no child" all_ended
	check "$side: Ctrl-C leaves the running test interrupted" equal "$(verdict $package TestHangs $side)" interrupted

	start_hanging $side
	kill -KILL "$heddle_pid"
	wait "$heddle_pid" 2>/dev/null
	check "$side: nothing outlives a killed heddle" wait_until all_ended
done

# The test ends while heddle is stopped, and heddle goes on only after the limit.
rm -f "$STARTED"
"$HEDDLE" --batch --json "$RESULTS" --side go --test-timeout 3s ./waits >"$OUTPUT" 2>&1 &
heddle_pid=$!
wait_until test -s "$STARTED"
sleep 0.5
kill -STOP "$heddle_pid" && rm "$STARTED"
sleep 3.5
kill -CONT "$heddle_pid"
wait "$heddle_pid"
check "time that heddle spends stopped, as by Ctrl-Z, is no timeout" equal "$?" 0

batch --timeout 1s ./hangsearly
check "a hang before the tests start times out on both sides" \
	equal "$(package_field example.test/isolation/hangsearly '"\(.go.verdict) \(.cs.verdict) \(.status)"')" "timeout timeout failing"
