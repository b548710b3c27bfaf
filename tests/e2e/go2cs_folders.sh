#!/usr/bin/env bash
# What go2cs writes, and where: beside an imported package, over the user's files, and when run by hand.
# shellcheck source=tests/e2e/go2cs_lib.sh
. "$(dirname "$0")/go2cs_lib.sh"

outcome() { echo "$STATUS $(jq -r '.packages[0].status' "$RESULTS")"; }
by_hand() { GOROOT=$(go env GOROOT) go2cs "$@"; }
# passes PACKAGE TEST...
passes() {
	local test
	for test in "${@:2}" ""; do
		jq -cn --arg package "example.test/port/$1" --arg test "$test" \
			'("run", "pass") as $action | {$package, $test, $action, elapsed: 0, output: null, source: null, line: null}'
	done >"$REPLAY.host.jsonl"
}

in_tree ./rooms
check "an imported package is converted where go2cs refers to it" equal "$(outcome) $(ls units/*.cs)" "0 validated units/units.cs"
check "and its importer once more, now that go2cs can read it" equal "$(grep -o '[a-z]*$' "$TOOL_CALLS" | xargs)" "rooms units rooms"
check "the README.md that go2cs wrote over is put back" cmp units/README.md "$SOURCE/fixtures/go2cs/module/units/README.md"
sed -i 's/return 3/return 4/' units/units.cs
in_tree ./rooms
check "a change to that project outside the tree is built" equal "$(outcome) $(log_of example.test/port/rooms TestYard cs)" "1 failing got 4"

use_replaying_dotnet
rm -r "$TREE/src/core/example.test/port/rooms/bin"
passes rooms TestYard
in_tree ./rooms
check "an edit there is not validated" equal "$(outcome) $(grep -c -m 1 'units/units.cs was edited by hand' "$OUTPUT")" "0 passing 1"
echo '// changed' >>units/units.go
in_tree ./rooms
check "nor converted over" equal "$(outcome) $(calls)$(grep -c 'return 4' units/units.cs)" "1 conversion-blocked 1"
in_tree --force ./rooms
check "but by --force" equal "$(outcome) $(calls)" "0 validated go2cs go2cs dotnet host"
in_tree ./rooms
check "after which nothing is done twice" equal "$(outcome) $(calls)" "0 validated host"

rm -r "$XDG_STATE_HOME"
touch "$TREE/src/core/example.test/port/rooms/go2cs_test_manifest.json"
PATH=${PATH#*:} in_tree ./rooms
check "without go2cs, a library that the user converted is not validated" equal "$(outcome) $(calls)" "0 passing host"
in_tree ./rooms
check "with it, that is checked in a scratch folder" equal "$(outcome) $(calls)" "0 validated go2cs host"
rm -r "$XDG_STATE_HOME"
touch -d tomorrow units/units.go
in_tree ./rooms
check "one that is older than its Go is refused" equal "$(outcome) $(grep -c -m 1 'units needs converting' "$OUTPUT")" "1 conversion-blocked 1"
touch units/units.go
# shellcheck disable=SC2016
sed -i 's|Include="[^"]*/units/|Include="$(go2csPath)pkg/|' ../converted/rooms/*.csproj
echo '// changed' >>rooms/rooms_test.go
in_tree --force ./rooms
check "a reference that heddle cannot fill is named" printed "pkg/example.test.port.units.csproj, which is missing"

folder=$TREE/src/core/example.test/port/shapes
rm -r "$XDG_STATE_HOME"
passes shapes TestArea TestArea/side+1 TestArea/side+2 TestPlatform
in_tree ./shapes
echo "my notes" >>"$folder/README.md"
echo "// my trial" >>"$folder/testdata/sample.go"
for round in first second; do
	echo '// changed' >>shapes/shapes.go
	in_tree ./shapes
	check "notes in a README.md outlast a $round conversion" equal "$(outcome) $(calls) $(tail -n 1 "$folder/README.md")" "0 validated go2cs dotnet host my notes"
done
check "of the other files, just the fixture that was edited is kept" \
	equal "$(cd "$XDG_STATE_HOME/heddle/go2cs/backups" && find . -type f | cut -d / -f 3-)" testdata/sample.go

converted_twice() {
	rm -rf "$XDG_STATE_HOME"
	by_hand -tests shapes "$folder"
	touch -d 2020-01-01 "$folder"/{*.csproj,go2cs_test_manifest.json}
	by_hand -tests shapes "$folder"
}
converted_twice
in_tree ./shapes
check "running go2cs twice by hand is no hand edit" equal "$(outcome)" "0 validated"
in_tree ./shapes
check "which go2cs is asked only once" equal "$(outcome) $(calls)" "0 validated host"
converted_twice
echo '// mine' >>"$folder/shapes.cs"
in_tree ./shapes
check "an edit after that is found alone, and stays" \
	equal "$(outcome) $(grep -o '[a-z_0-9]*\.cs was edited' "$OUTPUT" | sort -u) $(tail -n 1 "$folder/shapes.cs")" "0 passing shapes.cs was edited // mine"

rm -r "$folder"
by_hand -tests shapes shapes
in_tree ./shapes
check "a test project beside its Go is used there" equal "$(outcome) $(calls) $(ls -d "$folder" 2>/dev/null)" "0 validated dotnet host "
echo '// mine' >>shapes/shapes.cs
in_tree ./shapes
check "and built again when it changes" equal "$(outcome) $(calls)" "0 passing go2cs dotnet host"
