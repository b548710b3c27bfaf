#!/usr/bin/env bash
# Saved `go test -json` output, as CI systems, shells and editors leave it.
# shellcheck source=tests/e2e/ci_lib.sh
. "$(dirname "$0")/ci_lib.sh"

clean=$WORK/clean.jsonl passing=$WORK/passing.jsonl messy=$WORK/messy.jsonl
go test -json -count=1 ./hostile ./unbuilt ./crashes ./quick >"$clean" 2>/dev/null
grep "\"$CI_MODULE/quick\"" "$clean" >"$passing"
read_stream() {
	rm -f "$RESULTS"
	heddle report --json "$RESULTS" "$@"
}

read_stream "$clean"
check "a stream gives the verdicts" equal \
	"$STATUS $(status_of "$CI_MODULE/quick") $(verdict "$CI_MODULE/crashes" TestCrash go) $(package_field "$CI_MODULE/unbuilt" .go.verdict)" \
	"1 passing fail build-failed"
mv "$RESULTS" "$WORK/clean.json"

# reads_alike NAME FILTER...
reads_alike() {
	"${@:2}" <"$clean" >"$messy"
	read_stream "$messy"
	check "$1 changes nothing" cmp "$WORK/clean.json" "$RESULTS"
}
reads_alike "CRLF" sed 's/$/\r/'
reads_alike "a byte-order mark" sed '1s/^/\xef\xbb\xbf/'
reads_alike "a timestamp before each line" sed 's/^/2031-04-05T06:07:08.1234567Z /'
reads_alike "a job's name and colours around each line" sed 's/^/test {linux}\t\x1b[0K\x1b[32m/; s/$/\x1b[0m/'
reads_alike "other text and other JSON between events" sed '3i go: downloading x v1.0.0\n\n{"level":"info","action":"pass"}\n{ broken'
reads_alike "another program's \"Action\"" sed '3i {"Effect":"Allow","Action":"s3:GetObject"}'
reads_alike "empty fields where go has none" jq -c '{Package: "", Test: "", Output: "", FailedBuild: "", Elapsed: 0} + .'
reads_alike "two events on a line" sed '2{N;s/\n//}'
reads_alike "no final newline" head -c -1
reads_alike "sorted keys" sed -E 's/^\{("Time":"[^"]*"),(.*)\}$/{\2,\1}/'
"$HEDDLE" report --json "$RESULTS" - <"$clean" >/dev/null
check "standard input reads alike" cmp "$WORK/clean.json" "$RESULTS"
jq -S . "$WORK/clean.json" | sed '1s/^/\xef\xbb\xbf/; s/$/\r/' >"$messy"
read_stream "$messy"
check "so do results that were reformatted" same_verdicts "$WORK/clean.json" "$RESULTS"

jq '.packages[].status = "passing"' "$WORK/clean.json" >"$messy"
read_stream "$messy"
check "a status that its tests belie is refused" equal "$STATUS $(grep -c 'has tests that fail' "$OUTPUT")" "2 1"
jq '.packages[] |= (.status = "passing" | .tests = [])' "$WORK/clean.json" >"$messy"
read_stream "$messy"
check "so is one that its sides belie" equal "$STATUS $(grep -c 'a side of it fails' "$OUTPUT")" "2 1"
echo '{"format": 1, "packages": []}' >"$messy"
read_stream "$messy"
check "results of nothing are no pass" equal "$STATUS $(grep -c 'hold no package' "$OUTPUT")" "1 1"

read_stream "$passing"
check "a passing stream exits 0" exited 0
# is_refused NAME STATUS MESSAGE FILTER...
is_refused() {
	"${@:4}" <"$passing" >"$messy"
	read_stream "$messy"
	check "$1 is named" equal "$STATUS $(grep -cF -m 1 -- "$3" "$OUTPUT")" "$2 1"
}
last=$(wc -l <"$passing")
is_refused "an end inside an event" 1 "messy.jsonl:$last: the file ends inside this event" head -c -20
check "and what came before it is kept" equal "$(verdict "$CI_MODULE/quick" TestQuick go)" pass
is_refused "an end between events" 1 "messy.jsonl:3: the stream stops with 1 package unfinished" head -n 3
is_refused "an event that other output broke into" 1 "messy.jsonl:3: this event is damaged" sed '3s/"Package"/warning: low disk\n&/'
check "and its package is not passing" equal "$(status_of "$CI_MODULE/quick")" infrastructure-blocked
is_refused "an event that has lost its beginning" 1 "messy.jsonl:1: this event is damaged" tail -c +9
is_refused "a log that has lost its first lines" 1 "messy.jsonl:1: the stream begins inside" tail -n +3
is_refused "a log that has lost whole packages with its head" 1 "messy.jsonl:1: the stream begins inside a package" \
	sed "1d; \$r $passing"
is_refused "a run that was killed, with its rerun behind it" 1 "messy.jsonl:$last: a package starts again" \
	sed "\$d; $((last - 1))r $passing"
is_refused "a results file behind the events" 1 "results stand among the events" cat - <(jq -c . "$WORK/clean.json")
grep '"build-' "$clean" >"$WORK/build.jsonl"
is_refused "an end between a failed build and its package" 1 "a build fails" cat - "$WORK/build.jsonl"
is_refused "UTF-16" 2 "UTF-16" iconv -t UTF-16
is_refused "an empty file" 2 "is empty" true
is_refused "pretty-printing" 2 "jq -c" jq .
is_refused "an array of events" 2 "jq -c '.[]'" jq -s .
is_refused "plain go test output" 2 "go test needs -json" jq -j '.Output // ""'
printf '# example.test/old\n./old.go:3:1: syntax error\nFAIL\texample.test/old [build failed]\n' >"$WORK/old.txt"
is_refused "a build failure from before Go 1.24" 1 "old.go:3: syntax error" cat "$WORK/old.txt" -

sed 's/"Action":"pass"/"Action":"fail"/' "$passing" >"$messy"
read_stream "$messy" "$passing"
check "a later pass does not hide an earlier failure" equal "$STATUS $(verdict "$CI_MODULE/quick" TestQuick go)" "1 fail"
read_stream "$WORK/clean.json" "$passing"
check "a package in two kinds of file is ambiguous" printed "$CI_MODULE/quick is both in"

host_events() { printf '{"package":"p","test":"%s","action":"%s"}\n' "$@" >"$messy"; }
whole_run=("" start TestA run TestA pass "" pass)
host_events "${whole_run[@]}" "${whole_run[@]}"
read_stream "$messy"
check "a C# host's stream may hold two runs" equal "$STATUS $(verdict p TestA cs)" "0 pass"
host_events "${whole_run[@]}" "${whole_run[@]:0:6}"
read_stream "$messy"
check "but the first one's end is not the second's" equal "$STATUS $(grep -c '1 package unfinished' "$OUTPUT")" "1 1"

host_events "${whole_run[@]}" TestA exploded
read_stream "$messy"
check "a host's unknown action may be a failure" equal "$STATUS $(grep -c "^incomplete: .*:5: this event's action" "$OUTPUT")" "1 1"

printf 'BenchmarkA-2 \t1\t5 ns/op\n--- BENCH: BenchmarkA-2\n    a_test.go:1: note\nPASS\n' | go tool test2json -p p >"$messy"
read_stream "$messy"
check "a benchmark that test2json ends with \"bench\" passes" equal "$STATUS $(verdict p BenchmarkA-2 go)" "0 pass"
