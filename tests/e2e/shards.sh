#!/usr/bin/env bash
# Shards merge into the verdicts of the whole run, and into nothing else.
# shellcheck source=tests/e2e/ci_lib.sh
. "$(dirname "$0")/ci_lib.sh"

packages=(./hostile ./unbuilt ./crashes ./quick ./gated ./marks)
# shard I/N FILE ARGS...
shard() { heddle --batch --side go --shard "$1" --json "$WORK/$2" "${@:3}"; }
merge() { (cd "$WORK" && "$HEDDLE" report --json "$RESULTS" "$@"); }
refused() { exited 1 && printed "incomplete: $1"; }
packages_in() { jq -r '[.packages[].package | ltrimstr("example.test/ci/")] | join(" ")' "$WORK/$1"; }

go_batch "${packages[@]}"
mv "$RESULTS" "$WORK/whole.json"
for i in 1 2 3; do shard $i/3 $i.json "${packages[@]}"; done
check "without timings the packages are dealt in turn" equal "$(packages_in 1.json)" "crashes marks"
capture merge 3.json 1.json 2.json
check "three shards have the verdicts of the whole run" same_verdicts "$WORK/whole.json" "$RESULTS"
check "and nothing is missing" equal "$STATUS $(jq .problems "$RESULTS")" "1 null"

passing=(./quick ./gated)
for i in 1 2 3; do shard $i/3 $i.json "${passing[@]}"; done
check "a shard with no package passes" equal "$STATUS $(packages_in 3.json)" "0 "
capture merge {1,2,3}.json
check "passing shards merge into a pass" exited 0
capture merge --junit junit.xml {1,3}.json
check "a missing shard fails the merge" refused "shard 2/3 is missing"
check "and its JUnit" equal "$(case_field "$WORK/junit.xml" "(heddle)" "shard 2/3 is missing" result)" error
heddle report "$RESULTS"
check "and whatever reads the merged results" refused "shard 2/3 is missing"
capture merge {1,2,2,3}.json
check "a shard that is there twice fails it" refused "2.json and 2.json are both shard 2/3"

for i in 1 2; do jq '.problems = ["the run was interrupted"]' "$WORK/$i.json" >"$WORK/cut-$i.json"; done
capture merge --trx run.trx cut-{1,2}.json 3.json
check "two interrupted shards are one case, since TRX needs each id once" \
	equal "$STATUS $(case_field "$WORK/run.trx" "(heddle)" "the run was interrupted" result)" "1 Failed"
for i in 2 3; do jq ".environment.converter = \"$i\"" "$WORK/$i.json" >"$WORK/by-$i.json"; done
capture merge 1.json by-{2,3}.json
check "two converters fail it, though the first shard names none" refused "by-2.json and by-3.json come from different converters"

shard 2/3 other.json --count 2 "${passing[@]}"
capture merge 1.json other.json 3.json
check "other options fail it" refused "1.json and other.json come from different sources or options"
cp -R "$WORK/ci" "$WORK/elsewhere"
(cd "$WORK/elsewhere" && shard 3/3 other.json -j 1 "${passing[@]}")
capture merge {1,2}.json other.json
check "a checkout at another path does not" exited 0
echo '// changed' >>"$WORK/elsewhere/quick/quick_test.go"
(cd "$WORK/elsewhere" && shard 3/3 other.json "${passing[@]}")
capture merge {1,2}.json other.json
check "a change to another shard's package does" refused "1.json and other.json come from different sources"

jq '(.packages[] | .go.elapsed) = 1 | (.packages[] | select(.package | endswith("quick")) | .go.elapsed) = 100' \
	"$WORK/whole.json" >"$WORK/timings.json"
shard 1/2 1.json --timings "$WORK/timings.json" "${packages[@]}"
check "timings give a slow package a shard of its own" equal "$(packages_in 1.json)" quick
shard 2/2 2.json "${packages[@]}"
capture merge {1,2}.json
check "shards that split differently fail the merge" refused "1.json and 2.json split the packages differently"

for i in 1 2; do shard $i/2 $i.json --run Quick "${passing[@]}"; done
capture merge {1,2}.json
check "--run may match in one shard only" exited 0
for i in 1 2; do shard $i/2 $i.json --run Typo "${passing[@]}"; done
capture merge {1,2}.json
check "but must match in one" refused "the filter matches no test"
shard 4/3 1.json ./quick
check "a shard out of range is a wrong call" equal "$STATUS $(grep -c 'I from 1 to N' "$OUTPUT")" "2 1"

# The demo has packages that validate and one that fails. Its shards run at once, in one cache.
copy_fixture demo
batch --junit "$WORK/junit.xml" ./...
check "the demo is a mixed run" equal "$(jq -c '[.packages[].status] | unique' "$RESULTS")" '["failing","validated"]'
check "its console report shows what only C# logged" printed "      C#| "
for round in first balanced; do
	PATH=$BUILD:$PATH PARALLEL="--will-cite -j 3" PARALLEL_HOME=$WORK/parallel \
		capture "$SOURCE/contrib/recipes/parallel.sh" 3 "$WORK/merged dir" ./...
	check "the $round run of the GNU parallel recipe has both sides' verdicts" \
		same_verdicts "$RESULTS" "$WORK/merged dir/results.json"
	check "and is complete" equal "$STATUS $(jq .problems "$WORK/merged dir/results.json")" "1 null"
done
