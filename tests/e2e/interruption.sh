#!/usr/bin/env bash
# A run that is stopped keeps what had finished, never looks like a pass, and can be resumed.
# shellcheck source=tests/e2e/ci_lib.sh
. "$(dirname "$0")/ci_lib.sh"

quick=$CI_MODULE/quick gated=$CI_MODULE/gated
run=(--batch --side go -j 2 --json "$RESULTS" --junit "$WORK/junit.xml" ./quick ./gated)
quick_is_saved() { [[ -f $MARKS/waiting && $(status_of "$quick") == passing && $(status_of "$gated") != passing ]]; }

stop_with() {
	fresh_marks hold
	"$HEDDLE" "${run[@]}" >"$OUTPUT" 2>&1 &
	local pid=$!
	wait_until quick_is_saved
	wait_until grep -q "^passing .*/quick" "$OUTPUT"
	kill "-$1" $pid
	STATUS=0
	wait $pid 2>/dev/null || STATUS=$?
	touch "$MARKS/release"
}

heddle "${run[@]}"
check "the run passes when it is let" exited 0
for signal in TERM KILL; do
	stop_with $signal
	check "after SIG$signal the exit status is not 0" not exited 0
	check "what had finished is kept, and the rest is not-run" \
		equal "$(verdict "$quick" TestQuick go) $(verdict "$gated" TestLast go)" "pass not-run"
	check "the earlier run's JUnit is gone" equal "$(case_field "$WORK/junit.xml" "$gated" TestLast result)" error
	heddle report "$RESULTS"
	check "the results say that they are incomplete" equal "$STATUS $(grep -c '^incomplete: ' "$OUTPUT")" "1 1"
	heddle "${run[@]}" --resume
	check "--resume runs only the rest" equal "$STATUS $(runs_of TestQuick) $(verdict "$gated" TestLast go)" "0 1 pass"
done

heddle "${run[@]}" --resume
check "with nothing left, it runs nothing" equal "$STATUS $(runs_of TestQuick) $(runs_of waiting)" "0 1 2"
echo '// changed' >>quick/quick_test.go
heddle "${run[@]}" --resume
check "a package that changed is run again" equal "$(runs_of TestQuick) $(runs_of waiting)" "2 2"
echo '// changed' >>marks/marks.go
heddle "${run[@]}" --resume
check "so is one whose dependency did" equal "$(runs_of TestQuick) $(runs_of waiting)" "3 3"
heddle "${run[@]}" --resume --short
check "and all of them under other options" equal "$(runs_of TestQuick) $(runs_of waiting)" "4 4"
fresh_marks
go_batch --short ./quick
mv "$RESULTS" "$WORK/short.json"
go_batch ./gated
mv "$RESULTS" "$WORK/whole.json"
heddle report --json "$RESULTS" "$WORK"/{short,whole}.json
heddle "${run[@]}" --resume
check "or when the results are merged from runs under other options" equal "$STATUS $(runs_of TestQuick)" "0 2"
fresh_marks
go_batch --retry 2 ./flaky
fresh_marks
heddle --batch --side go --json "$RESULTS" --resume ./flaky
check "--retry is such an option" exited 1
go_batch --weave --run TestQuick --replay w1.0awqttkyw144.2bznjdrsf371xp ./quick
heddle --batch --side go --json "$RESULTS" --resume --weave --run TestQuick ./quick
check "and one replayed schedule does not stand for a search" printed "is from a run with other options"
fresh_marks quick-fails
heddle "${run[@]}"
heddle "${run[@]}" --resume
check "a failure that is kept still fails the run" equal "$STATUS $(runs_of TestQuick)" "1 1"
echo 'not results' >"$RESULTS"
heddle "${run[@]}" --resume
check "a file that is not results is left alone" equal "$STATUS $(<"$RESULTS")" "2 not results"

# The results are on a disk of 64 KiB, which the last package's log does not fit.
fill_disk() {
	mount -t tmpfs -o size=64k none "$WORK/small" || return
	"$HEDDLE" --batch --side go -j 2 --json "$WORK/small/results.json" ./quick ./gated &
	until grep -qs '"passing"' "$WORK/small/results.json" || ! kill -0 $!; do sleep 0.05; done
	touch "$MARKS/release"
	wait $!
	local status=$?
	cp "$WORK/small/results.json" "$RESULTS"
	ls -A "$WORK/small" >"$WORK/left"
	return $status
}
mkdir "$WORK/small"
if unshare -rm mount -t tmpfs none "$WORK/small" 2>/dev/null; then
	fresh_marks hold loud
	export -f fill_disk
	HEDDLE=$HEDDLE WORK=$WORK RESULTS=$RESULTS capture unshare -rm bash -c fill_disk
	check "a full disk is named" equal "$STATUS $(grep -c 'No space left' "$OUTPUT")" "2 1"
	check "and leaves whole results of what had finished" \
		equal "$(<"$WORK/left") $(status_of "$quick") $(verdict "$gated" TestLast go)" "results.json passing not-run"
	heddle "${run[@]}" --resume
	check "which can be resumed" equal "$STATUS $(runs_of TestQuick)" "0 1"
else
	skip "a full disk" "no mount namespace here"
fi

fresh_marks
export XDG_CACHE_HOME=$WORK/empty-cache
"$HEDDLE" --batch --side go --json "$WORK/other.json" ./quick ./gated >/dev/null 2>&1 &
go_batch ./quick ./gated
wait $!
check "two heddles fill one cache at once" equal "$? $STATUS" "0 0"
go_batch ./quick ./gated
check "and a third finds all that it needs there" printed " 0 compiled"
