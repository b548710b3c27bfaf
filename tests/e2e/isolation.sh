#!/usr/bin/env bash
# What a test can read, what it cannot spoil, and what it is started with.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
module=example.test/isolation
mkdir "$WORK/tmp"
export TMPDIR=$WORK/tmp
copy_fixture isolation
stray=$(go env GOROOT)/heddle-test-$$
export WRITE_TO=$PWD/other/file:$stray

untouched() {
	[[ ! -e $stray ]] || { rm -f "$stray" && false; } || return
	diff -r "$SOURCE/fixtures/isolation" . && equal "$(ls -A "$TMPDIR")" ""
}

for way in default copy; do
	HEDDLE_ISOLATION=$way batch ./writes ./again
	isolation=$(jq -r .environment.isolation "$RESULTS")
	check "$way: tests read and write testdata, their sources and ../" equal "$(status_of $module/writes)" validated
	check "$way: a test binary runs itself again" equal "$(status_of $module/again)" validated
	if [[ $isolation == copy ]]; then
		skip "$way: absolute paths are guarded" "this kernel has neither overlay mounts nor Landlock"
		rm -f "$stray" && cp "$SOURCE/fixtures/isolation/other/file" other/
	fi
	check "$way: nothing reaches the module, GOROOT or TMPDIR" untouched
done

check "what the tests changed is named, for each side" equal "$(package_field $module/writes '[.diagnostics[] |
	select(.category == "changed-files" and (.message | test("added made.*modified testdata/input.txt.*removed writes_test.go"))).side] | sort | join(" ")')" "cs go"
unset WRITE_TO

batch ./renames
check "renames and links work on both sides" equal "$(package_field $module/renames '[.tests[] | .go.verdict, .cs.verdict] | unique | join(" ")')" pass
ln -s isolation "$WORK/link"
for isolate in false true; do
	cd "$WORK/link" && batch --side go --isolate=$isolate ./realpath
	[[ $(jq -r .environment.isolation "$RESULTS") != *copy ]] || continue
	check "--isolate=$isolate: a checkout that is reached by a link has go's PWD" exited 0
	$isolate || continue
	batch ./realpath
	check "and so do C#'s callers" equal "$(status_of $module/realpath)" validated
done
cd "$WORK/isolation" || exit

golden=golden/testdata/out.golden
batch --side go --isolate --markdown "$WORK/page.md" ./golden -- -update
check "an isolated update passes and leaves the file" equal "$STATUS $(cat $golden)" "0 old"
check "the console names the file" printed "the isolated Go tests modified testdata/out.golden"
check "and how to apply it" printed "--apply-changes"
check "Markdown names the file" grep -q "modified testdata/out.golden" "$WORK/page.md"
echo mine >$golden
heddle report --apply-changes "$RESULTS"
check "a file that the user changed meanwhile is not overwritten" equal "$STATUS $(cat $golden)" "1 mine"
check "and it says why" printed "out.golden: it has changed since the tests saw it"
batch --apply-changes ./golden -- -update
check "--apply-changes applies Go's" equal "$STATUS $(status_of $module/golden) $(cat $golden)" "0 validated new"
echo old >$golden
batch --side go ./golden -- -update
check "the Go side alone writes in place" equal "$STATUS $(cat $golden) $(jq -r .environment.isolation "$RESULTS")" "0 new none"

# go test, run in a copy, says what the tree should become.
applies_as_go_test() {
	cp -R . "$WORK/twin" && (cd "$WORK/twin" && go test -count=1 -run TestRearranges ./rearranges) || return
	batch --side go --isolate --apply-changes --run TestRearranges ./rearranges
	exited 0 && diff -r --no-dereference . "$WORK/twin" && [[ -x rearranges/testdata/script ]]
}
batch --side go --isolate --retry 1 ./rearranges -- -mark="$WORK/tmp/mark"
check "a retry forgets no change" equal "$STATUS $(package_field $module/rearranges '.diagnostics[].message | test("added .*testdata/moved")')" "0 true"
rm "$WORK/tmp/mark" && echo mine >rearranges/testdata/moved
heddle report --apply-changes "$RESULTS"
check "a moved file is not removed unless its new place was written" equal "$STATUS $(cat rearranges/testdata/{moved,source})" $'1 mine\nsource'
rm -r rearranges && cp -R "$SOURCE/fixtures/isolation/rearranges" . && chmod -R u+w rearranges
check "moves, removals, links and modes are applied as go test makes them" applies_as_go_test

copy_fixture workspace
for way in default copy; do
	GOFLAGS='' UPDATE=1 HEDDLE_ISOLATION=$way batch --side go --isolate ./svc
	check "$way: the whole workspace is there" exited 0
	check "$way: and all of it is private" diff -r "$SOURCE/fixtures/workspace" .
	check "$way: with its changes named" printed fixtures/shared.golden
done
for _ in first second; do GOFLAGS='' UPDATE=1 batch --side go --isolate --cached --run TestGolden ./svc; done
check "--cached reuses no pass whose changes were set aside" printed fixtures/shared.golden
cd "$WORK/isolation" || exit
for text in new old; do
	echo $text >$golden && touch -d '1 minute ago' $golden
	HEDDLE_ISOLATION=copy batch --side go --isolate --cached ./absolute
done
check "--cached sees a file that was read through the copy's own path" exited 1

# shellcheck disable=SC2016 # the inner shell expands them
environment_by() { env -u TZ LC_ALL=POSIX DOTNET_X=1 bash -c 'ulimit -Sc hard; "$@" -count=1 ./inherits' - "$@" | grep -o 'inherits [0-9]* [0-9a-f]\{64\}'; }
check "the Go side alone has the environment that go test gives" \
	equal "$(environment_by "$HEDDLE" exec --side go)" "$(environment_by go test -v || echo none)"

odd="$WORK/a b,c:größe=\$x"
cp -R . "$odd" && chmod -R a-w "$odd" && cd "$odd" || exit
batch --run TestReads --out "$WORK/out, 'é=" ./writes
check "a read-only module in an oddly named folder works" equal "$STATUS $(status_of $module/writes)" "0 passing"
cd "$WORK/isolation" || exit

install -m 600 /dev/null private.json
heddle --batch --side go --isolate --json private.json ./environment
check "a private results file stays private" equal "$(stat -c %a private.json) $(jq -r '.packages[0].status' private.json)" "600 passing"

LC_ALL=POSIX TZ='' API_TOKEN=hunter2 batch --shuffle 7 ./environment -- -colour=red
for side in go cs; do
	check "$side: the locale and zone are fixed, and the package gets its own flags" \
		contains "$(log_of $module/environment TestLogs $side)" "TZ=UTC LANG=C.UTF-8 LC_ALL= colour=red"
done
check "the temporary folder is private" equal "$(status_of $module/environment)" validated
check "the environment is recorded" jq -e '.environment.seed == "7" and .packages[0].revision != null and
	([.environment | .goos, .goarch, .go_version, .dotnet_runtime, .culture, .timezone, .converter] | all(length > 0))' "$RESULTS"
check "no other variable is recorded" not grep -rq hunter2 "$RESULTS" "$XDG_STATE_HOME"

if [[ $(go env CGO_ENABLED) == 1 ]]; then
	batch --side go ./races ./usesc
	check "cgo works on the Go side" exited 0
	sed -i s/42/43/ usesc/answer.h
	batch --side go ./usesc
	check "a changed C header is seen" equal "$(verdict $module/usesc TestAnswer go)" fail
	batch --side go --race ./races
	check "--race fails the racing test" contains "$(log_of $module/races TestRaces go)" "DATA RACE"
else
	skip "cgo and --race" "Go has no C compiler here"
fi
CGO_ENABLED=0 batch --side go --race ./races
check "--race without cgo says why" printed "requires cgo"
