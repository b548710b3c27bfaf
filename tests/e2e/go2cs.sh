#!/usr/bin/env bash
# The go2cs back end, on a tree of our own: first with the real dotnet, then with one that replays.
# shellcheck source=tests/e2e/go2cs_lib.sh
. "$(dirname "$0")/go2cs_lib.sh"

shapes=example.test/port/shapes
folder=$TREE/src/core/$shapes
outcome() { echo "$STATUS $(status_of $shapes)"; }

in_tree ./shapes
check "a package is converted, built for this system and validated" equal "$(outcome)" "0 validated"
check "its example is listed as not run in C#" equal "$(verdict $shapes ExampleArea cs)" excluded
in_tree --run 'TestArea/side\+2'
check "the tree's projects are found, and nothing is done twice" printed "0 converted, 0 compiled"
check "one subtest runs alone on both sides" \
	equal "$(package_field $shapes '[.tests[] | "\(.name)=\(.cs.verdict)"] | join(" ")')" "TestArea=pass TestArea/side+2=pass"

use_replaying_dotnet
rm -r "${folder:?}/bin"

# replay STATUS EVENT...: each is "test action [log]", where - is the package, or else raw text.
replay() {
	local line test action log
	REPLAY_STATUS=$1
	for line in "- run" "${@:2}"; do
		read -r test action log <<<"$line"
		if [[ $test == raw ]]; then
			printf '%b' "${line#raw }"
		else
			jq -cn --arg test "${test#-}" --arg action "$action" --arg log "$(printf '%b' "$log")" \
				"{package: \"$shapes\", \$test, \$action, elapsed: 0, output: \$log, source: null, line: null}"
		fi
	done >"$REPLAY.host.jsonl"
}
area=("TestArea run" "TestArea/side+1 run" "TestArea/side+1 pass" "TestArea/side+2 run" "TestArea/side+2 pass" "TestArea pass")
passes() { replay 0 "${area[@]}" "TestPlatform run" "TestPlatform pass" "- pass"; }
platform_fails() { replay 1 "${area[@]}" "TestPlatform run" "TestPlatform fail $1" "- fail"; }

passes
in_tree
check "a missing program is built again" equal "$(outcome) $(calls)" "0 validated dotnet host"
echo '// changed' >>"$TREE/src/core/golib/TestRegistry.cs"
in_tree
check "so is one whose library changed" equal "$(calls)" "dotnet host"
touch "$folder/bin/tests/Debug/net9.0/other.dll"
in_tree
check "and one that another build has touched" equal "$(calls)" "dotnet host"
echo '// changed' >>shapes/shapes.go
heddle run --go2cs "$TREE"
check "heddle run refuses what is out of date" equal "$STATUS $(grep -c -m 1 'needs converting' "$OUTPUT")" "1 1"
in_tree
check "a change to the Go converts again" equal "$(outcome) $(calls)" "0 validated go2cs dotnet host"

echo '// mine' >>"$folder/shapes.cs"
in_tree
check "a hand edit is built, and is not validated" equal "$(outcome) $(calls)" "0 passing dotnet host"
check "where go2cs would not notice" printed "go2cs would say validated: it does not look for hand edits"
echo '// changed again' >>shapes/shapes.go
in_tree
check "a hand edit is never converted over" equal "$(outcome) $(calls)$(tail -n 1 "$folder/shapes.cs")" "1 conversion-blocked // mine"
rm -r "$XDG_STATE_HOME"
in_tree
check "nor when only go2cs's manifest shows it" equal "$STATUS $(calls)$(tail -n 1 "$folder/shapes.cs")" "1 // mine"
in_tree --force
check "--force converts, and keeps a backup" \
	equal "$(outcome) $(tail -q -n 1 "$XDG_STATE_HOME"/heddle/go2cs/backups/*/shapes.cs)" "0 validated // mine"
echo '// mine too' >"$folder/extra.cs"
in_tree --force
check "an added file that --force leaves is still a hand edit" equal "$(outcome) $(calls)" "0 passing go2cs dotnet host"
in_tree
check "and is named" printed "extra.cs was edited by hand"
rm "$folder/extra.cs"
in_tree
check "until it is removed" equal "$(outcome)" "0 validated"

rm -r "$XDG_STATE_HOME"
touch "$folder/go2cs_test_manifest.json"
in_tree
check "the user's own conversion is taken as it is" equal "$(outcome) $(calls)" "0 validated host"
echo '// and again' >>shapes/shapes.go
PATH=${PATH#*:} in_tree
check "without go2cs, a stale folder is refused" equal "$(outcome) $(grep -c -m 1 'go2cs is not on PATH' "$OUTPUT")" "1 conversion-blocked 1"
echo ',' >>"$folder/go2cs_test_manifest.json"
in_tree
check "a damaged manifest is named" equal "$(outcome) $(grep -c 'manifest.json is damaged' "$OUTPUT")" "0 passing 1"
rm "$folder"/{*.go,testdata/*.go,go2cs_test_manifest.json}
in_tree
check "a fresh clone runs as it stands, and is not validated" equal "$(outcome) $(calls)" "0 passing dotnet host"
check "and gets the Go files that its project lists" cmp shapes/shapes.go "$folder/shapes.go"
check "under testdata too" cmp shapes/testdata/sample.go "$folder/testdata/sample.go"
CONVERTER_FAILS="no reason" in_tree --force
check "a failed conversion blocks the package" equal "$(outcome) $(grep -c -m 1 'cannot convert: no reason' "$OUTPUT")" "1 conversion-blocked 1"
in_tree --force

replay 0 "${area[@]}" "TestPlatform run" 'raw {"package":"mine"} no newline' "TestPlatform pass" "- pass"
in_tree
check "an event behind a test's text is recovered" \
	equal "$(outcome) $(log_of $shapes TestPlatform cs)" '0 validated {"package":"mine"} no newline'
check "where go2cs would lose it" printed "go2cs would say failing: it loses an event"
replay 1 "TestArea run" "TestPlatform run" "- timeout package timeout after 00:00:03"
in_tree
check "a timeout names the test that began last" \
	equal "$(verdict $shapes TestPlatform cs) $(verdict $shapes TestArea cs)" "timeout interrupted"
replay 0 "${area[@]}" "TestPlatform run" "TestPlatform pass" "TestArea exploded" "- pass"
in_tree
check "an action of a later go2cs may be a failure" equal "$(outcome)" "1 infrastructure-blocked"
replay 0 "${area[@]}" "- pass"
in_tree
check "a test that the host lacks fails the package" equal "$(outcome) $(verdict $shapes TestPlatform cs)" "1 failing not-run"
echo '// gated' >>shapes/shapes.go
MANIFEST_TESTS='[{"name": "TestPlatform", "status": "unsupported", "reason": "requires T.Chdir"}]' in_tree
check "one that the manifest gates blocks it" equal "$(outcome) $(test_field $shapes TestPlatform .cs.reason)" \
	"1 infrastructure-blocked requires T.Chdir"
check "where go2cs would leave it out" printed "go2cs would say validated: it leaves out the tests that it cannot run"

disclosures=$folder/go2cs_test_disclosures.json
printf '\xef\xbb\xbf{"schemaVersion": 1, "disclosures": [\r\n{"name": "TestPlatform", "class": "alloc-profile", "signature": "allocated ", "reason": "heap"}]}\r\n' >"$disclosures"
platform_fails 'go2cs: a note of the host\nallocated 2 times'
in_tree --junit "$WORK/junit.xml" --markdown "$WORK/summary.md"
check "a disclosure is a waiver" equal "$(outcome) $(package_field $shapes .waived)" "0 validated 1"
check "which the reports count" grep -q '1 of 1 package validated (100%), 1 test waived' "$WORK/summary.md"
check "and explain" grep -q 'skipped message="waived (alloc-profile): heap"' "$WORK/junit.xml"
platform_fails 'allocated 2 times\nwrong answer'
in_tree
check "it does not cover a second failure" equal "$(outcome)" "1 failing"
check "where go2cs's would" printed "go2cs would say validated: its disclosure needs the signature in one message"
platform_fails 'go2cs: a note of the host'
in_tree
check "nor a failure without its signature" equal "$(outcome) $(grep -c 'go2cs would' "$OUTPUT")" "1 failing 0"
sed -i 's/"allocated "/"allocated\\n \\ntimes"/' "$disclosures"
platform_fails 'wrong answer'
in_tree
check "a blank line in a signature covers nothing" equal "$(outcome)" "1 failing"
sed -i 's/"allocated[^"]*"/""/' "$disclosures"
passes
in_tree
check "a wrong disclosure is named" equal "$(outcome) $(grep -c -m 1 'disclosure 1 has no "signature"' "$OUTPUT")" "1 infrastructure-blocked 1"
rm "$disclosures"

# The host fails once, and then passes: flaky is never validated.
platform_fails 'not this time'
mv "$REPLAY.host.jsonl" "$WORK/first"
replay 0 "TestPlatform run" "TestPlatform pass" "- pass"
mv "$REPLAY.host.jsonl" "$WORK/second"
mkfifo "$REPLAY.host.jsonl"
second_host_started() { [[ $(calls) == *"host host" ]]; }
: >"$TOOL_CALLS"
(cat "$WORK/first" >"$REPLAY.host.jsonl" && wait_until second_host_started && cat "$WORK/second" >"$REPLAY.host.jsonl") &
in_tree --retry 1
kill $! 2>/dev/null
check "a test that is flaky in C# is not validated" equal "$(outcome) $(package_field $shapes .reason)" "0 passing TestPlatform is flaky"
check "and Go is not run again for it" equal "$(test_field $shapes TestPlatform '[.go, .cs | .attempts | length] | join(" ")')" "0 1"

refuses() {
	in_tree "${@:2}"
	check "it refuses $*" equal "$STATUS $(grep -cF -- "$1" "$OUTPUT")" "2 1"
}
refuses "otherwise than Go" --run 'TestArea/x|TestPlatform'
refuses "--skip does not work" --skip TestArea
heddle list --go2cs "$TREE" unicode/utf16
check "a comment in version.props is not taken for the release" not printed GOTOOLCHAIN
tree_is_for go1.23.1
refuses "GOTOOLCHAIN=go1.23.1" unicode/utf16
echo '// for another release' >>shapes/shapes.go
in_tree
check "go2cs is not started on a release that it would refuse" \
	equal "$(outcome) $(calls)$(grep -c -m 1 'set GOTOOLCHAIN=go1.23.1$' "$OUTPUT")" "1 conversion-blocked 1"
TREE=$WORK refuses "is not a go2cs tree"
