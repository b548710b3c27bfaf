#!/usr/bin/env bash
# No shortcut gives a stale verdict, and nothing is built twice.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
copy_fixture gate
package=example.test/gate/subject

# This go logs its calls.
mkdir "$WORK/bin"
printf '#!/bin/sh\necho "$*" >>"%s"\nexec "%s" "$@"\n' "$WORK/calls" "$(command -v go)" >"$WORK/bin/go"
chmod +x "$WORK/bin/go"
PATH=$WORK/bin:$PATH

fails_only() {
	equal "$(package_field $package '[.tests[] | select(.go.verdict != "pass" or .cs.verdict != "pass")
		| "\(.name) \(.go.verdict) \(.cs.verdict)"] | join(", ")')" "$1 fail fail"
}
calls_go() {
	rm -f "$WORK/calls"
	batch "$@"
	grep -qv "^env -json CC " "$WORK/calls"
}

# edit FILE SED TEST: keeps the size and the time, as an edit within one clock tick would.
check_edit() {
	cp -p "$1" "$WORK/saved"
	sed "$2" "$WORK/saved" >"$1" && touch -r "$WORK/saved" "$1"
	batch ./subject
	check "a change to $1 is seen" fails_only "$3"
	cp -p "$WORK/saved" "$1"
}

batch ./subject
check "the fixture validates" equal "$STATUS $(status_of $package)" "0 validated"
check "an unchanged rerun asks go only for its settings" not calls_go ./subject
check "and converts and compiles nothing" printed "0 converted, 0 compiled"
check "but runs the tests" equal "$(verdict $package TestSource go) $(verdict $package TestSource cs)" "pass pass"

check_edit subject/subject.go s/4217/4218/ TestSource
check_edit subject/notes/motto.txt s/good/evil/ TestEmbedded
check_edit subject/testdata/input.txt s/good/evil/ TestFixture
check "a fixture's change compiles nothing" printed ", 0 compiled"
echo "// $WORK" >>helper/helper.go # so that no earlier run has compiled the edit
check_edit helper/helper.go "s/n \* 2/n*$RANDOM$RANDOM/" TestDependency
check "a dependency's body recompiles only it and the Go binary" printed ", 2 compiled"

batch --tags broken ./subject
check "a tag is seen" fails_only TestTag
GOFLAGS=-tags=broken batch ./subject
check "a tag in GOFLAGS is seen" fails_only TestTag
GOFLAGS="'-tags=other broken'" batch --side go ./subject
check "so is one in a quoted list" equal "$(verdict $package TestTag go)" fail

printf 'package subject\n\nimport "testing"\n\nfunc TestNew(t *testing.T) { t.Fail() }\n' >subject/new_test.go
batch ./subject
check "a new test file is seen" fails_only TestNew
rm subject/new_test.go
batch --side go ./subject/...
mkdir subject/inner && printf 'package inner\n' >subject/inner/inner.go
batch --side go ./subject/...
check "a new package is seen" equal "$(status_of $package/inner)" not-applicable

# This time, go adds a test after heddle has listed the package and before it is built.
# shellcheck disable=SC2016 # the script's own arguments
printf '#!/bin/sh\n[ "$1" = test ] && [ -e "%s" ] && mv "%s" "%s"\nexec "%s" "$@"\n' \
	"$WORK/late.go" "$WORK/late.go" "$PWD/subject/late_test.go" "$WORK/bin/go" >"$WORK/late-go"
mkdir "$WORK/late" && install "$WORK/late-go" "$WORK/late/go"
printf 'package subject\n\nimport "testing"\n\nfunc TestLate(t *testing.T) {}\n' >"$WORK/late.go"
PATH=$WORK/late:$PATH batch --side go ./subject
check "a file that appears during the build is reported" printed "changed while it was being built"
rm subject/late_test.go
PATH=$WORK/late:$PATH batch --side go ./subject
check "and what was built from it is not kept" equal "$STATUS $(verdict $package TestLate go)" "0 "

batch --side go ./subject
check "an unchanged Go-only rerun asks go only for its settings" not calls_go --side go ./subject
GOFLAGS=-gcflags=-lang=go1.1 batch --side go ./subject
check "a Go variable is seen" equal "$(package_field $package .go.verdict)" build-failed
echo GOFLAGS=-gcflags=-lang=go1.1 >"$WORK/goenv"
GOFLAGS='' GOENV=$WORK/goenv batch --side go ./subject
check "so is one in go's own settings file" equal "$(package_field $package .go.verdict)" build-failed
batch --side go ./subject
echo '# another toolchain' >>"$WORK/bin/go"
check "another go command is seen" calls_go --side go ./subject

sed s/4217/4218/ subject/subject.go >"$WORK/overlaid.go"
jq -n --arg from "$PWD/subject/spare.go" '{Replace: {($from): $from}}' >"$WORK/overlay.json"
GOFLAGS=-overlay=$WORK/overlay.json batch --side go ./subject
jq -n --arg from "$PWD/subject/subject.go" --arg to "$WORK/overlaid.go" '{Replace: {($from): $to}}' >"$WORK/overlay.json"
GOFLAGS=-overlay=$WORK/overlay.json batch --side go ./subject
check "a file that GOFLAGS names is seen" equal "$(verdict $package TestSource go)" fail

# A copy of just the entries that this package uses, at another path, stands for a restored cache.
cp -R . "$WORK/moved"
batch ./subject
batch ./subject
shared=$XDG_CACHE_HOME/heddle
export XDG_CACHE_HOME=$WORK/restored
mkdir -p "$XDG_CACHE_HOME/heddle/store"
grep -lZF "$WORK" "$shared"/index/*.digests | xargs -0 grep -aoh 'store/[0-9a-f]\{40\}' | sort -u |
	(cd "$shared" && xargs cp -R -t "$XDG_CACHE_HOME/heddle/store")
cd "$WORK/moved" || exit
batch --side cs ./subject
check "a cache restored elsewhere serves a checkout elsewhere" printed "0 converted, 0 compiled"

batch ./subject
find "$XDG_CACHE_HOME" \( -name example.test.gate.helper.dll -o -name subject.test -o -name helper.cs \) -exec truncate -s 100 {} +
find "$XDG_CACHE_HOME/heddle/index" -type f -exec truncate -s -7 {} +
batch ./subject
check "damaged entries are rebuilt" equal "$STATUS $(status_of $package)" "0 validated"

converted=$(package_field $package .converted_dir)
echo '// mine' >>"$converted/spare.cs"
echo '// mine' >"$converted/own_impl.cs"
heddle clean --max-size 1T
check "clean leaves a cache that is within its bound" test -n "$(ls "$XDG_CACHE_HOME/heddle/store")"
heddle clean --max-size 1M
check "clean trims one that is not" test "$(du -sk "$XDG_CACHE_HOME/heddle/store" | cut -f 1)" -le 1200
heddle clean
check "clean empties the store" equal "$(ls "$XDG_CACHE_HOME/heddle/store")" ""
check "and spares companions and hand edits" equal "$(cd "$converted" && echo *)" "own_impl.cs spare.cs"
