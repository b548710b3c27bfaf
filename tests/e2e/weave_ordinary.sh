#!/bin/bash
# With default settings every TestBuggy fails and every TestFixed passes, as models and as ordinary tests.
# shellcheck source=tests/e2e/weave_lib.sh
. "$(dirname "$0")/weave_lib.sh"

# Prints each test at the top that did not end as its name says. A bug has to be weave's finding.
misjudged() {
	jq -r '.packages[] | .package as $package | .tests as $all | .tests[] | select(.name | test("^Test(Buggy|Fixed)[^/]*$"))
		| (.name + "/") as $name
		| any($all[] | select(.name + "/" | startswith($name)); .go.weave.seed) as $found
		| select(if .name | startswith("TestBuggy") then .go.verdict != "fail" or ($found | not) else .go.verdict != "pass" end)
		| "\($package) \(.name) \(.go.verdict) \(.go.weave.outcome)"' "$RESULTS"
}
tests_run() { jq '[.packages[].tests[] | select(.name | test("^Test(Buggy|Fixed)[^/]*$"))] | length' "$RESULTS"; }
tests_written() { cat ./*/*_test.go | grep -cE '^func Test(Buggy|Fixed)'; }
says() { check "$1" contains "$(log_of "$MODULE/$2" "$3" go)" "$4"; }
outcome() { weave_field "$1" "$2" go outcome; }

MODULE=example.test/races
copy_fixture weave-races
mv oneline/oneline_test.{txt,go} # it is not formatted, on purpose
batch --side go --weave ./...
check "every model ran" equal "$(tests_run)" "$(tests_written)"
check "every model ends as its name says" equal "$(misjudged)" ""
says "a race in the standard library has its place" library TestBuggyHeader \
	"in textproto.MIMEHeader.Add, called at library_test.go:73"
check "and so has its other access" equal "$(log_of "$MODULE/library" TestBuggyHeader go | grep -c 'textproto/header.go')" 2
# shellcheck disable=SC2016 # the variable is jq's
check "a step in a dependency has its own file and names" contains \
	"$(weave_field dependency TestBuggyTickets go 'trace | (.steps[] | select(.op == "load")) as $s | "\(.files[$s.file]) \($s.expr)"')" \
	"example.test/lib/lib.go t.next"
check "a lock of the library's that user code runs under is explored" equal \
	"$(weave_field gobshared TestFixedSharedEncoder go schedules)" 2
check "short timers leave correct models exhausted" equal "$(package_field "$MODULE/timeouts" \
	'[.tests[] | select(.name | startswith("TestFixed")).go.weave | .outcome, .sampled // false] | unique | tojson')" '[false,"exhausted"]'
check "a library value's own lock is taken in either order" equal \
	"$(test_field "$MODULE/locks" TestFixedOwnBase '.go.weave | "\(.outcome) \(.schedules) \(.sampled // false)"')" "exhausted 2 false"
check "what could not be varied in full makes a pass a sample" equal \
	"$(package_field "$MODULE/order" '[.tests[] | select(.go.weave.sampled).name] | join(" ")')" \
	"TestFixedManyKeys TestFixedCountsGoroutines"
check "what needed a new process or more steps is exhausted all the same" equal "$(jq -c '[.packages[]
	| select(.package | test("/(lasting|reuse)$")).tests[] | select(.name | startswith("TestFixed")).go.weave | .sampled // .outcome]' "$RESULTS")" \
	'["exhausted","exhausted","exhausted"]'
says "a late waiter meets the reuse of its WaitGroup" reuse TestBuggyLateWaiter "WaitGroup is reused before previous Wait has returned"
cp "$RESULTS" "$WORK/races.json"
for each in locks/TestBuggyStaleBase timeouts/TestBuggyLateAnswer lasting/TestBuggyTable reuse/TestBuggyLateWaiter \
	order/TestBuggyIterator library/TestBuggyFileRace dependency/TestBuggyBehindACache; do
	package=${each%/*} test=${each#*/}
	seed=$(RESULTS=$WORK/races.json weave_field "$package" "$test" go seed)
	WEAVE_REPLAY=$seed heddle go test -run "^$test\$" "./$package"
	check "the seed of $test carries its rules" contains "${seed%%.*} $(<"$OUTPUT")" "replayed failing interleaving"
done

MODULE=example.test/ordinary
copy_fixture weave-ordinary
heddle go test -weave ./serial
check "go test -weave says that it met no model" printed "-weave-all explores ordinary tests"
batch --side go --weave ./serial
check "and so does --batch" printed "--weave-all explores ordinary tests"
RUNS=$WORK/runs batch --side go --weave-all ./...
check "every ordinary test ran" equal "$(tests_run)" "$(tests_written)"
check "every ordinary test ends as its name says" equal "$(misjudged)" ""
check "a test that starts no goroutine runs once" equal "$(<"$WORK/runs")" x
check "a finding belongs to its subtest" equal \
	"$(package_field "$MODULE/harness" '[.tests[] | select(.name | contains("/")) | .go.verdict + " " + .go.weave.outcome] | join(", ")')" \
	"pass exhausted, fail race, pass exhausted"
check "a panic in a test is a panic" equal "$(outcome harness TestBuggyPanicsInTheTestItself)" panic
check "the harness is modelled" equal "$(outcome harness TestFixedEachScheduleStartsClean)" exhausted
check "and so is a goroutine from initialisation" equal "$(outcome early TestFixed)" exhausted
check "unless initialisation waits for it" equal "$(outcome handshake TestFixedUsesIt) $(outcome handshake TestFixedBesideIt)" \
	"unexplored exhausted"
check "sockets are modelled" equal "$(package_field "$MODULE/sockets" '[.tests[].go.weave | select(.outcome == "unexplored")] | length')" 0
check "and so is a server with many of them" equal "$(weave_field server TestFixedManyConnections go sampled)" true
check "a goroutine that never blocks does not stop the clock" equal \
	"$(package_field "$MODULE/busy" '[.tests[].go.weave.sampled] | tojson')" "[true,true,true]"
check "only a failure that follows a count of allocations is set aside" equal \
	"$(package_field "$MODULE/counting" '[.tests[].go.verdict] | join(" ")')" "pass skip pass fail fail fail"
check "a timer of crypto/rand's makes no test concurrent" equal "$(outcome counting TestFixedIsNotConcurrent)" null
says "a background goroutine is named" janitor TestFixed "background: janitor.New.func1 (janitor.go:16)"
check "one that is stuck, or idle in some schedules only, is a leak" equal \
	"$(package_field "$MODULE/leaks" '[.tests[].go.weave.outcome] | join(" ")')" "exhausted exhausted leak leak leak"
for cause in "TestFixedSubprocess: g1 starts a process" "TestFixedCrowd: a schedule has more than 5000 goroutines" \
	"TestFixedUsesDatagrams: g2 uses a real udp socket" "TestFixedKnowsTheYear: it passes as usual and in no schedule" \
	"TestFixedAllocations/none: it failed after counting allocations" \
	"TestFixedEndsTheModelsProcess: the test's process ended"; do
	check "not explored: $cause" printed "not explored: $cause"
done
check "none of those takes a later test down" equal "$(outcome unlike TestFixedAfterThem)" exhausted
check "the run ends with its counts" grep -qE '^weave: [0-9]+ exhausted, [0-9]+ sampled, 7 not explored, [0-9]+ failed$' "$OUTPUT"
check "a lost update behind net/http shows its accesses" equal \
	"$(log_of "$MODULE/server" TestBuggy go | grep -cE ' (load |store) server_test.go:17')" 4
says "and folds the library's steps" server TestBuggy "steps in the standard library"
check "parallel tests that are right together are exhausted" equal "$(outcome guests TestFixedFirst) $(outcome guests TestFixedSecond)" \
	"exhausted exhausted"
check "a race between parallel tests fails one of the two" contains " TestAnn TestZoe,TestZoe/greeting " \
	" $(package_field "$MODULE/party" '[.tests[] | select(.go.verdict == "fail").name] | join(",")') "
party=$(package_field "$MODULE/party" '.tests[] | select(.go.weave.outcome == "race") | "\(.name) \(.go.weave.seed)"')

name=$(package_field "$MODULE/subtests" '.tests[] | select(.go.weave.seed).name')
seed=$(weave_field subtests "$name" go seed)
batch --replay "$seed" --run "$name" --side go ./subtests
check "a parallel subtest's seed replays with its sibling" equal "$(outcome subtests "$name")" assertion
batch --replay "${party#* }" --run "${party% *}" --side go ./party
check "a party's seed brings the other tests along" equal "$(outcome party "${party% *}")" race
heddle go test -weave-all -c -o "$WORK/subtests.test" ./subtests
WEAVE_REPLAY=$seed capture "$WORK/subtests.test" -test.run "$name"
check "and on a program that is run directly" equal "$STATUS $(grep -c 'assertion: .* given twice' "$OUTPUT")" "1 1"
heddle go test -weave-all ./patient
check "go test -weave-all ends with the counts" printed "weave: 2 exhausted, 0 sampled, 2 not explored"
