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

# The sandbox alone, since another user would have to build Go's library again.
as_nobody() {
	local shared=$WORK/shared
	mkdir -p "$shared"/{module,goroot,tmp} && cp "$BUILD/libexec/heddle-sandbox" "$shared" && echo original >"$shared/module/file" &&
		chown -R 65534:65534 "$shared" && chmod o+x "$WORK" || return
	TMPDIR=$shared/tmp setpriv --reuid 65534 --regid 65534 --clear-groups "$shared/heddle-sandbox" background \
		"$shared"/{goroot,module,module} /bin/sh -c 'echo spoiled >file && id -u' >"$OUTPUT" 4>&1
	printed "exit 0" && printed 65534 && equal "$(cat "$shared/module/file")" original
}
if ((EUID == 0)); then
	check "a user who is not root is isolated too" as_nobody
fi

# shellcheck disable=SC2016 # the inner shell expands them
reads_through_a_mount() {
	cp -R . "$WORK/with space" && rm "$WORK/with space/other/file" &&
		unshare -m sh -c 'mount --bind other "$1/other" && cd "$1" && "$0" --batch --side go --run TestReads ./writes' "$HEDDLE" "$WORK/with space"
}
if unshare -m true 2>/dev/null; then
	check "a folder that is mounted inside the module can be read" reads_through_a_mount
fi

odd="$WORK/a b,c:größe=\$x"
cp -R . "$odd" && chmod -R a-w "$odd" && cd "$odd" || exit
WRITE_TO='' batch --run TestReads --out "$WORK/out, 'é=" ./writes
check "a read-only module in an oddly named folder works" equal "$STATUS $(status_of $module/writes)" "0 passing"
cd "$WORK/isolation" || exit

install -m 600 /dev/null private.json
heddle --batch --side go --json private.json ./environment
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
