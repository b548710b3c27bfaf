#!/bin/bash
# heddle go reads its arguments as the go command does, and works wherever it and the module are.
# shellcheck source=tests/e2e/weave_lib.sh
. "$(dirname "$0")/weave_lib.sh"

export XDG_DATA_HOME=$WORK/data

# new_module FOLDER PATH TEST_NAME: its model fails with "lost", given a package that has Bump.
new_module() {
	mkdir -p "$1/model" "$1/count"
	printf 'module %s\ngo 1.26\n' "$2" >"$1/go.mod"
	printf 'package count\nfunc Bump(n *int) { *n++ }\n' >"$1/count/count.go"
	cat >"$1/model/model_test.go" <<-END
		package model

		import ("flag"; "sync/atomic"; "testing"; "testing/weave"; "${COUNT:-$2/count}")

		var own = flag.String("own", "", "")

		func TestArguments(t *testing.T) { t.Logf("own %q, rest %q", *own, flag.Args()) }

		func TestModel(t *testing.T) {
			t.Run(\`$3\`, func(t *testing.T) {
				weave.Test(t, func() {
					n, started := 0, int32(0)
					go count.Bump(&n)
					go count.Bump(&n)
					atomic.AddInt32(&started, 1)
					if weave.Wait(); n != 2 { t.Error("lost") }
				})
			})
		}
	END
}
found() { printed "assertion: model_test.go" && printed "add   model_test.go" && exited 1; }
# Runs the command that the last report gave.
reproduce() { capture "$@" bash -c "$(sed -n 's/.* reproduce with: //p' "$OUTPUT")"; }

mkdir old && printf 'module example.test/old\ngo 1.20\n' >old/go.mod
cat >old/old_test.go <<-'END'
	package old

	import ("testing"; "testing/weave")

	func TestNil(t *testing.T) { weave.Test(t, func() { go func() { panic(nil) }(); weave.Wait() }) }
END
heddle go -C old test -weave
check "panic(nil) fails a model in a module from before Go 1.21" printed "panic: nil"

new_module flags example.test/flags plain
PATH=$BUILD:$PATH
for arguments in "-C flags test" "--C=flags test" "test --C flags"; do
	# shellcheck disable=SC2086 # several words
	heddle go $arguments -weave ./model
	check "go $arguments explores in that folder" found
done
reproduce
check "and its command replays from here" printed "replayed failing interleaving"
cd flags || exit

heddle go test -weave -v -run Arguments ./model -own value first -race -weave-x
check "what follows an argument of the test's is the test's" printed 'own "value", rest ["first" "-race" "-weave-x"]'
heddle go test -weave -v -run Arguments ./model -args -own -weave
check "and so is what follows -args" printed 'own "-weave"'
GOFLAGS=-race heddle go test -weave ./model
check "-race in GOFLAGS is refused" printed "-race cannot be used with -weave"
GOFLAGS=-race heddle go test -weave -race=F ./model
check "unless the command line turns it off" found
GOFLAGS=-count=2 heddle go test -weave -v -run Arguments ./model
check "-count in GOFLAGS holds" equal "$(grep -c -- '--- PASS' "$OUTPUT")" 2
heddle go test -weave=False -weave-keep=false -v ./model
check "switches that are off explore nothing" printed "--- SKIP: TestModel/plain"
heddle go test -weave=no ./model
check "a switch with another value is refused" equal "$STATUS $(grep -c 'true or false' "$OUTPUT")" "2 1"
WEAVE_WATCHDOG=30 heddle go test -weave ./model
check "a watchdog with no unit is refused" printed 'WEAVE_WATCHDOG is "30"'
for _ in 1 2; do heddle go test -weave -run Arguments ./model; done
check "go's cache of results is not used" not printed "(cached)"

COUNT=example.test/flags/count new_module "$WORK/user" example.test/user plain
cd "$WORK" && go work init flags user && cd user || exit
heddle go test -weave ./model
check "another module of the workspace is instrumented" found
rm "$WORK/go.work"
go mod edit -require example.test/flags@v0.0.0 -replace example.test/flags=../flags && go mod vendor
heddle go test -weave ./model
check "and so is the vendored copy of a folder" found

odd=$WORK/"it's \"größer\" \$x"
mkdir -p "$odd"/{prefix/libexec,tmp} && cd "$odd" || exit
cp "$HEDDLE" prefix && cp -P "$BUILD"/libexec/* prefix/libexec
# shellcheck disable=SC2016 # no shell may expand it
new_module module example.test/odd '$(touch${IFS}'"$WORK"'/ran);'\''\["ü"'
chmod -R a-w module && cd module || exit
# Root may write anywhere, which would hide a write to the module.
as_user=(env "XDG_CACHE_HOME=$odd/cache" "XDG_STATE_HOME=$odd/state" "XDG_DATA_HOME=$odd/data" "TMPDIR=$odd/tmp")
if ((EUID == 0)) && unshare --map-user=65534 true 2>/dev/null; then
	as_user+=(unshare --map-user=65534)
fi
# shellcheck disable=SC2016 # for the inner shell
in_shell=("${as_user[@]}" bash -c 'eval "$("$0" env)" && "$@"' "$odd/prefix/heddle")
capture "${in_shell[@]}" go test -weave ./...
check "weave works among spaces, quotes and accents, on a read-only module" found
reproduce "${in_shell[@]}"
check "the command replays a test of any name" printed "replayed failing interleaving"
check "and runs nothing else" test ! -e "$WORK/ran"
capture "${in_shell[@]}" go vet ./...
check "go vet works there" exited 0
capture "${as_user[@]}" "$odd/prefix/heddle" --batch --side go --weave ./model
check "and so does --batch" found
reproduce "${as_user[@]}" env "PATH=$odd/prefix:$PATH"
check "whose command replays too" printed "replayed failing interleaving"
check "and runs nothing else either" test ! -e "$WORK/ran"

shadow() { "${in_shell[@]}" go list -f '{{.Root}}' testing/weave; }
before=$(shadow)
check "a shadow GOROOT is used again" equal "$(shadow)" "$before"
touch "$odd/prefix/libexec/heddle-weave"
check "until heddle is upgraded" test "$(shadow)" != "$before"
