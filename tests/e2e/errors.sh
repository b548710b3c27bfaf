#!/usr/bin/env bash
# A wrong call or a missing tool gets one message, with its cause and remedy.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
copy_fixture gate

says() { exited 2 && equal "$(grep -c '^heddle: ' "$OUTPUT")" 1 && printed "$1" && printed "${2-}"; }

heddle --batch --nonsense
check "an unknown option" says --nonsense "--help"
heddle --batch --timeout 5
check "a duration with no unit" says --timeout 30s
heddle convert --run X
check "an option of another command" says "does not apply"
batch no/such/package
check "an unknown package" says no/such/package "name an import path"
batch --side go ./missing ./subject
check "an unknown package among others" says ./missing
check "does not stop them" equal "$(status_of example.test/gate/subject)" passing
# shellcheck disable=SC2016 # the inner shell expands it
capture bash -c '"$0" --batch --side go ./subject <&-' "$HEDDLE"
check "a closed standard input does no harm" exited 0
mkdir empty
batch ./empty/...
check "a pattern that matches nothing" says "matches no package"
capture env -C "$WORK" "$HEDDLE" --batch
check "a folder outside any module" says "Go module"
batch --goos windows ./subject
check "tests for another system" says "cannot run on this machine" "heddle convert"
heddle convert --goos windows --no-tests --out "$WORK/windows" ./helper
check "which can be converted" equal "$(jq -r .goos "$WORK/windows/example.test/gate/helper/heddle_manifest.json")" windows
heddle convert --goos windows --no-tests --out "$WORK/windows" encoding/hex
check "unless they need the system" says "C# for windows cannot work" "syscall"

mkdir "$WORK/none" "$WORK/go" "$WORK/old"
ln -s "$(command -v go)" "$WORK/go/go"
alone() { capture env -u DOTNET_ROOT PATH="$WORK/$1" XDG_DATA_HOME="$WORK/none" "$HEDDLE" "${@:2}"; }
alone none --batch ./subject
check "no go" says "go command is not on PATH" contrib/bootstrap
alone go --batch ./subject
check "no dotnet" says ".NET 10 SDK was not found" "--side go"
alone go --batch --side go ./subject
check "the Go side needs no dotnet" exited 0
alone go doctor
check "doctor says what is missing" grep -qE '^missing +\.NET .*contrib/bootstrap' "$OUTPUT"
heddle doctor
check "and is content when nothing is" exited 0
printf '#!/bin/sh\necho %s\n' "'"'{"GOVERSION": "go1.19.8", "GOROOT": "/old"}'"'" >"$WORK/old/go" && chmod +x "$WORK/old/go"
alone old --batch --side go ./subject
check "an unsupported Go" says go1.19.8 go1.26

touch "$WORK/file"
batch --out "$WORK/file/out" ./subject
check "an unwritable --out" says "$WORK/file/out" "--out"
XDG_CACHE_HOME=$WORK/file batch ./subject
check "an unwritable cache" says "$WORK/file" XDG_CACHE_HOME
heddle --batch --side go --json "$WORK/file/results.json" ./subject
check "an unwritable results file" says "$WORK/file/results.json"

printf 'package helper\n\nimport _ "example.test/gate/subject"\n' >helper/cycle.go
batch --side go ./subject
check "an import cycle is named" printed "import cycle not allowed"
rm helper/cycle.go

echo 'func broken() { return 1 }' >>subject/spare.go
batch ./subject ./waived
check "Go that does not compile is conversion-blocked" equal "$STATUS $(status_of example.test/gate/subject)" "1 conversion-blocked"
check "with the compiler's message, once" equal "$(grep -c 'spare.go:4: too many return values' "$OUTPUT")" 1
check "and the next package still runs" equal "$(status_of example.test/gate/waived)" validated
