#!/usr/bin/env bash
# What is and is not validated: waivers, exclusions and companions.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
copy_fixture gate
module=example.test/gate
waivers=waived/heddle.waivers

is() { equal "$STATUS $(status_of "$module/$1")" "$2"; }
waive() { printf 'test: %s\nclass: %s\nsignature: %s\nreason: A fixture.\n' "$@" >>$waivers; }

batch ./waived
check "a waiver lets a package validate" is waived "0 validated"
check "the waived test still ran" equal "$(test_field $module/waived TestCounts/allocations '"\(.waived) \(.cs.verdict)"')" "true unsupported"
check "the count stands beside the status" grep -q '^validated.* waived' "$OUTPUT"
SECOND_FAULT=yes batch ./waived
check "a waiver does not hide a second failure in its test" not exited 0
check "and is reported as mismatched" printed "mismatched waiver"
FAIL_IN=cs batch ./waived
check "a waiver does not hide another test's failure" is waived "1 failing"
FAIL_IN=skip batch ./waived
check "a pass against a skip is failing" is waived "1 failing"
FAIL_IN=subtest batch ./waived
check "a subtest that only Go ran is failing" is waived "1 failing"
check "and not-run in C#" equal "$(verdict $module/waived TestFailsOnRequest/only_in_go cs)" not-run
batch --short ./waived
check "--short is passing" is waived "0 passing"
batch --side cs ./tagged ./subject
check "one side is passing" equal "$(status_of $module/subject)" passing

waive TestFailsOnRequest allocation-count "too many"
FAIL_IN=cs batch ./waived
check "a signature waives a failure" is waived "0 validated"
FAIL_IN=both batch ./waived
check "but not one that Go has too" is waived "1 failing"
batch ./waived
check "a waiver whose test passes is reported" printed "unneeded waiver"
sed -i s/allocation-count/go-toolchain/ $waivers
batch ./waived
check "a waiver of another class does not apply" is waived "1 infrastructure-blocked"
waive TestOther missing-feature anything
batch ./waived
check "a wrong waiver file is named, with its line" printed 'heddle.waivers:12: unknown class "missing-feature"'
printf 'test: TestCounts\nclass: allocation-count\nsignature: allocation\nreason: A fixture.\n' >$waivers
waive TestFailsOnRequest unspecified "another order"
FAIL_IN=fatal batch ./waived
check "a test goes on after Fatal for what Go does not promise" is waived "0 validated"
FAIL_IN=fatal SECOND_FAULT=yes batch ./waived --run TestFailsOnRequest
check "so that a later failure shows" printed "a wrong result after it"
check "and is not waived" is waived "1 failing"
waive Example unspecified testing.
PRINT_IN_CS="testing.one,testing.two,the end" batch ./waived
check "an example may differ in what Go does not promise" is waived "0 validated"
PRINT_IN_CS="testing.one,another end" batch ./waived
check "but in no other line" is waived "1 failing"
PRINT_IN_CS="the end,testing.runExample" batch ./waived
check "nor in the order of lines" is waived "1 failing"
PRINT_IN_CS="testing.one,the end,want:,the start,testing.two,the end" batch ./waived
check "nor can it pass its own output off as the wanted one" is waived "1 failing"
rm $waivers
batch ./waived
check "without its waiver the package is blocked" is waived "1 infrastructure-blocked"

batch ./tagged
check "an exclusion by heddle's tags fails the run" is tagged "1 infrastructure-blocked"
check "each exclusion is listed with its tests" equal \
	"$(package_field $module/tagged '[.exclusions[] | "\(.file) \(.tests[0]) \(.expected)"] | sort | join(", ")')" \
	"fast_test.go TestFast false, other_windows_test.go TestWindows true"
printf 'exclude: fast_test.go\nreason: A fixture.\n' >tagged/heddle.waivers
batch ./tagged
check "an expected exclusion does not" is tagged "0 validated"
check "but is still listed" printed fast_test.go
batch --side go ./tagged
check "a Go-only run uses only the user's tags" equal "$(verdict $module/tagged TestFast go)" pass
if [[ $(go env CGO_ENABLED) == 1 ]]; then
	printf '//go:build cgo\n\npackage tagged\n\nimport "testing"\n\nfunc TestWithC(t *testing.T) {}\n' >tagged/cgo_test.go
	printf '//go:build !cgo\n\npackage tagged\n' >tagged/fallback.go
	batch ./tagged
	check "a test that only Go can build is excluded, and blocks" \
		equal "$(verdict $module/tagged TestWithC cs) $(status_of $module/tagged)" "excluded infrastructure-blocked"
	printf 'exclude: cgo_test.go\nreason: A fixture.\n' >>tagged/heddle.waivers
	batch ./tagged
	check "unless its file is expected to be" is tagged "0 validated"
fi

listed_as() { grep -qE "^ +$1 +$2 .*$3" "$OUTPUT"; }
implement() {
	sed -i -E "/ $1\(/,+2 { s#// \{#{ return $2;#; s#// (public|\})#\1# }" assembly/assembly_impl.cs
}
heddle list --skeleton ./assembly
check "list shows a missing implementation" listed_as missing Called "public static partial long Called"
check "list shows the tests" listed_as test TestCalls assembly_test.go:5
batch ./assembly
check "a skeleton alone is infrastructure-blocked" is assembly "1 infrastructure-blocked"
check "the package's other tests still run" equal "$(verdict $module/assembly TestDoesNotCall cs)" pass
implement Called "n + 1"
batch ./assembly
check "a stub that no test reaches still blocks" is assembly "1 infrastructure-blocked"
implement Uncalled n
heddle list --skeleton ./assembly
check "an implementation that has not run is not proven" listed_as implemented Called "not yet run"
batch --count 2 ./assembly
check "the filled skeleton validates" is assembly "0 validated"
heddle list ./assembly
check "a called implementation is then proven" listed_as proven Called "called by 1 test"
check "and one that no test calls is not" listed_as implemented Uncalled "never called"
sed -i 's/n + 1/n + 2/' assembly/assembly_impl.cs
heddle list ./assembly
check "an edit takes the proof away" listed_as implemented Called "not yet run"
batch ./assembly
check "a wrong implementation is failing" is assembly "1 failing"

# The fixture as a published module, in a module cache that is not in the usual place.
mkdir -p "$WORK/published/$module/@v" && cd "$WORK/published" && cp -R "$SOURCE/fixtures/gate" "$module@v1.0.0" || exit
cp "$module@v1.0.0/go.mod" "$module/@v/v1.0.0.mod"
find "$module@v1.0.0" -type f | python3 -c 'import sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w") as archive:
    for name in sys.stdin.read().splitlines(): archive.write(name)' "$module/@v/v1.0.0.zip"
printf 'module example.test/user\ngo 1.26\nrequire %s v1.0.0\n' $module >go.mod
GOPROXY=file://$PWD GOSUMDB=off GOFLAGS=-mod=mod GOMODCACHE=$WORK/modules heddle list --skeleton $module/assembly
check "a skeleton is never written into the module cache" grep -q "skeleton *$XDG_CACHE_HOME/" "$OUTPUT"

heddle capabilities
check "the capability list has a version" grep -qE 'version [1-9]' "$OUTPUT"
check "and names what is lacking" grep -qE '^unsupported +allocation-count' "$OUTPUT"
