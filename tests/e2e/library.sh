#!/usr/bin/env bash
# A sample of the standard library, and the sweep that runs all of it.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "$0")/lib.sh"

copy_fixture library
batch ./...
check "reflect behaves as Go's does" equal "$(status_of example.test/library/reflection)" validated
check "casts, empty elements and large values behave as in Go" equal "$(status_of example.test/library/layout)" validated
check "unique and weak keep nothing alive" equal "$(status_of example.test/library/interning)" validated

names=example.test/library/names
subtests() { package_field $names "[.tests[] | select(.name | startswith(\"$1/\")) | .go.verdict + \"/\" + .cs.verdict] | sort | join(\" \")"; }
check "subtests that print a pointer in their names are paired" equal "$(subtests TestPointer)" "pass/pass pass/pass"
check "with their own verdicts" equal "$(subtests TestDiffers)" pass/fail
check "but not when two could match" equal "$(subtests TestAmbiguous)" "not-run/pass not-run/pass pass/not-run pass/not-run"
check "nor when a number that is no address differs" equal "$(subtests TestNumber)" "not-run/pass pass/not-run"

# Go's tests of these open no sockets, so they can run where the system allows no namespaces.
batch container/list errors hash/crc32 encoding/binary unicode/utf16 weak compress/bzip2
for package in container/list errors hash/crc32 encoding/binary unicode/utf16 weak compress/bzip2; do
	check "$package is validated" equal "$(status_of $package)" validated
done
check "its allocation counts are waived, and nothing else" \
	equal "$(package_field unicode/utf16 '[.waivers[] | select(.use == "applied").class] | unique | join(" ")')" allocation-count

if ! "$SOURCE/tests/library/offline" true 2>/dev/null; then
	skip "the sweep" "this system allows no network namespace"
	exit
fi
capture "$SOURCE/tests/library/offline" ip -oneline link
check "the sweep's namespace has only loopback up" equal "$(awk '/[<,]UP[,>]/ { print $2 }' "$OUTPUT")" lo:

capture "$SOURCE/tests/library/sweep" "$HEDDLE" sweep container/list
capture "$SOURCE/tests/library/sweep" "$HEDDLE" sweep unicode/utf16
check "the table keeps an earlier run's row" grep -qE '^\| .container/list. \| 1 \| validated \| ([0-9]+)/\1 \|' "$OUTPUT"
check "counts waived packages apart" printed "| Steps 1 to 5 | 57 | 2 | 1 | 1 | 0 | 55 |"
check "and says what was not run" grep -qE '^\| .regexp. \| 3 \| not run \|' "$OUTPUT"
