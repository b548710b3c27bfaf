#!/usr/bin/env bash
# The manual's way from two modules to a .NET program, and what a library must not do to its host.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"
copy_fixture pack
export NUGET_PACKAGES=$WORK/nuget LC_ALL=C.UTF-8

block() { manual_block dotnet.md "From two modules to a program" "$1"; }
inside() { unzip -p feed/"$1".nupkg "$2"; }
files_of() { unzip -Z1 feed/"$1".nupkg | grep -E "$2" | xargs; }
record() { inside "$1" "validation/$2.json" | jq -c "$3"; }
# A program that hangs fails its check.
run_published() { capture env DOTNET_ROOT="$(dotnet_root)" DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 timeout 120 "$1"; }
money=example.test.money.2.1.0
shop=example.test.shop.1.0.0

while read -r -a words; do
	heddle "${words[@]:1}"
	check "the manual's ${words[*]:0:4} succeeds" exited 0
done < <(block sh)
check "it prints the reference" printed '<PackageReference Include="example.test.shop" Version="1.0.0" />'
check "and what it passed over" equal "$(grep 'left out' "$OUTPUT")" "left out: example.test/shop/cmd/shop, which has no tests"
check "each module is one package" equal "$(cd feed && echo example.*)" "$money.nupkg $shop.nupkg"
check "with assemblies, symbols and documentation" equal "$(files_of $shop ^lib/)" \
	"$(echo lib/net10.0/example.test.shop{,.hazards,.internal.names,.warming}.{dll,pdb,xml})"
check "it depends on exactly the module that was packed before" contains "$(inside $shop '*.nuspec')" 'id="example.test.money" version="[2.1.0]"'
check "it has its licence" contains "$(inside $shop LICENSE.txt)" "$(cat shop/LICENSE)"
check "and the notice of a folder" contains "$(inside $shop licenses/internal/names/LICENSE.txt)" "made up"
standard=$(basename feed/Heddle.Std.fmt.*.nupkg .nupkg)
check "the standard library has heddle's" contains "$(inside "$standard" LICENSE.txt)" "$(cat "$SOURCE/COPYING")"
if [[ -e $(go env GOROOT)/LICENSE ]]; then
	check "and Go's" contains "$(inside "$standard" LICENSE.txt)" "$(cat "$(go env GOROOT)/LICENSE")"
fi
check "the record counts tests and waivers" equal "$(record $money example.test.money '[.status, .tests, .waivers[].test]')" \
	'["validated",{"matched":2,"passed":2,"skipped":0,"waived":1},"TestAllocations"]'
check "and coverage" equal "$(record $money example.test.money .coverage)" '{"statements":3,"reached":2,"unreached_functions":["Round"]}'
check "it names a lack that can be reached" contains "$(record $shop example.test.shop.hazards .lacks)" "hazards.Unsupported -> syscall.Setuid"
check "an untested dependency does not claim to be validated" equal "$(record $shop example.test.shop.internal.names .status)" '"dependency"'
unzip -p 'feed/*.nupkg' >"$WORK/everything" 2>/dev/null
check "production code ships" grep -aq UnlockTwice "$WORK/everything"
check "no test code ships" not grep -aqe TestLabel -e TestFormat -e testing.dll "$WORK/everything"
check "nor a folder of this machine" not grep -aqF -e "$WORK" -e "$SOURCE" -e "$XDG_CACHE_HOME" -e "$(go env GOROOT)" "$WORK/everything"

rm -r money shop
mkdir app && block xml >app/app.csproj && block csharp >app/Program.cs
capture dotnet run --project app --disable-build-servers
check "a program restores from that folder alone, and prints what the manual says" diff <(block text) "$OUTPUT"
capture dotnet publish app --disable-build-servers -o published/app
capture dotnet publish host --disable-build-servers -o published/host
check "a program with warnings as errors builds" exited 0
rm -r feed "$NUGET_PACKAGES"
run_published published/app/app
check "also after dotnet publish" diff <(block text) "$OUTPUT"

run_published published/host/host
check "nothing ends the host" exited 0
number=0
while read -r line; do
	number=$((number + 1))
	check "in a host, $line" equal "$(sed -n "${number}p" "$OUTPUT")" "$line"
done <host/expected.txt
