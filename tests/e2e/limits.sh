#!/usr/bin/env bash
# Passing a limit of doc/limits.md gives a message or a marked cut, and hides no failure.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
copy_fixture limits
module=example.test/limits

# is_cut FILE MOST-BYTES
is_cut() { grep -aq first "$1" && grep -aq 'bytes left out' "$1" && grep -aq last "$1" && (($(wc -c <"$1") < $2)); }
verdicts() { package_field "$module/$1" "[.tests[].$2.verdict] | join(\" \")"; }

batch --junit junit.xml --trx results.trx ./loud
check "a line of 18 MB changes no verdict" equal "$(verdicts loud go), $(verdicts loud cs)" "pass fail pass, pass fail pass"
check "and is no fault of the host" equal "$(package_field $module/loud '.diagnostics | length')" 0
check "the console cuts it" is_cut "$OUTPUT" $((20 << 10))
for side in go cs; do
	log_of $module/loud TestPrints $side >log
	check "so do the results, in $side" is_cut log $((4100 << 10))
done
check "and JUnit" is_cut junit.xml $((5 << 20))
check "and TRX" is_cut results.trx $((5 << 20))
check "which stay XML, although cut inside a character" xmllint --huge --noout junit.xml results.trx

batch --run TestSlashes ./names
check "a name with 300 slashes keeps its failure" equal "$(package_field $module/names \
	'[.tests[] | select(.name | length > 600) | .go.verdict, .cs.verdict] | join(" ")')" "fail fail"
batch --run TestLong ./names
check "a name of 17 MiB hides no failure" equal "$STATUS $(verdict $module/names TestLong go) $(verdict $module/names TestLong cs)" "1 fail fail"
check "and the host's event is reported" printed "over 16 MiB"

printf '{"format": 1,\n"packages": %s%s}\n' "$(printf '[%.0s' {1..1001})" "$(printf ']%.0s' {1..1001})" >deep.json
heddle report deep.json
check "JSON that nests too deeply is refused, with its line" equal "$STATUS $(grep -c 'deep.json.*2' "$OUTPUT")" "2 1"

mkdir broken && { echo 'package broken' && printf 'var _ = missing%s\n' {1..60}; } >broken/broken.go
GOFLAGS=-gcflags=-e batch --side go ./broken
check "50 compiler errors are diagnostics" equal "$(package_field $module/broken '.diagnostics | length')" 50
check "and the rest are in the log" contains "$(package_field $module/broken .go.output)" missing60
