#!/usr/bin/env bash
# The main job, on packages of the standard library and on the demo.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
packages=(container/list container/heap unicode/utf8 encoding/csv)

has_every_test() {
	diff <(go test -count=1 -json "$1" | jq -r 'select(.Action == "run") | .Test' | sort) \
		<(package_field "$1" '.tests[] | select(.go.verdict and .cs.verdict) | .name' | sort)
}

batch --out "$WORK/out" "${packages[@]}"
check "the run succeeds" exited 0
for package in "${packages[@]}"; do
	check "$package is validated" equal "$(status_of "$package")" validated
	check "$package has every test that go test reports" has_every_test "$package"
done
batch --out "$WORK/out" "${packages[@]}"
check "a second run converts and compiles nothing" printed "0 converted, 0 compiled"

cd "$WORK/out/unicode/utf8" || exit
capture dotnet run --disable-build-servers --project unicode.utf8.tests.csproj -- --json -test.run '^TestValid$'
check "dotnet run works in the converted folder" grep -q '"action":"pass".*"test":"TestValid"' "$OUTPUT"
capture dotnet build --disable-build-servers unicode.utf8.csproj
check "the production project builds beside it" exited 0
check "and holds no test code" not grep -aq TestValid bin/library/Debug/net10.0/unicode.utf8.dll

copy_fixture demo
batch
check "the demo's planted bug fails in C# only" equal \
	"$(test_field example.test/demo/checksum TestOfString/accented '"\(.go.verdict) \(.cs.verdict)"')" "pass fail"
sed -i 's/(uint)(sbyte)value/value/' checksum/sum_impl.cs
batch
check "without it the demo validates" equal "$(jq -r '[.packages[].status] | unique | join(" ")' "$RESULTS")" validated

heddle exec --side cs --run TestRefusesNoRoom ./ring
check "exec runs the program on our own descriptors" equal "$STATUS $(grep -c -e '--- PASS: TestRefusesNoRoom' "$OUTPUT")" "0 1"
