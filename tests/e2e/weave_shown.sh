#!/bin/bash
# A run says how much weave showed, and stored seeds show what they always did.
# shellcheck source=tests/e2e/weave_lib.sh
. "$(dirname "$0")/weave_lib.sh"

copy_fixture weave
batch --weave-schedules 2 --markdown "$WORK/status.md" ./sampled
check "a sampled search is at best passing" equal "$(status_of "$MODULE/sampled")" passing
check "the console says so for the package" printed "(1 sampled)"
check "and for the run" printed "weave: 0 exhausted, 1 sampled, 0 not explored"
check "and so does Markdown" grep -q 'passing.*1 sampled' "$WORK/status.md"
batch --weave ./sampled ./unfair
check "the whole search finds what the sample missed" equal "$(weave_field sampled TestRare go outcome)" assertion
check "a search that left schedules out is at best passing" equal \
	"$(package_field "$MODULE/unfair" '.status + ", " + .reason')" "passing, 1 sampled"

# Prints the outcome, and a sum of each step's goroutine, operation and value.
story() {
	jq -r 'select(.trace) | .outcome, (.trace.steps | map([.g, .op, .value]) | tojson)' "$1" |
		{ read -r outcome && echo "$outcome $(cksum | cut -d ' ' -f 1)"; }
}
# Prints each row of seeds.tsv whose seed does not replay as it did in the first release.
changed_replays() {
	while read -r package test seed outcome sum; do
		[[ -e $WORK/$package.test ]] || "$HEDDLE" go test -weave -c -o "$WORK/$package.test" "./$package"
		HEDDLE_WEAVE_RUN=stored WEAVE_REPLAY=$seed env -C "$package" \
			"$HEDDLE" search "$WORK/$package.test" -test.run "^$test\$" >/dev/null 5>"$WORK/events"
		[[ $(story "$WORK/events") == "$outcome $sum" ]] || echo "$package $test: $(story "$WORK/events")"
	done < <(tail -n +2 stored/seeds.tsv)
}
check "there are stored seeds" test "$(grep -c 'w1\.' stored/seeds.tsv)" -gt 60
check "seeds of the first release replay as they did" equal "$(changed_replays)" ""
