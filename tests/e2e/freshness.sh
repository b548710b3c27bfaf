#!/usr/bin/env bash
# A verdict never comes from an old build, an old run or other code than go test would use.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
copy_fixture settings
module=example.test/settings
go=$(command -v go)

# heddle keeps nothing about a file that has only just been written.
settled_batch() { sleep 0.1 && batch "$@"; }

settled_batch ./embedded
before=$(status_of $module/embedded)
echo b >embedded/cases/b.txt
batch ./embedded
check "a file added to a folder that a test embeds is seen" \
	equal "$before $(verdict $module/embedded TestOneCase go) $(verdict $module/embedded TestOneCase cs)" "validated fail fail"

build_library() { mkdir -p lib && echo "int answer(void) { return $1; }" | gcc -xc -c - -o lib/a.o && ar rcs lib/libanswer.a lib/a.o; }
if [[ $(go env CGO_ENABLED) == 1 ]]; then
	build_library 42 && settled_batch --side go ./staticlib
	before=$(status_of $module/staticlib)
	build_library 41 && heddle --batch --side go --json "$RESULTS" --resume ./staticlib
	check "a rebuilt static library is seen, by --resume too" equal "$before $(status_of $module/staticlib)" "passing failing"
else
	skip "a rebuilt static library" "Go has no C compiler here"
fi

# Like those of asdf and mise, this shim stays as it is while a file chooses what it runs.
mkdir "$WORK/shim"
# shellcheck disable=SC2016 # the shim's own words
printf '#!/bin/sh\nexec env $(cat "%s") "%s" "$@"\n' "$WORK/choice" "$go" >"$WORK/shim/go" && chmod +x "$WORK/shim/go"
echo GOFLAGS=-tags=purego >"$WORK/choice"
PATH=$WORK/shim:$PATH settled_batch --side go ./swapped
before=$(status_of $module/swapped)
: >"$WORK/choice"
PATH=$WORK/shim:$PATH settled_batch --side go ./swapped
check "settings that a shim makes are seen" equal "$before $(status_of $module/swapped)" "passing failing"
if (cd / && GOPROXY=off GOTOOLCHAIN=go1.27.3 go version) >/dev/null 2>&1; then
	echo GOTOOLCHAIN=go1.27.3 >"$WORK/choice"
	PATH=$WORK/shim:$PATH batch --side go ./swapped
	check "a Go release switched behind a shim is seen" \
		equal "$(jq -r .environment.go_version "$RESULTS") $(grep -c ', 1 compiled' "$OUTPUT")" "go1.27.3 1"
else
	skip "a Go release switched behind a shim" "Go 1.27 has not been fetched"
fi

batch ./swapped ./importer
check "code that only heddle's tags mend is failing" equal "$(status_of $module/swapped) $(verdict $module/swapped TestDouble cs)" "failing pass"
check "with the log of the run without them" contains "$(log_of $module/swapped TestDouble go)" "got 8"
check "a dependency's swapped files are named" contains "$(package_field $module/importer '.diagnostics[].message')" \
	"$module/swapped/fast.go, $module/swapped/portable.go"
check "and do not block a package that passes both ways" equal "$(status_of $module/importer)" validated

was_cached() { equal "$(package_field $module/reader '.go.cached // false')" "$1"; }
settled_batch --side go --cached ./reader
check "--cached runs what it has not seen" was_cached false
batch --side go --cached ./reader
check "and then reuses the pass" was_cached true
check "with its tests, and says so" equal "$(verdict $module/reader TestReads go) $(grep -c 'Go only, cached' "$OUTPUT")" "pass 1"
batch --side go --cached --count 1 ./reader
check "but not under a flag that go test never caches" was_cached false
SPOILED=yes batch --side go --cached ./reader
check "nor when a variable that the test read has changed" equal "$(status_of $module/reader)" failing
batch --cached ./reader && batch --cached ./reader
check "a cached pass never validates" equal "$(status_of $module/reader) $(package_field $module/reader .go.cached)" "passing true"
batch --side go ./reader
heddle --batch --side go --json "$RESULTS" --resume ./reader
check "--resume keeps a package whose files are as they were" printed "resumed 1 of 1"
echo evil >shared.txt
heddle --batch --side go --json "$RESULTS" --resume ./reader
check "and not one that read a file that has changed" equal "$(status_of $module/reader)" failing
batch --side go --cached ./reader
check "nor does --cached" equal "$(status_of $module/reader)" failing
echo good >shared.txt
EDIT_MEANWHILE=evil batch --side go ./reader
before=$(status_of $module/reader)
heddle --batch --side go --json "$RESULTS" --resume ./reader
check "a file that changed after it was read, before the run ended, counts too" equal "$before $(status_of $module/reader)" "passing failing"

if [[ $(go env CGO_ENABLED) == 1 ]]; then
	check "random edits give go test's verdicts" "$SOURCE/tests/differential/edits.py" "$HEDDLE" 1 15
fi
