#!/bin/bash
# weave fails whatever Go's race detector fails, on generated programs that share library values.
# FIRST and PROGRAMS choose them.
# shellcheck source=tests/e2e/weave_lib.sh
. "$(dirname "$0")/weave_lib.sh"

copy_fixture weave-differential
programs=${PROGRAMS:-90}
mkdir programs
go run ./generate "${FIRST:-0}" "$programs" >programs/programs_test.go

# ended ACTION: the tests that ended so, in the last command's output.
ended() { jq -rR --arg action "$1" 'fromjson? | select(.Action == $action) | .Test // empty' "$OUTPUT" | sort -u; }

# On one processor, a racing map does not end the process.
capture go test -race -vet=off -json -cpu 1 -count 3 ./programs
ended fail >"$WORK/detector"
heddle go test -weave -json ./programs
ended fail >"$WORK/weave"
echo "# of $programs programs, the detector fails $(wc -l <"$WORK/detector") and weave $(wc -l <"$WORK/weave")"

check "weave runs every program" equal $(($(ended pass | wc -l) + $(wc -l <"$WORK/weave"))) "$programs"
check "the detector fails more than a quarter" test $((4 * $(wc -l <"$WORK/detector"))) -gt "$programs"
check "weave fails each of those" equal "$(comm -23 "$WORK/detector" "$WORK/weave")" ""
check "and none that is guarded" equal "$(grep -c Safe "$WORK/weave")" 0
check "nor any for want of an answer" not grep -E 'weave: (incomplete|diverged|error)' "$OUTPUT"

cp -R "$SOURCE"/fixtures/weave/{language,blocking} . && chmod -R u+w language blocking
go run ./squeeze language/*.go blocking/*.go
heddle go test -weave -c -o "$WORK/built/" ./language ./blocking
check "the rewriter takes Go that is all on one line" equal "$STATUS $(cat language/*.go blocking/*.go | wc -l)" "0 0"
