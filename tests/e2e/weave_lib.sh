# shellcheck shell=bash
# What weave's end-to-end tests share.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

MODULE=example.test/weavecases
unset "${!WEAVE_@}"

# weave_field PACKAGE TEST SIDE FIELD, where PACKAGE is a folder of fixtures/weave.
weave_field() { test_field "$MODULE/$1" "$2" ".$3.weave.$4"; }

# Without this, a failure that was seen before is replayed and not searched for.
forget_seeds() { rm -rf "$XDG_STATE_HOME/heddle/seeds"; }

# Prints each row of expected.tsv, for the packages in $RESULTS, that this side got wrong.
wrong_rows() {
	jq -r --arg side "$1" --arg prefix "$MODULE/" --rawfile table expected.tsv '
		(.packages | map({key: (.package | ltrimstr($prefix)), value: .tests}) | from_entries) as $ran
		| $table | split("\n")[1:][] | split("\t") | select(length == 4 and $ran[.[0]])
		| . as [$package, $test, $outcomes, $count]
		| (first($ran[$package][] | select(.name == $test))[$side] // {}) as $got
		| select((($outcomes | split("|") | index($got.weave.outcome // "none"))
			and ($count == "-" or $count == ($got.weave.schedules | tostring))
			and $got.verdict == (if $outcomes == "exhausted" then "pass" else "fail" end)) | not)
		| "\($package) \($test): \($got.verdict) \($got.weave.outcome) \($got.weave.schedules)"' "$RESULTS"
}

# Prints how many models this side explored.
models_run() { jq --arg side "$1" '[.packages[].tests[][$side].weave // empty] | length' "$RESULTS"; }

# The seed in the last command's report.
printed_seed() { grep -o -m 1 'w1\.[a-z0-9.]*' "$OUTPUT" | head -n 1; }
