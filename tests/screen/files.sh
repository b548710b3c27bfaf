#!/usr/bin/env bash
# The files around the tests: watching them, stale results, golden files, and a dependency's waivers.
# shellcheck source=tests/screen/lib.sh
. "$(dirname "$0")/lib.sh"
copy_fixture daily
rm -r faults

explore 100x30 --side go --watch <<'END'
see Ran 6 tests.*: 0 failures
sh echo goodbye >golden/testdata/greeting.golden
see Ran 2 tests.*: 1 failure
sh echo hello >golden/testdata/greeting.golden
see Ran 2 tests.*: 0 failures, 1 newly fixed
ok a changed fixture reruns its package, and no other

sh echo 11 >settings/limit.txt
see Ran 2 tests.*: 1 failure
see the limit is "11
sh rm -r settings
see the limit is ""
sh mkdir settings && echo 10 >settings/limit.txt
see Ran 2 tests.*: 0 failures, 1 newly fixed
ok so does a file elsewhere that a test read, also when it goes and comes back

sh mkdir -p deep/down && printf 'package down\nimport "testing"\nfunc TestNew(t *testing.T) {}\n' >deep/down/new_test.go
see ✓ deep/down +passing
see Ran 1 test in
sh printf 'package down\nimport "testing"\nfunc TestNewer(t *testing.T) { t.Fail() }\n' >deep/down/newer_test.go
see Ran 2 tests.*: 1 failure
ok a new package is found and run, and so is a new file
END
rm -r deep

# shellcheck disable=SC2016
editor_does 'printf "package golden\nimport \"testing\"\nfunc TestAdded(t *testing.T) {}\n" >golden/added_test.go'
explore 100x30 --side go --start ./golden <<'END'
see Ran 2 tests
click TestLimit
press e
see · TestAdded
see golden +passing stale
ok a file that the editor adds shows its tests, and makes the results stale
END
rm golden/added_test.go
drive 100x30 "$HEDDLE" --side go ./golden ./options <<'END'
see the last run's results
gone stale
sh echo 11 >settings/limit.txt
click · options
press r
see golden +passing stale
ok a file that a test read makes its results stale, in a later session too
END
echo 10 >settings/limit.txt

outdate_golden() { echo outdated >golden/testdata/greeting.golden; }
outdate_golden
explore 100x30 --side go --start ./golden <<'END'
see ^›.*✗ TestGreeting
press U Ctrl-U
type -updat
press Enter
see Ran with -updat: 1 failure
click daily/golden
see flag provided but not defined: -updat
ok a wrong flag for an update stays on show

click TestGreeting
press U
see Run once in Go with: -updat *$
type e
press Enter
see Ran 1 test.*: 0 failures
sh test "$(cat golden/testdata/greeting.golden)" = hello
press c
copied TestGreeting\$' \S+golden$
ok U rewrites a golden file, and then runs the test as usual
END

outdate_golden
explore 120x30 --start ./golden <<'END'
see ^›.*✗ TestGreeting
press U Enter
see Ran 1 test.*: 0 failures
see TestGreeting .*✓ pass .*✓ pass
sh test "$(cat golden/testdata/greeting.golden)" = hello
ok in a comparison, what Go wrote is taken from the sandbox, and both sides are run on it
END

outdate_golden
explore 120x30 --start ./golden -- -update <<'END'
see Ran 2 tests
click daily/golden
see changed-files: [\s\S]*greeting.golden
sh test "$(cat golden/testdata/greeting.golden)" = outdated
sh echo mine >golden/testdata/greeting.golden
press A
see No file was updated
sh test "$(cat golden/testdata/greeting.golden)" = mine
press r
see Ran 2 tests
press A
see Updated greeting.golden
see stale: 
sh test "$(cat golden/testdata/greeting.golden)" = hello
ok A applies the files that Go's tests changed, but not over a later edit
END

mkdir -p restless/testdata && touch restless/testdata/runs
cat >restless/restless_test.go <<'END'
package restless

import (
	"os"
	"testing"
)

func TestGrows(t *testing.T) {
	before, _ := os.ReadFile("testdata/runs")
	os.WriteFile("testdata/runs", append(before, '.'), 0o644)
}
END
explore 100x30 --side go --watch ./restless ./golden <<'END'
see Ran 1 test in
see restless +passing stale
sh touch ../unrelated
sh echo goodbye >golden/testdata/greeting.golden
see Ran 2 tests.*: 1 failure
sh test "$(cat restless/testdata/runs)" = ..
ok a test that changes its own fixture is run once more, and then left stale
END

# fixtures/explorer as a published module, from a proxy that is a folder.
proxy=$WORK/proxy/example.test/explorer/@v
mkdir -p "$proxy" "$WORK/zip/example.test"
cp -R "$SOURCE/fixtures/explorer" "$WORK/zip/example.test/explorer@v1.0.0"
cp "$SOURCE/fixtures/explorer/go.mod" "$proxy/v1.0.0.mod"
echo '{"Version": "v1.0.0"}' >"$proxy/v1.0.0.info"
(cd "$WORK/zip" && find example.test -type f -print0 | python3 -c '
import sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w") as archive:
    for name in sys.stdin.read().split("\0")[:-1]:
        archive.write(name)' "$proxy/v1.0.0.zip")
export GOMODCACHE=$WORK/modules GOPROXY=file://$WORK/proxy GONOSUMDB=example.test
go get example.test/explorer/twins@v1.0.0 2>/dev/null
# shellcheck disable=SC2016
editor_does 'sed -i "s/^class: *$/class: go-toolchain/; s/^reason: *$/reason: a trial/" "$2"'
explore 140x40 --start --run TestAnswer example.test/explorer/twins <<'END'
see ^›.*≠ TestAnswer
press a
see ≈ TestAnswer
sh grep -q '^reason: a trial' .heddle/waivers/example.test/explorer/twins/heddle.waivers
ok a waiver for a package in the module cache is kept in the user's repository
END
batch --out "$WORK/out" --run TestAnswer example.test/explorer/twins
check "and is found there by a run that converts elsewhere" equal "$(test_field example.test/explorer/twins TestAnswer .waived)" true
unset GOMODCACHE GOPROXY

copy_fixture harness
explore 140x40 --start --run 'TestCalls|TestRecovers' ./unsupported <<'END'
see Ran 2 tests
see ^›.*TestCalls
press s
see ^›10 func lacking
ok s on an unsupported test goes to the Go that needs what is missing
END
