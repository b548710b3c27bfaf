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
		'nul \x00 bell \x07 colour \x1b[31m bad �� not a character �� é'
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
go_batch --trx /proc/none/run.trx ./quick
check "a path that cannot be written is a wrong call" equal "$STATUS $(grep -c -m 1 'cannot write /proc/none' "$OUTPUT")" "2 1"
heddle --junit x.xml
check "the explorer refuses a batch option" printed "--junit needs --batch"
