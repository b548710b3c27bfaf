#!/usr/bin/env bash
# Each flag of go test takes effect, from GOFLAGS or the command line, or is refused by name.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
copy_fixture settings
module=example.test/settings
package=$module/flags

unknown_to_heddle() {
	local flag
	for flag in $(for page in testflag build test; do go help $page; done | grep -oP '^\t-\K\w+' | sort -u); do
		"$HEDDLE" --help "-$flag=1" 2>&1 | grep 'unknown option'
		echo "$flag" >>"$WORK/flags"
	done
}
check "heddle has every flag of go help testflag, build and test" equal "$(unknown_to_heddle)" ""
check "of which there are many" test "$(wc -l <"$WORK/flags")" -gt 55

ran() { package_field $package '[.tests[] | select(.go.verdict) | "\(.name)=\(.go.verdict)"] | join(" ")'; }
for flag in -count=2 -cpu=7 -exec=/bin/false; do
	GOFLAGS=$flag batch --side go ./flags
	check "GOFLAGS=$flag takes effect" equal "$STATUS $(status_of $package)" "1 failing"
done
mkdir "$WORK/bin" && printf '#!/bin/sh\necho launched elsewhere\nexit 3\n' >"$WORK/bin/go_linux_386_exec"
chmod +x "$WORK/bin/go_linux_386_exec"
GOARCH=386 PATH=$WORK/bin:$PATH batch --side go ./flags
check "another system's tests start through the launcher on PATH" contains "$STATUS $(<"$OUTPUT")" "launched elsewhere"
GOFLAGS=-timeout=1s batch --side go ./flags -nap 1m
check "GOFLAGS=-timeout takes effect, and a flag after the packages is theirs" equal "$(verdict $package TestNaps go)" timeout
GOFLAGS="-short -run=Long|Naps -skip=Naps" batch --side go ./flags
check "so do -short, -run and -skip" equal "$(ran)" TestLong=skip
GOFLAGS="-count=2 -short" batch --side go -count=1 -short=false ./flags
check "the command line overrides GOFLAGS" equal "$STATUS $(verdict $package TestLong go)" "0 pass"
printf 'GOFLAGS=-count=1\nGOFLAGS=-count=2\n' >"$WORK/goenv"
GOFLAGS='' GOENV=$WORK/goenv batch --side go ./flags
check "the last GOFLAGS of go's file counts" equal "$(verdict $package TestRunsOnce go)" fail
GOFLAGS=-json batch --side go ./flags
check "GOFLAGS=-json changes nothing" equal "$STATUS $(status_of $package)" "0 passing"
GOFLAGS=-nosuchflag batch --side go ./flags
check "a flag that go does not know fails as it does in go" contains "$STATUS $(<"$OUTPUT")" "-nosuchflag"
GOFLAGS=-cpu=7 batch ./flags
check "a test flag reaches both sides" equal "$(test_field $package TestNotOnSevenProcessors '.go.verdict + .cs.verdict')" failfail
check "the seed of C#'s map order is recorded" jq -e '.environment.map_seed | test("^[0-9]+$")' "$RESULTS"

batch --cpuprofile cpu.out ./flags
check "a profile is refused by name with a C# side" equal "$STATUS $(<"$OUTPUT")" "2 heddle: --cpuprofile has no meaning in C#; add --side go"
batch --side go -cpuprofile cpu.out ./flags ./reader
check "and for several packages" printed "2 packages match, and --cpuprofile works on one"
batch --side go -cpuprofile cpu.out -outputdir .. ./flags
check "a profile and its binary are left where go leaves them" test -s ../cpu.out -a -x flags.test
heddle -list Long ./flags
check "-list is go's" equal "$STATUS $(head -n 1 "$OUTPUT")" "0 TestLong"

batch --side go -j 1 -failfast ./swapped ./reader ./flags -count=2
check "-failfast starts no package after a failure" equal "$STATUS $(verdict $module/swapped TestDouble go)" "1 skip"
batch --side go -failfast --retry 1 ./flags
check "and cannot be retried into a pass" exited 2

mkdir -p nested/deep && printf 'module example.test/nested\n\ngo 1.26\n' >nested/go.mod && cp reader/*.go nested/deep
rm -r staticlib swapped importer embedded
cd "$WORK" || exit
heddle --batch --side go -C settings --all-modules --json all.json -coverprofile all.out
RESULTS=settings/all.json
check "--all-modules runs each module, in the folder of -C" \
	equal "$STATUS $(status_of $package) $(status_of example.test/nested/deep)" "1 passing failing"
check "with one profile, in that folder" equal "$(find settings -name all.out)" settings/all.out
rerun=$(grep -o 'heddle --batch.*' "$OUTPUT" | head -n 1)
: >"$OUTPUT" && eval "$rerun"
check "and the rerun line finds its module" printed "TestReads: fail in Go"

# The second package's build waits until the first has been saved.
cd "$WORK/settings" || exit
RESULTS=$WORK/results.json
# shellcheck disable=SC2016 # the script's own arguments
printf '#!/bin/bash\n[[ $1 == */link && $* == *reader.test* ]] && until [[ -e %s ]]; do sleep 0.1; done\nexec "$@"\n' "$WORK/go-on" >"$WORK/slow"
chmod +x "$WORK/slow" && rm -f "$RESULTS"
"$HEDDLE" --batch -j 2 --json "$RESULTS" -toolexec "$WORK/slow" ./flags ./reader >"$OUTPUT" 2>&1 &
is_saved() { [[ $(status_of $package 2>/dev/null) == validated ]]; }
check "a package is finished and saved while go still builds others" wait_until is_saved
touch "$WORK/go-on" && wait
