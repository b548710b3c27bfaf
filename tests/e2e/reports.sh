#!/usr/bin/env bash
# Every report stays valid and inert whatever a test prints, and never looks better than the run.
# shellcheck source=tests/e2e/ci_lib.sh
. "$(dirname "$0")/ci_lib.sh"

hostile=$CI_MODULE/hostile
# shellcheck disable=SC2016
markup='TestMarkup/<b>&"|`*x*`,a:b%0A]]>'
reports=(--junit "$WORK/junit.xml" --trx "$WORK/run.trx" --markdown "$WORK/summary.md")

go_batch --timeout 1s ./hangs
mv "$RESULTS" "$WORK/hangs.json"
go_batch ./hostile ./unbuilt ./crashes ./quick
mv "$RESULTS" "$WORK/mixed.json"
check "failures come after the line of every package" \
	test "$(grep -n "^passing .*/quick" "$OUTPUT" | cut -d : -f 1)" -lt "$(grep -n -m 1 'rerun:' "$OUTPUT" | cut -d : -f 1)"
check "the console spells out control characters" not grep -q $'[\a\033]' "$OUTPUT"
rerun=$(sed -n 's/^ *rerun: heddle \(.*TestMarkup.*\)/\1/p' "$OUTPUT")
eval "heddle $rerun --json \"\$RESULTS\""
check "the rerun command runs that test alone" \
	equal "$(package_field "$hostile" '[.tests[].name] | join(" ")')" "TestMarkup $markup"

GITHUB_ACTIONS=true GITHUB_WORKSPACE=$WORK heddle report "${reports[@]}" "$WORK"/{mixed,hangs}.json
check "report exits 1 on failures" exited 1
for report in junit.xml:failure:error:skipped run.trx:Failed:Failed:NotExecuted; do
	IFS=: read -r file failed error skipped <<<"$report"
	field() { case_field "$WORK/$file" "$CI_MODULE/$1" "$2" "$3"; }
	check "$file keeps a name with markup" equal "$(field hostile "$markup" result)" "$failed"
	check "$file keeps a log with markup" contains "$(field hostile "$markup" text)" "</failure>]]> & |"
	check "$file spells out what XML cannot hold" contains "$(field hostile TestBytes text)" \
		'nul \x00 bell \x07 colour  bad �� not a character �� é'
	check "$file has the skip's reason" contains "$(field hostile TestSkipped message)" "not <today>"
	check "$file has the build error" contains "$(field unbuilt "(package)" text)" "undefined: undeclared"
	check "$file has the timeout" contains "$(field hangs TestHangs message)" "timeout in Go"
	check "$file has a test that never ran as bad" equal "$(field crashes TestAfter result)" "$error"
	check "$file has the exclusion" equal "$(field hostile "TestElsewhere (other_windows_test.go)" result)" "$skipped"
done

summary=$(<"$WORK/summary.md")
check "the summary has the share" contains "$summary" "## 1 of 5 packages passing (20%), 0 tests waived"
check "and the blockers" contains "$summary" "| 1 | \`go-build: undefined: undeclared\` |"
check "and no markup of a test's" not grep -qE '<b>|<img|@someone|\*x\*' "$WORK/summary.md"

check "an annotation is at the line that failed, not the one that logged" \
	printed "::error file=ci/hostile/hostile_test.go,line=11,title=$hostile TestMarkup/<b>&\"|\`*x*\`%2Ca%3Ab%250A]]>::"
check "a build error's is at its line" printed "::error file=ci/unbuilt/unbuilt_test.go,line=5,"
check "a panic's is at its frame" printed "::error file=ci/crashes/crashes_test.go,line=13,"
token=$(sed -n '1s/^::stop-commands:://p' "$OUTPUT")
check "what tests print reaches the runner only while its commands are off" \
	equal "$(sed "1,/^::$token::\$/d" "$OUTPUT" | grep -vc '^::error ') $(sed "/^::$token::\$/,\$d" "$OUTPUT" | grep -c forged)" "0 2"

go_batch --junit - ./quick
check "a passing run exits 0" exited 0
"$HEDDLE" report --junit - "$RESULTS" >"$WORK/piped.xml" 2>/dev/null
check "a report on standard output stands alone" equal "$(case_field "$WORK/piped.xml" "$CI_MODULE/quick" TestQuick result)" passed
heddle report --junit "$RESULTS" "$RESULTS"
check "a report may not replace its input" equal "$STATUS $(status_of "$CI_MODULE/quick")" "2 passing"
heddle report --junit "$WORK/new/x" --trx ../new/x "$RESULTS"
check "nor another report, however the path is spelled" equal "$STATUS $(grep -c 'both name' "$OUTPUT")" "2 1"
heddle report --junit - --trx /dev/stdout "$RESULTS"
check "nor share standard output with one" equal "$STATUS $(grep -c 'both name' "$OUTPUT")" "2 1"
jq '.packages[0].go.output = "x" * 100000' "$WORK/mixed.json" >"$WORK/long.json"
"$HEDDLE" report --json - "$WORK/long.json" >/dev/full 2>"$OUTPUT"
check "a failing run's report that is lost is named" equal "$? $(grep -c 'cannot write to standard output' "$OUTPUT")" "2 1"
jq '.packages[0].tests[0].go.weave = {outcome: "panic", trace: {message: ("x" * 100000)}}' "$WORK/mixed.json" >"$WORK/trace.json"
XDG_CACHE_HOME=/proc/none heddle report --json "$WORK/lost.json" "$WORK/trace.json"
check "results whose logs were lost are still JSON" contains "$(jq -r '.problems[]' "$WORK/lost.json")" /proc/none
jq '.packages[0].tests[0].go.weave = {outcome: "panic", trace: {message: "a\u0000é"}}' "$WORK/mixed.json" >"$WORK/trace.json"
heddle report --json "$WORK/again.json" "$WORK/trace.json"
check "a NUL in a trace stays one" grep -qF '"trace":{"message":"a\u0000é"}' "$WORK/again.json"
go_batch --trx /proc/none/run.trx ./quick
check "a path that cannot be written is a wrong call" equal "$STATUS $(grep -c -m 1 'cannot write /proc/none' "$OUTPUT")" "2 1"
SECRET=hunter2 GOFLAGS=-ldflags=-X=main.key=hunter2 GITHUB_ACTIONS=true go_batch "${reports[@]}" --shard 1/1 ./hostile -- hunter2
check "no report file records a secret from the environment or the tests' arguments" \
	equal "$(verdict "$hostile" TestBytes go) $(cat "$RESULTS" "$WORK"/{junit.xml,run.trx,summary.md} | grep -c hunter2)" "fail 0"
heddle --junit x.xml
check "the explorer refuses a batch option" printed "--junit needs --batch"

# Go would rewrite these names, but a saved file can hold anything.
# shellcheck disable=SC2016
odd=$'Test\n::error::forged\r\033[2J\n# h <img src=x> $(touch made)`touch made`\'"/../../made'
jq -cn --arg t "$odd" '{Action: ("run", "fail"), Package: $t, Test: $t},
	{Action: "output", Package: $t, Output: "FAIL\n"}, {Action: "fail", Package: $t}' >"$WORK/odd.jsonl"
GITHUB_ACTIONS=true heddle report "${reports[@]}" "$WORK/odd.jsonl"
token=$(sed -n '1s/^::stop-commands:://p' "$OUTPUT")
check "a name of several lines is one annotation" equal "$(sed "1,/^::$token::\$/d" "$OUTPUT" | cut -c 1-14)" "::error title="
check "and moves no cursor" not grep -q $'[\r\033]' "$OUTPUT"
check "and adds no line to the summary" not grep -qE '^(::|# h)|<img' "$WORK/summary.md"
for file in junit.xml run.trx; do
	check "and stays a name in $file" contains "$(python3 "$SOURCE/tests/e2e/read_report.py" "$WORK/$file" | jq -r '.[0].name')" $'\n::error::forged\\x0d'
done
heddle report "$WORK/odd.jsonl"
rerun=$(sed -n '/^ *rerun: /,/^$/p' "$OUTPUT")
eval "words=(${rerun#*rerun: })"
# shellcheck disable=SC2154 # eval sets it
check "and one word of the rerun command" equal "${#words[@]} $(find "$WORK" -name made)" "7 "
jq -cn '{Action: ("run", "fail"), Package: "--out=x", Test: "TestA"}, {Action: "fail", Package: "--out=x"}' >"$WORK/option.jsonl"
heddle report "$WORK/option.jsonl"
check "a package's name is no option of the rerun command" grep -q 'rerun: .* \./--out=x$' "$OUTPUT"

echo earlier >"$WORK/log"
"$HEDDLE" report --markdown /dev/stderr "$WORK/option.jsonl" >/dev/null 2>>"$WORK/log"
check "a report on /dev/stderr is added to the file behind it" equal "$(head -n 2 "$WORK/log" | cut -c 1-2 | xargs)" "ea ##"
