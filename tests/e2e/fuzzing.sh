#!/usr/bin/env bash
# Fuzzing: a failing input is kept, and what is interesting to Go's fuzzer is tried in C#.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
copy_fixture measure
M=example.test/measure
# The fuzzer's corpus is in Go's cache, which outlasts this test.
CORPUS=$GOCACHE/fuzz/$M
rm -rf "$CORPUS/crasher" "$CORPUS/diverge"

fuzz() { batch -fuzztime 500x -fuzzminimizetime 1x -parallel 1 --fuzz "$@"; }
seeds() { [[ ! -d $1/testdata/fuzz/$2 ]] || ls "$1/testdata/fuzz/$2"; }
verdicts() { test_field "$1" "$2" '"\(.go.verdict) \(.cs.verdict)"'; }

fuzz Big --side go ./crasher
input=$(seeds crasher FuzzBig)
check "a failing input fails the run" exited 1
check "it is kept, and is a subtest" equal "$(verdict $M/crasher "FuzzBig/$input" go)" fail
check "with its message" contains "$(log_of $M/crasher "FuzzBig/$input" go)" "is too big"
check "the console has a command for it, which does not fuzz" \
	grep -qE "heddle --batch .*--side go --run '\^FuzzBig\\$/\^$input\\$' $M/crasher$" "$OUTPUT"
capture go test -run "FuzzBig/$input" ./crasher
check "go test fails on the same file" printed "--- FAIL: FuzzBig/$input"
fuzz Big --side go ./crasher
check "a seed that fails is a subtest too" equal "$(verdict $M/crasher "FuzzBig/$input" go)" fail
rm -r crasher/testdata

FAIL_FIRST=1 fuzz Big --side go ./crasher
check "after a failed test nothing is fuzzed, as in go test" equal "$STATUS $(seeds crasher FuzzBig)" "1 "
GOFLAGS=-fuzz=Calm batch --side go -run '^$' -fuzztime 500x ./crasher
check "GOFLAGS asks for it too, and --run need match nothing else" equal "$STATUS $(verdict $M/crasher FuzzCalm go)" "0 pass"
check "the fuzzer's counts are reported" printed "execs: 500"
check "its corpus is go test's" test -n "$(ls "$CORPUS/crasher/FuzzCalm")"

# Job control keeps the shell from making heddle ignore SIGINT.
set -m
"$HEDDLE" --batch --json "$RESULTS" --test-timeout 1s -parallel 1 --fuzz Calm --run '^$' ./crasher >"$OUTPUT" 2>&1 &
set +m
check "progress is shown while it goes on, past --test-timeout" wait_until grep -qE '^\[.* FuzzCalm: [1-9][0-9]*s, execs: [1-9]' "$OUTPUT"
kill -INT $!
wait $! && STATUS=0 || STATUS=$?
check "Ctrl-C ends it well" exited 0
check "and the comparison follows" grep -qE 'fuzz: ([1-9][0-9]*) of \1 interesting inputs? ran on both sides, and 0 went wrong' "$OUTPUT"

printf 'go test fuzz v1\nint(7)\n' >"$CORPUS/crasher/FuzzCalm/0123456789abcdef"
fuzz Calm --markdown "$WORK/page.md" ./crasher
check "sides that agree are validated, whatever old inputs the corpus has" equal "$(status_of $M/crasher)" validated
check "the seeds have verdicts on both sides" equal "$(verdicts $M/crasher "FuzzCalm/seed#0")" "pass pass"
check "and the tree is as it was" test ! -e crasher/testdata
check "Markdown says what was tried" grep -q "ran on both sides, and 0 went wrong" "$WORK/page.md"

fuzz Big ./crasher
input=$(seeds crasher FuzzBig)
check "a failing input leaves the sandbox, and C# runs it too" equal "$(verdicts $M/crasher "FuzzBig/$input")" "fail fail"

batch ./diverge
check "the seeds alone hide a difference" equal "$(status_of $M/diverge)" validated
for kind in Fails:fail Skips:skip Panics:fail; do
	target=Fuzz${kind%:*}
	fuzz "$target" ./diverge
	input=$(seeds diverge "$target" | head -n 1)
	check "$target: an input that differs is kept, and fails the package" \
		equal "$(status_of $M/diverge) $(verdicts $M/diverge "$target/$input")" "failing pass ${kind#*:}"
	batch ./diverge
	check "$target: a plain run fails from then on" equal "$(status_of $M/diverge)" failing
	rm -r diverge/testdata
done

refused() { exited 2 && printed "$1"; }
fuzz Nothing --side go ./crasher
check "a pattern that matches nothing is refused" refused "matches no fuzz target in $M/crasher"
fuzz . --side go ./crasher
check "so is one that matches two" refused "matches FuzzBig, FuzzCalm, and only one"
fuzz Big --side go ./crasher ./leaf
check "and two packages" refused "2 packages match, and --fuzz works on one"
fuzz Big --retry 1 ./crasher
check "and a retry" refused "--fuzz cannot be used with --retry"
fuzz Big --side cs ./crasher
check "and C# alone" refused "only Go has a fuzzer"
fuzz Calm --side go --skip 'Calm|Big' ./crasher
check "a target that --skip leaves out is no pass" contains "$STATUS $(package_field $M/crasher .reason)" "1 Go: FuzzCalm was not fuzzed"
