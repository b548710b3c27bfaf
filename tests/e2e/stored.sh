#!/usr/bin/env bash
# Files that the first release wrote or read still open, with nothing lost.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
copy_fixture stored
good=example.test/stored/good
folder=$WORK/out/$good

leaves() { jq -c 'tostream | select(length == 2)' "$1" | sort; }
heddle report --json "$RESULTS" results.json
check "results open" equal "$STATUS $(status_of $good)" "1 validated"
check "with every value that they had" equal "$(comm -23 <(leaves results.json) <(leaves "$RESULTS"))" ""

mkdir -p "$folder" && cp -R converted/. "$folder"
cd module || exit
heddle run --out "$WORK/out" ./good
check "a converted folder is known to be from another converter" printed "converter changed"
# One slice more in C#, where Go has it on the stack, so that the waiver has work to do.
sed -i 's/sink = make(\[\]byte, 1000)/sink = append(sink[:0:0], make([]byte, 0, 8)[:8]...)/' good/good_test.go
batch --out "$WORK/out" --retry 1 --baseline ../results.json ./...
check "its files are not taken for hand edits, and its waivers apply" equal "$(package_field $good '"\(.status) \(.waived)"')" "validated 1"
check "results serve as a baseline" exited 0
rm -r "$folder" && cp -R ../converted "$folder"
echo '// mine' >>"$folder/go2cs_test_host.cs"
batch --out "$WORK/out" ./good
check "a hand edit in it is kept" grep -q mine "$folder/go2cs_test_host.cs"
