#!/usr/bin/env bash
# The converted side's testing host, held to go test's behaviour on fixtures/harness.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"
copy_fixture harness
H=example.test/harness

# A package's lines of expected.tsv: its status, then each test's two verdicts.
table_of() {
	package_field "$H/$1" '(["-", .status], (.tests | sort_by(.name)[] | [.name, .go.verdict, .cs.verdict])) | join("\t")'
}
as_expected() { diff <(sed -n "s|^$1\t||p" expected.tsv) <(table_of "$1"); }

# What the tests logged on one side, by test.
logs_of() { package_field "$H/$1" ".tests | sort_by(.name)[] | select(.name | test(\"$3\")) | .name, .$2.output"; }
same_logs() { logs_of "$1" cs "$2" | grep -q '_test.go:' && diff <(logs_of "$1" go "$2") <(logs_of "$1" cs "$2"); }
logged() { contains "$(log_of "$H/$1" "$2" cs)" "$3"; }
ran() { package_field "$H/$1" "[.tests[] | select(.$2.verdict == \"pass\") | .name] | sort | join(\" \")"; }
both_ran() { equal "$(ran "$1" go)" "$2" && equal "$(ran "$1" cs)" "$2"; }

mapfile -t packages < <(cut -f 1 expected.tsv | uniq | chosen)
batch --parallel 2 "${packages[@]/#/./}"
for package in "${packages[@]}"; do
	check "$package has its status and verdicts" as_expected "$package"
done

check "logs have Go's text, lines and order of defers and cleanups" same_logs outcomes '^Test(?!BadAttr)'
check "a log through helpers names the test's line" logged outcomes TestHelper "outcomes_test.go:91: through two helpers"
check "fuzz seeds have Go's values" same_logs kinds '^FuzzValues/'
check "benchmark results are written as Go writes them" same_logs benchmarks '^TestBenchmark'
check "a wrong example shows both outputs" logged kinds Example_wrongOrder $'got:\ntwo\none\nwant:\none\ntwo'
check "flags have their defaults" logged semantics TestFlags "own 7 short false verbose true testing true"
check "an attribute is recorded" contains "$(test_field $H/semantics TestAttr '.cs.attributes | tostring')" "a value"
for package in mainreturns mainstatus; do
	check "$package ends in the same way on both sides" equal \
		"$(package_field "$H/$package" .cs.fault)" "$(package_field "$H/$package" .go.fault)"
done
check "os.Exit(0) in a test panics" logged exitzero TestExits "unexpected call to os.Exit(0)"
check "a panic's stack has the Go line and the C# line" logged panics TestOuter/inner "panics_test.go:6 (C# panics_test.cs:16)"
check "cleanups run after a panic" logged panics TestOuter/inner "inner cleanup"
check "so do the parent's" logged panics TestOuter "outer cleanup"
check "Goexit runs defers" logged goexit TestGoexit "deferred [plain] <nil>"
check "FailNow on the wrong goroutine ends only that one" logged wronggoroutine TestFailNow "the test goes on"
check "a test goes on after AllocsPerRun" logged allocates TestAllocates "the test goes on"
check "AllocsPerRun makes up no zero" not logged allocates TestAllocates "made-up"
check "and counts what other goroutines allocate" logged allocates TestAnotherAllocates "at least fifty: true"
check "a true count that is not Go's is given" logged allocates TestCountDiffers "1 on the heap"
check "and a Fatal about it does not end the test" logged allocates TestCountDiffers "the test goes on"
check "a test that waits in vain for the collector is ended, with the cause" logged collector TestNeverFreed "collector-liveness: the test has waited"
check "a missing member is named, with its category and line" equal \
	"$(package_field $H/unsupported '.diagnostics[0] | "\(.category) \(.line) \(.message | test("runtime.SetCgoTraceback"))"')" \
	"unsupported-api 10 true"
check "a companion is proven only if a test called it" equal \
	"$(package_field $H/assembly '[.externals[] | .name + " " + .state] | join(", ")')" "add proven, neverCalled implemented"
check "a function that calls C can have a companion" equal \
	"$(package_field $H/withc '[.externals[] | .name + " " + .state] | join(", ")')" "Triple proven"
check "each excluded file is listed with its tests" equal \
	"$(package_field $H/selection '[.exclusions[] | .file + ":" + .tests[]] | join(" ")')" \
	"extra_test.go:TestExtra name_linux_s390x_test.go:TestMainframe name_windows_test.go:TestWindows"

batch --shuffle 7 ./order
check "one seed gives one order on both sides" same_logs order .
check "and not the order of the source" not logged order TestG ": ABCDEFG"

batch --run 'Tree/y z/[12]|^TestB$' --skip 'Tree/./2' ./order
check "--run and --skip match level by level" both_ran order "TestB TestTree TestTree/y_z TestTree/y_z/1"

batch --short --run TestFlags ./semantics
check "--short reaches Short" logged semantics TestFlags "short true"

heddle exec --side cs ./mainreturns
check "a TestMain that returns exits with Run's status" equal "$STATUS $(grep -c 'Run returned 1' "$OUTPUT")" "1 1"

batch --bench Differs ./benchmarks
check "a benchmark that differs stays outside the gate" equal \
	"$(test_field $H/benchmarks BenchmarkDiffers '"\(.go.verdict) \(.cs.verdict)"') $(status_of $H/benchmarks)" "pass skip validated"

batch --bench 'Group' ./benchmarks
check "--bench runs benchmarks" both_ran benchmarks "BenchmarkGroup BenchmarkGroup/parallel TestBenchmark"
check "a benchmark prints its result" logged benchmarks BenchmarkGroup/parallel "ns/op"

batch --side cs --timeout 3s ./hangs
check "a timeout blames the test that hangs" equal "$(verdict $H/hangs TestHangs/stuck cs)" timeout
check "and keeps its log" logged hangs TestHangs "about to hang"
check "and shows where it waits" logged hangs TestHangs/stuck "hangs_test.go:6"
heddle exec --side cs ./hangs -- -test.timeout=1s --json
check "the host's own events name the timeout" grep -q '"action":"timeout".*"test":"TestHangs/stuck"' "$OUTPUT"
heddle exec --side cs ./mainstatus -- --json
cp "$OUTPUT" "$WORK/host.jsonl"
heddle report "$WORK/host.jsonl"
check "a saved stream shows a bad exit after passing tests" printed "C#: reported a failure outside any test"
