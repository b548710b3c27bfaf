#!/usr/bin/env bash
# A report replaces only an earlier report of its kind.
# shellcheck source=tests/e2e/ci_lib.sh
. "$(dirname "$0")/ci_lib.sh"

# spares FILE COMMAND...: the command is a wrong call, and leaves the file as it was.
spares() {
	local file=$1
	shift
	cp "$file" "$WORK/before"
	"$@"
	exited 2 && printed "would replace" && cmp "$file" "$WORK/before"
}

for i in 1 2; do heddle --batch --side go --shard $i/2 --json shard-$i.json ./quick ./gated; done
for option in --json --junit --trx --markdown; do
	check "$option spares the first of a list of shards" spares shard-1.json heddle report $option shard-*.json
	check "$option spares a source file" spares quick/quick_test.go heddle --batch --side go $option quick/quick_test.go ./quick
done
echo '# Read me' >README.md
check "--markdown spares other Markdown" spares README.md heddle report --markdown README.md shard-*.json
echo '{"format": 1, "package": "a manifest"}' >other.json
check "--json spares other JSON" spares other.json heddle report --json other.json shard-*.json

reports=(--json all.json --junit all.xml --trx all.trx --markdown all.md)
touch all.{json,xml,trx,md}
heddle report "${reports[@]}" shard-*.json
check "an empty file is replaced" exited 0
heddle report "${reports[@]}" shard-*.json
check "so is an earlier report" exited 0
jq -S . all.json >sorted.json
heddle report --json sorted.json shard-*.json
check "also after a tool has sorted it" exited 0
check "but not one of another kind" spares all.trx heddle report --junit all.trx all.json
check "nor the timings in use" spares all.json heddle --batch --side go --shard 1/2 --timings all.json --json all.json ./quick
# shellcheck disable=SC2094 # that is the mistake
from_itself() { STATUS=0 && "$HEDDLE" report --json all.json - <all.json >"$OUTPUT" 2>&1 || STATUS=$?; }
check "nor standard input's file" spares all.json from_itself

printf '# Lint\n\nclean' >"$WORK/step"
export GITHUB_STEP_SUMMARY=$WORK/step
go_batch --markdown "$GITHUB_STEP_SUMMARY" ./quick ./gated
go_batch --markdown "$GITHUB_STEP_SUMMARY" ./quick
check "the step's summary keeps what it had" equal "$(grep -E '^(##? |clean$)' "$WORK/step" | cut -c 1-9 | xargs)" "# Lint clean ## 2 of 2 ## 1 of 1"

go_batch --shard 1/1 --run Typo ./quick ./gated
check "the only shard fails when --run matches nothing" equal "$STATUS $(grep -c -m 1 'matches no test' "$OUTPUT")" "1 1"
go_batch --shard 1/3 --run Typo ./quick
check "so does one that has every package" exited 1
