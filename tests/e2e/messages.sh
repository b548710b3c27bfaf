#!/usr/bin/env bash
# A report names what went wrong, once, before its consequences, with a command that repeats it.
# shellcheck source=tests/e2e/ci_lib.sh
. "$(dirname "$0")/ci_lib.sh"
copy_fixture messages
module=example.test/messages
reports=(--junit "$WORK/junit.xml" --trx "$WORK/run.trx" --markdown "$WORK/summary.md")
field() { case_field "$WORK/junit.xml" "$@"; }
count_cases() { python3 "$SOURCE/tests/e2e/read_report.py" "$WORK/junit.xml" | jq -r 'group_by(.result) | map("\(length) \(.[0].result)") | join(", ")'; }

for log in logs/*.txt; do
	jq -cn --arg t "$(basename "$log" .txt)" --rawfile text "$log" \
		'({Action: "run"}, {Action: "output", Output: $text}, {Action: "fail"}) + {Package: "p", Test: $t}'
done >"$WORK/logs.jsonl"
jq -cn '({Action: "output", Output: "FAIL\n"}, {Action: "fail"}) + {Package: "p"}' >>"$WORK/logs.jsonl"
GITHUB_ACTIONS=true heddle report "${reports[@]}" "$WORK/logs.jsonl"
says() { equal "$(field p "$1" message)" "fail in Go: $2"; }
check "testify's message has its values" says testify-equal 'Not equal: expected: tfy.P{A:1, B:"a"}, actual: tfy.P{A:2, B:"b"}; for user 7'
check "its error" says testify-error "Received unexpected error: disk full"
check "and no trace" says testify-helper "Should be true"
check "Ginkgo's is whole" says ginkgo "Expected <int>: 3 to equal <int>: 4"
check "weave's is the assertion" says weave "x = 1, want 2"
check "a heading gets the lines below it" says diff "mismatch (-want +got): a - b + c"
check "an annotation has the same" printed "::fail in Go: Should be true%0A"
check "colours are left out of every report" not grep -qF '\x1b' "$OUTPUT" "$WORK"/{junit.xml,run.trx,summary.md}
check "but not their text" contains "$(field p ginkgo text)" "a book [It] has pages"

seed=0
until go_batch --shuffle $((++seed)) ./order && exited 1 >/dev/null || ((seed == 50)); do :; done
jq '.environment.options = "--shuffle\non"' "$RESULTS" >"$WORK/on.json"
heddle report "${reports[@]}" "$WORK/on.json"
check "a shuffled failure prints its seed" printed "shuffled with seed $seed"
check "in the Markdown too" grep -qF "TestB (--shuffle $seed)" "$WORK/summary.md"
check "and its rerun line has the seed and the other tests" printed "rerun: heddle --batch --shuffle $seed --side go $module/order"

mkdir -p seeds/testdata/fuzz/FuzzLen
printf 'go test fuzz v1\nstring("")\n' | tee seeds/testdata/fuzz/FuzzLen/{"no input","no input (1s)"} >/dev/null
printf 'go test fuzz v1\nstring("bad")\n' >"seeds/testdata/fuzz/FuzzLen/no good"
GITHUB_ACTIONS=true batch "${reports[@]}" ./seeds ./causes
check "a seed's name keeps its spaces" equal \
	"$(package_field $module/seeds '[.tests[1:][] | "\(.name) \(.go.verdict) \(.cs.verdict) \(.go.attributes.key)"] | join(", ")')" \
	"FuzzLen/no good fail fail a value, FuzzLen/no input pass pass a value, FuzzLen/no input (1s) pass pass a value"
check "a package's line counts its unsupported tests" printed "$module/causes  63 tests, 1 unsupported"
# causes_lead FILE PREFIX: the two causes stand before the first of the subtests that did not run.
causes_lead() { equal "$(sed -nE "s/^$2.*(Test(Table|Fails)[/:\`]).*/\\1/p" "$1" | head -n 3 | tr -d ':`' | xargs)" "TestTable TestFails TestTable/"; }
check "causes come first on the console" causes_lead <(grep -E '^    Test' "$OUTPUT") ""
check "in the annotations" causes_lead "$OUTPUT" ::error
check "and in the Markdown" causes_lead "$WORK/summary.md" -
eval "batch $(sed -n 's/^ *rerun: heddle --batch \(.*good.*\)/\1/p' "$OUTPUT")"
check "the rerun line of such a seed runs it" equal "$(package_field $module/seeds '[.tests[] | "\(.name) \(.go.verdict) \(.cs.verdict)"][1:][]')" "FuzzLen/no good fail fail"

go_batch "${reports[@]}" --failfast ./causes
check "-failfast leaves the rest skipped" equal "$STATUS $(count_cases)" "1 1 failure, 61 passed, 1 skipped"
heddle report "${reports[@]}" "$RESULTS"
check "and so they stay in its results" equal "$STATUS $(count_cases)" "1 1 failure, 61 passed, 1 skipped"

echo 'func init() { undeclared() }' >>causes/causes_test.go
GITHUB_ACTIONS=true go_batch "${reports[@]}" ./causes
check "a build error is one error" equal "$STATUS $(count_cases) $(grep -c '^::error' "$OUTPUT")" "1 1 error, 3 skipped 1"
check "and no failed test" grep -qF "causes\` | failing | 0 | 0 |" "$WORK/summary.md"
heddle report "${reports[@]}" "$RESULTS"
check "also when its results are read back" equal "$STATUS $(count_cases)" "1 1 error, 3 skipped"
