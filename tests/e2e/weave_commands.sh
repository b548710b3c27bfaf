#!/bin/bash
# The ways into weave, its seeds, and what it refuses to call a pass.
# shellcheck source=tests/e2e/weave_lib.sh
. "$(dirname "$0")/weave_lib.sh"

export XDG_DATA_HOME=$WORK/data
copy_fixture weave
# shellcheck disable=SC2016 # for the inner shell
as_go() { capture bash -c 'eval "$("$0" env)" && eval "$1"' "$HEDDLE" "$1"; }

cd proposal || exit
as_go 'go test -weave'
check "go test -weave fails the proposal's example" exited 1
for line in "weave: found failing interleaving after" "g0: model root" "(example_test.go:12)" \
	"1: g0 write example_test.go:11  x = 0" "example_test.go:16: x = 1, want 2"; do
	check "its report has: $line" printed "$line"
done
seed=$(printed_seed)
command=$(sed -n 's/^ *reproduce with: //p' "$OUTPUT")
check "the command is the proposal's" equal "$command" "WEAVE_REPLAY=$seed go test -run '^TestLostUpdate\$'"
as_go "$command"
check "and it reproduces" printed "replayed failing interleaving"
as_go "WEAVE_REPLAY=w1.0awqttkyw144.2bznjdrsf371xp go test"
check "a seed from the first release still replays" printed "x = 1, want 2"
as_go 'go test -v'
check "without -weave a model is skipped" printed "--- SKIP: TestLostUpdate"
as_go 'go vet'
check "go vet finds testing/weave" exited 0
cd .. || exit
for arguments in "-weave ./counts" "./counts -weave" "-v -run Readers ./counts --weave=true"; do
	as_go "go test $arguments -v"
	check "go test $arguments explores that package" printed "all 1024 schedule(s) pass"
done
check "the real GOROOT is untouched" test ! -e "$(go env GOROOT)/src/testing/weave"
capture go test ./counts
check "and so are plain builds" printed "testing/weave is not in std"

heddle go test -weave ./proposal
check "a seed that failed is tried first" printed "the seed is from an earlier run"
forget_seeds
batch --side go --weave-keep ./proposal
check "--weave-keep puts it in testdata" equal "$(cat proposal/testdata/weave.seeds)" "TestLostUpdate $seed"
forget_seeds
printf '\357\273\277# saved on Windows\r\n\r\nTestLostUpdate\t%s  # lost\r\n' "${seed^^}" >proposal/testdata/weave.seeds
heddle go test -weave ./proposal
check "a kept seed is tried first, however the file was saved" printed "the seed is from testdata/weave.seeds"
echo "TestOther ${seed%?}" >>proposal/testdata/weave.seeds
heddle go test -weave ./proposal
check "a malformed kept seed is an error" printed "testdata/weave.seeds:4: malformed seed"
echo "TestLostUpdate $seed" >proposal/testdata/weave.seeds

batch --side go --replay "$seed" --run TestLostUpdate --junit "$WORK/junit.xml" ./proposal
check "--replay prints the trace" printed "g0 write example_test.go:11"
check "--json carries it" equal "$(weave_field proposal TestLostUpdate go 'trace.steps | length')" 10
check "and so does --junit" grep -q "g0 write example_test.go:11" "$WORK/junit.xml"

ask() { HEDDLE_WEAVE_QUESTION=$1 batch --side go --replay "$2" --run "^$4\$" "./$3"; }
ask "branch 4 1 0" "$seed" proposal TestLostUpdate
check "a branch runs the test down another schedule" equal \
	"$(weave_field proposal TestLostUpdate go 'trace | "\(.outcome) \(.steps[4].g) \(.steps[-1].value)"')" "race 1 2"
other=$(weave_field proposal TestLostUpdate go seed)
ask "search 3" "$other" proposal TestLostUpdate
check "the search can go on from a step" equal "$(weave_field proposal TestLostUpdate go outcome)" assertion
batch --side go --weave --run TestCheckThenAct ./bugs
ask nearest "$(weave_field bugs TestCheckThenAct go seed)" bugs TestCheckThenAct
check "the nearest passing schedule keeps the first steps" equal \
	"$(weave_field bugs TestCheckThenAct go 'trace | "\(.outcome) \([.steps[:6][].g])"')" "pass [0,0,1,1,1,1]"

heddle go test -weave -c -o "$WORK/proposal.test" ./proposal
WEAVE_REPLAY=$seed capture "$WORK/proposal.test"
check "a program that is run directly replays" equal "$STATUS $(grep -c 'assertion: .*x = 1, want 2' "$OUTPUT")" "1 1"
WEAVE_REPLAY=$seed capture "$WORK/proposal.test" -test.run TestTypo
check "or fails if it reaches no model" equal "$STATUS $(grep -c 'nothing was replayed' "$OUTPUT")" "1 1"
WEAVE_REPLAY=${seed%?} capture "$WORK/proposal.test"
check "or has a malformed seed" equal "$STATUS $(grep -c 'malformed seed' "$OUTPUT")" "2 1"

WEAVE_REPLAY=${seed%?} heddle go test ./proposal
check "a seed that is cut short is refused" equal "$STATUS $(grep -c 'malformed seed.*step' "$OUTPUT")" "2 1"
WEAVE_REPLAY=$seed heddle go test -run TestTypo ./proposal
check "a replay that reaches no model does not pass" equal "$STATUS $(grep -c 'nothing was replayed' "$OUTPUT")" "1 1"
sed -i 's/go func() { x++ }()/go func() { x = 1 }()/; s/x != 2/x != 1/' proposal/example_test.go
batch --side go --replay "$seed" --run TestLostUpdate ./proposal
check "an outdated seed is an error" equal "$(verdict "$MODULE/proposal" TestLostUpdate go)" infrastructure-error
check "that names the step" printed "no longer fits the code at step 4"
check "and keeps the steps before it" equal \
	"$(weave_field proposal TestLostUpdate go 'trace | "\(.outcome) \(.steps | length)"')" "diverged 3"
heddle go test -weave ./proposal
check "an outdated kept seed is named" printed "but the seed no longer fits the code at step 4"

batch --side go --weave-schedules 100 --run Lockers ./counts
check "a budget of the user's gives a sampled pass" equal \
	"$(test_field "$MODULE/counts" TestLockers7 '.go | "\(.verdict) \(.weave | [.outcome, .sampled, .schedules])"')" \
	'pass ["incomplete",true,100]'
mkdir "$WORK/visits"
VISITS=$WORK/visits WEAVE_JOBS=3 heddle go test -weave -v ./crowd
check "three processes share a long search" equal "$(find "$WORK/visits" -mindepth 1 | wc -l)" 3
check "and still run each schedule once" printed "all 113400 schedule(s) pass"

WEAVE_WATCHDOG=3s WEAVE_MAX_STEPS=5000 batch --side go --weave ./refused
refused() {
	check "$1 is $2" equal "$(test_field "$MODULE/refused" "$1" '.go | "\(.verdict) \(.weave.outcome)"')" "$2"
	check "and says: $3" contains "$(log_of "$MODULE/refused" "$1" go)" "$3"
}
refused TestNotDeterministic "infrastructure-error diverged" "not deterministic"
check "with the two steps that differed" equal \
	"$(log_of "$MODULE/refused" TestNotDeterministic go | grep -cE '(one run|another): +[0-9]+: g0 ')" 2
refused TestWaitsForRealIO "infrastructure-error error" "waits for real I/O at refused_test.go"
refused TestWaitsForOutsideGoroutine "infrastructure-error error" "outside it"
refused TestWaitsForRealTimer "infrastructure-error error" "outside it"
refused TestBlocksInSystemCall "infrastructure-error error" "syscall.Read"
refused TestNeverEnds "fail incomplete" "after 5000 steps"
refused TestTooManySchedules "fail incomplete" "none failed, but there are more"
refused TestSkipsAsFarAsAnyoneLooked "fail incomplete" "none failed, but there are more"
refused TestAfterAStuckModel "pass exhausted" "all 2 schedule(s)"

for flag in -cover -race; do
	heddle go test -weave "$flag" ./counts
	check "$flag is refused" equal "$STATUS $(grep -c -- "$flag cannot be used with -weave" "$OUTPUT")" "2 1"
done
shadow=$("$HEDDLE" go test -weave -n ./counts 2>&1 | grep -o -m 1 '/[^ ]*/go1[0-9.]*-weave-[0-9a-f]*' | head -n 1)
capture env GOROOT="$shadow" go test -vet=off -exec "'$HEDDLE' search" ./counts
check "code that was not instrumented is an error" equal "$STATUS $(grep -c 'was not instrumented' "$OUTPUT")" "1 3"
check "go vet accepts the scheduler and its hooks" env GOROOT="$shadow" go vet internal/heddle/... testing/weave/...

root=$(go env GOROOT)
mkdir "$WORK/odd" && cp -Rs "$root/." "$WORK/odd" && chmod -R u+w "$WORK/odd"
rm "$WORK/odd/src/runtime/coro.go" && sed 's/gp\.bubble$/(gp.bubble)/' "$root/src/runtime/coro.go" >"$WORK/odd/src/runtime/coro.go"
GOROOT=$WORK/odd heddle go test -weave ./counts
check "a Go that does not match the patches is refused by name" printed "weave cannot work with $(go env GOVERSION)"
check "with the file at fault" printed "src/runtime/coro.go"
