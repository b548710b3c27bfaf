# shellcheck shell=bash
# What the tests of CI use share: fixtures/ci, its marks, and a reader of XML reports.
# shellcheck source=tests/e2e/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

export CI_MODULE=example.test/ci MARKS=$WORK/marks

# Forgets every earlier run of the fixture's tests, and sets these marks.
fresh_marks() {
	rm -rf "$MARKS" && mkdir "$MARKS"
	local mark
	for mark; do touch "$MARKS/$mark"; done
}
runs_of() { wc -l <"$MARKS/$1"; }
go_batch() { batch --side go "$@"; }

# case_field REPORT SUITE NAME FIELD
case_field() {
	python3 "$SOURCE/tests/e2e/read_report.py" "$1" |
		jq -r --arg suite "$2" --arg name "$3" ".[] | select(.suite == \$suite and .name == \$name) | .$4"
}

# Each package's status and each test's verdicts, in a fixed order.
verdicts_in() {
	jq -r '.packages[] | .package as $p | "\($p) \(.status) \(.go.verdict) \(.cs.verdict)",
		(.tests[] | "\($p) \(.name) \(.go.verdict) \(.cs.verdict) \(.waived)")' "$1" | sort
}
same_verdicts() { [[ -n $(verdicts_in "$1") ]] && diff <(verdicts_in "$1") <(verdicts_in "$2"); }

copy_fixture ci
fresh_marks
