#!/usr/bin/env bash
# Every row of fixtures/runner/expected.tsv, on both sides: the cases where go's own stream misleads.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
copy_fixture runner
module=example.test/cases

# Prints each expected row of the package that the side does not meet. The row for - is the package's.
unmet_rows() {
	jq -r --arg package "$1" --arg path "$module/$1" --arg side "$2" --rawfile table expected.tsv '
		(.packages[] | select(.package == $path)) as $found
		| ([$table | split("\n")[] | split("\t") | select(.[0] == $package)]) as $rows
		| ([$found.tests[] | {key: .name, value: .[$side].verdict}] | from_entries | .["-"] = $found[$side].verdict) as $got
		| ($rows[] | . as $row | select($row[2] | split("|") | any(. == $got[$row[1]]) | not)
			| "\($row[1][:60]): got \($got[$row[1]]), want \($row[2])"),
		  (($got | keys) - [$rows[][1]] | .[] | "\(.[:60]): not expected")' "$RESULTS"
}

meets_table() { [[ $(status_of "$module/$1") ]] && equal "$(unmet_rows "$@")" ""; }

check_packages() {
	local package
	for package; do
		check "$package in Go" meets_table "$package" go
		# go vet is part of the Go build alone.
		[[ $package == vetfail ]] || check "$package in C#" meets_table "$package" cs
	done
}

logs_hold() { contains "$(log_of "$module/$1" "$2" go)" "$3" && contains "$(log_of "$module/$1" "$2" cs)" "$3"; }

mapfile -t plain < <(comm -23 <(tail -n +2 expected.tsv | cut -f 1 | sort -u) <(cut -f 1 flags.tsv | sort) | chosen)
batch -j 4 "${plain[@]/#/./}"
check "one package's failure does not stop the others" exited 1
check_packages "${plain[@]}"
check "a build error is shown with its text" printed "buildfail_test.go:6: undefined: notDeclared"
check "a vet finding is shown with its text" contains "$(package_field $module/vetfail '.diagnostics[].message')" "wrong type string"
check "a subtest's panic is in its own log" logs_hold panicsub TestOuter/boom "kettle empty"
check "text after a NUL survives" logs_hold controlchars TestNul after
check "no escape byte reaches the console" not grep -q $'\e' "$OUTPUT"
check "a leaked process is named" contains "$(package_field $module/leakchild '.diagnostics[].message')" sleep
check "failing on both sides is failing" equal "$(status_of $module/nonewline)" failing
check "a swallowed failure is failing" equal "$(status_of $module/mainswallow)" failing
check "a TestMain that runs nothing is failing" equal "$(status_of $module/mainnorun)" failing
check "no tests is not-applicable" equal "$(status_of $module/notests) $(status_of $module/notestfiles)" "not-applicable not-applicable"
check "odd names validate" equal "$(status_of $module/names)" validated
mapfile -t names < <(package_field $module/names '.tests[].name | select(startswith("TestNames/"))')

while IFS=$'\t' read -r package flags; do
	read -r -a flags <<<"$flags"
	[[ $package == bench ]] && flags+=(-- -test.benchtime=1x)
	batch "./$package" "${flags[@]}"
	check_packages "$package"
	case $package in
	count) check "a later pass keeps the failure's log" logs_hold count TestFlaky "count_test.go" ;;
	panicblame) check "a goroutine's panic is in the culprit's log" logs_hold panicblame TestCulprit "culprit's worker" ;;
	timeout) check "a timeout keeps the stacks" logs_hold timeout TestSlow/stuck "timeout_test.go" ;;
	esac
done < <(tail -n +2 flags.tsv | chosen)
heddle exec --side cs --parallel 2 ./panicblame -- --json
check "the host itself blames the culprit" equal "$(grep '"action":"fail"' "$OUTPUT" | jq -r .test)" TestCulprit

# shellcheck disable=SC2016 # the dollar signs are the pattern's
exact() { sed 's/[][\\.+*?()|{}^$]/\\&/g; s#/#$/^#g; s/.*/^&$/' <<<"$1"; }
selects_each_name() {
	local name
	((${#names[@]} > 20)) || return
	for name in "${names[@]}"; do
		batch --side go --run "$(exact "$name")" ./names
		equal "$(package_field $module/names '[.tests[].name] | join(" ")')" "TestNames $name" || return
	done
}
check "each subtest can be selected by its exact name" selects_each_name

batch --run 'TestNames/^aab$' ./names ./attr
check "a filtered run is passing, not validated" equal "$STATUS $(status_of $module/names)" "0 passing"
check "a package that the filter misses is not-applicable" equal "$(status_of $module/attr)" not-applicable
batch --run NoSuchTest ./names ./attr
check "a filter that matches nothing is an error" equal "$STATUS $(status_of $module/names)" "1 failing"
check "and says so" printed "the filter matches no test"
batch --side go --run TestNames/no-such-subtest ./names
check "so is one that matches only a parent" exited 1
batch --side go --skip . ./names
check "so is skipping everything" exited 1
batch --side go --run '(' ./names
check "a wrong pattern is a wrong call" equal "$STATUS $(grep -c '^heddle: invalid regexp' "$OUTPUT")" "2 1"
