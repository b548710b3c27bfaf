#!/bin/bash
# The search gives the right answer for every model of fixtures/weave, and for real libraries.
# shellcheck source=tests/e2e/weave_lib.sh
. "$(dirname "$0")/weave_lib.sh"

copy_fixture weave
mapfile -t packages < <(tail -n +2 expected.tsv | cut -f 1 | sort -u | sed 's|^|./|')
batch --side go --weave "${packages[@]}"
check "a run with findings fails" exited 1
check "every model ran" equal "$(models_run go)" "$(tail -n +2 expected.tsv | wc -l)"
check "every outcome and count is as expected" equal "$(wrong_rows go)" ""
check "a failure is shrunk to few switches" equal \
	"$(weave_field large TestEarlyBugBehindNoise go 'trace.steps | map(.g) | unique')" "$(jq -n '[0, 2]')"
check "a deadlock names its cycle" equal "$(weave_field blocking TestPhilosophers go 'trace.cycle | length')" 5
check "a deadlock says who holds the lock" contains "$(log_of "$MODULE/bugs" TestLockOrder go)" \
	"g0: lock second at bugs_test.go:71, held by g1"
check "a race gives both accesses" equal \
	"$(weave_field races TestStructCopyAndAtomic go 'trace | [.steps[.race[]].op] | sort | join(" ")')" "add read"
check "a read knows the write that it saw" equal \
	"$(weave_field proposal TestLostUpdate go 'trace | .steps[.steps[-1].saw] | "\(.op) \(.value)"')" "write 1"
check "an assumption of fairness is stated" contains "$(log_of "$MODULE/spins" TestYieldsAndCounts go)" "were left out"

# Prints how many different reports 100 replays of a seed give.
replays() {
	for _ in {1..100}; do
		WEAVE_REPLAY=$2 "$HEDDLE" search "$WORK/bugs.test" -test.run "^$1\$" | grep -v -- '--- FAIL' | cksum
	done | sort -u | wc -l
}
cp "$RESULTS" "$WORK/first.json"
heddle go test -weave -c -o "$WORK/bugs.test" ./bugs
cd bugs || exit
while read -r test seed outcome; do
	capture env WEAVE_REPLAY="$seed" "$HEDDLE" search "$WORK/bugs.test" -test.run "^$test\$"
	check "$test's seed replays its $outcome" printed "  $outcome: "
	check "and gives one trace 100 times out of 100" equal "$(replays "$test" "$seed")" 1
done < <(package_field "$MODULE/bugs" '.tests[] | "\(.name) \(.go.weave.seed) \(.go.weave.outcome)"')
cd .. || exit

batch --side go --weave-eager-timers --run Eager ./timers
check "an eager timer overtakes a reply" equal "$(weave_field timers TestEagerTimeout go outcome)" leak
check "and a deadline passes at once" equal "$(weave_field timers TestEagerDeadline go outcome)" assertion
batch --side go --replay "$(weave_field timers TestEagerTimeout go seed)" --run TestEagerTimeout ./timers
check "the seed says that timers were eager" equal "$(weave_field timers TestEagerTimeout go outcome)" leak

for strategy in pct random; do
	forget_seeds
	WEAVE_STRATEGY=$strategy batch --side go --weave --run 'CheckThenAct|LockOrder' ./bugs
	check "$strategy alone finds both bugs" equal \
		"$(package_field "$MODULE/bugs" '[.tests[].go.weave.outcome // empty] | join(" ")')" "assertion deadlock"
done

heddle go test -weave -c -o "$WORK/generated.test" ./generated
end_states() {
	forget_seeds
	STATES=$WORK/$1.states WEAVE_STRATEGY=$1 PROGRAMS=${PROGRAMS:-130} \
		"$HEDDLE" search "$WORK/generated.test" -test.v >"$WORK/$1.log"
}
end_states dpor
end_states all
# A panic for misusing a WaitGroup ends a search early, so such a program has no full set.
awk '/^=== RUN/ { sub(/.*\//, ""); program = $0 } /^ *panic: / { print program " " }' "$WORK"/{dpor,all}.log >"$WORK/cut"
compared() { grep -vFf "$WORK/cut" "$WORK/$1.states" | sort -u; }
check "DPOR reaches the end states that brute force does" diff <(compared dpor) <(compared all)
check "of more than 100 programs" test "$(compared all | cut -d ' ' -f 1 | uniq | wc -l)" -gt 100
check "in under a tenth of the runs" test $((10 * $(wc -l <"$WORK/dpor.states"))) -lt "$(wc -l <"$WORK/all.states")"

copy_fixture weave-old
heddle go test -weave
check "atomics in a dependency of a Go 1.17 module are steps" printed "was given twice"

heddle go test -weave -v -run 'Synctest|^Test(Time|Wait|Context.*|HTTPTransport100Continue)$' testing/synctest encoding/json
check "the standard library's synctest tests pass" exited 0
check "and are explored" test "$(grep -c 'weave: exhausted' "$OUTPUT")" -ge 5

copy_fixture weave-xsync
heddle go test -weave -v
check "the models of x/sync pass" exited 0
check "and are exhausted" equal "$(grep -c 'weave: exhausted' "$OUTPUT")" 6
go mod vendor
cd vendor/golang.org/x/sync || exit
sed -i '/^\tg.wg.Add(1)$/d; s/^\t\tdefer g.done()$/g.wg.Add(1); &/' errgroup/errgroup.go
sed -i '0,/^\t\t\ts.cur -= n$/{//d}' semaphore/semaphore.go
sed -i 's/^\tc := new(call)$/g.mu.Unlock(); g.mu.Lock(); &/' singleflight/singleflight.go
cd "$WORK/weave-xsync" || exit
heddle go test -weave
check "an Add inside errgroup's goroutine is found" printed "Wait returned early"
check "a weight that semaphore loses is found" printed "the weight was lost"
check "a gap in singleflight's lock is found" printed "two flights at once"
